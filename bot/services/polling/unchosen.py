"""A second look at the papers that a name matched, where nobody has chosen a person yet.

The evidence is read afresh in each poll, so it always follows the place's present list.
"""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.rules.identity import Judgement
from bot.rules.identity.bylines import LARGE_AUTHOR_LIST
from bot.rules.people import unchosen as rules
from bot.rules.people.colleagues import Tie
from bot.rules.people.following import is_known_shared
from bot.services.papers import completeness, store
from bot.services.papers.lookup import read_papers
from bot.services.polling.judging import Case, Judge
from storage.polling import unchosen
from storage.polling.followers import Followed
from storage.session import Session


class UnchosenNames:
    def __init__(self, db: Session, judge: Judge) -> None:
        self._db = db
        self._judge = judge
        # Both are by subscription. A shared name congratulates nobody, so none is in both.
        self._ties: dict[int, list[Tie]] = defaultdict(list)
        self._with_member: set[int] = set()

    async def prepare(self, subscriptions: Collection[int]) -> None:
        """Find in two queries which of these need a second look, in place of the last call's."""
        self._ties.clear()
        self._with_member.clear()
        shared = []
        for each in await unchosen.among(self._db, subscriptions):
            if is_known_shared(each.name, has_namesakes=each.has_namesakes):
                shared.append(each.subscription)
            elif each.has_member:
                self._with_member.add(each.subscription)
        for met in await unchosen.meetings(self._db, shared, LARGE_AUTHOR_LIST):
            is_shared = is_known_shared(met.colleague, has_namesakes=met.has_namesakes)
            tie = Tie(met.colleague, met.paper, met.authors, met.is_confirmed or not is_shared)
            self._ties[met.subscription].append(tie)

    def concerns(self, subscription: int) -> bool:
        return subscription in self._ties or subscription in self._with_member

    async def doubts(
        self, followed: Followed, subscription: int, cases: Sequence[Case]
    ) -> list[Judgement | None]:
        """For each paper that was sure by its name, its new judgement, or None if it stays sure."""
        # Part of a catalogue could point to anyone.
        if not await completeness.listed_since(self._db, followed.person.name):
            return [None] * len(cases)
        if subscription in self._with_member:
            return await self._by_archive(followed, subscription, cases)
        return await self._by_colleagues(followed, self._ties[subscription], cases)

    async def _by_colleagues(
        self, followed: Followed, ties: Sequence[Tie], cases: Sequence[Case]
    ) -> list[Judgement | None]:
        """Judge the papers as if the bearer whom the colleagues point to had been chosen."""
        person = followed.person
        joint = await read_papers(self._db, rules.most_telling(ties))
        denied_keys = sorted(key for key, theirs in followed.claims.items() if not theirs)
        denied = await read_papers(self._db, denied_keys[-rules.MOST_PAPERS :])
        bearer = await asyncio.to_thread(rules.likely_bearer, person.name, joint, ties, denied)
        if not bearer:
            return [None] * len(cases)
        as_chosen = replace(person, anchor=bearer.papers[0])
        claims = dict.fromkeys(bearer.papers, True) | followed.claims
        return list(map(bearer.doubt, await self._judge.papers(as_chosen, claims, cases)))

    async def _by_archive(
        self, followed: Followed, subscription: int, cases: Sequence[Case]
    ) -> list[Judgement | None]:
        """A member is one person, even if no namesake of theirs has been seen so far."""
        name = followed.person.name
        new = [paper for paper, _ in cases]
        confirmed = {key for key, theirs in followed.claims.items() if theirs}
        left_out = await unchosen.doubted(self._db, subscription)
        left_out.update(followed.claims, [paper.key for paper in new])
        left_out -= confirmed
        keys = [key for key in await store.keys_of(self._db, name) if key not in left_out]
        earlier = await read_papers(self._db, keys[: rules.MOST_PAPERS])
        strangers = await asyncio.to_thread(rules.strangers, name, earlier, confirmed, new)
        return [rules.OTHER_ARCHIVE if paper.key in strangers else None for paper in new]
