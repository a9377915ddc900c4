"""How a batch of occasions meets the subscriptions. It only reads, so it needs no lock."""

import asyncio
from array import array
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.rules import names
from bot.rules.identity import Judgement, Verdict, initials
from bot.rules.papers import subjects
from bot.rules.polling import audience, changes
from bot.services.papers import completeness
from bot.services.polling import hits
from bot.services.polling.hits import Hit, Named
from bot.services.polling.judging import Judge
from bot.services.polling.unchosen import UnchosenNames
from storage.models.matches import Kind
from storage.models.occasions import Occasion, PendingOccasion
from storage.models.paper import Paper
from storage.models.subscriptions import Follower
from storage.papers import papers, prefixes
from storage.polling import followers, matches
from storage.polling.followers import Followed
from storage.session import Session
from storage.subscriptions import topics

ON_TOPIC = Judgement(Verdict.THEIRS, "")


class Finding(NamedTuple):
    """A judged match that has yet to be recorded."""

    subscription: Follower
    occasion: Occasion
    printed: str  # the author as the paper spells them; "" for a topic
    judgement: Judgement


class Matcher:
    """For one batch of occasions."""

    def __init__(self, db: Session, judge: Judge, batch: Sequence[PendingOccasion]) -> None:
        self._db = db
        self._judge = judge
        self._unchosen = UnchosenNames(db, judge)
        self._batch = batch
        self._new: dict[int, list[PendingOccasion]] = defaultdict(list)
        for pending in batch:
            if pending.occasion.kind is Kind.NEW:
                self._new[pending.occasion.paper].append(pending)
        self._papers: dict[int, Paper] = {}  # by number in the batch
        self._papers_by_expression: dict[str, Sequence[int]] = {}
        # By name key, the papers that co-authors confirmed under a merely possible spelling.
        self.attributions: dict[str, list[int]] = defaultdict(list)

    async def findings(self) -> AsyncIterator[list[Finding]]:
        """Some findings at a time, so that they are never all in memory.

        Those that may be posted come last, with each destination's together.
        """
        author_findings = defaultdict(list)
        author_lists = [pending.occasion.authors for pending in self._batch]
        async for people in hits.find(self._db, author_lists):
            held_back = []
            for finding in await self._judge_people(people):
                if finding.judgement.verdict is Verdict.NOT:
                    held_back.append(finding)
                else:
                    author_findings[finding.subscription.destination].append(finding)
            yield held_back
        async for findings in self._with_topics(author_findings):
            yield findings

    async def _with_topics(
        self,
        author_findings: dict[int, list[Finding]],
    ) -> AsyncIterator[list[Finding]]:
        all_topics = await followers.of_topics(self._db)
        # Those with a star share their main cost.
        starred = {expression for _, expression in all_topics if prefixes.of(expression)}
        self._papers_by_expression = await prefixes.matching(self._db, starred, self._new.keys())
        followed_topics = defaultdict(list)
        for subscription, expression in all_topics:
            followed_topics[subscription.destination].append((subscription, expression))
        for destination in sorted(author_findings.keys() | followed_topics.keys()):
            findings = author_findings.pop(destination, [])
            for subscription, expression in followed_topics[destination]:
                findings += await self._topic_findings(subscription, expression)
            yield await self._without_repeats(destination, findings)

    async def _judge_people(self, people: Sequence[Named]) -> list[Finding]:
        await self._judge.prepare([followed.person for followed, _ in people])
        by_name = [
            follower.id
            for followed, their_hits in people
            if followed.person.anchor is None and not self._is_unconfirmable(followed, their_hits)
            for follower in followed.followers
        ]
        await self._unchosen.prepare(by_name)
        return [finding for named in people for finding in await self._judge_person(*named)]

    async def _judge_person(self, followed: Followed, their_hits: list[Hit]) -> list[Finding]:
        wanted = []
        for hit in their_hits:
            if recipients := await self._recipients(followed, hit):
                wanted.append((hit, recipients))
        judgements = await self._judgements(followed, [hit for hit, _ in wanted])
        findings = []
        sure_by_name = defaultdict(list)  # by subscription
        for (hit, recipients), judgement in zip(wanted, judgements, strict=True):
            occasion = self._batch[hit.number].occasion
            is_sure = judgement.verdict is Verdict.THEIRS
            # Answers are private to their server, so what rests on them is not shared.
            if is_sure and not hit.same and not followed.claims:
                self.attributions[followed.name_key].append(occasion.paper)
            for subscription in recipients:
                finding = Finding(subscription, occasion, hit.printed, judgement)
                if is_sure and self._unchosen.concerns(subscription.id):
                    sure_by_name[subscription.id].append((hit, finding))
                else:
                    findings.append(finding)
        for subscription_id, found in sure_by_name.items():
            findings += await self._reconsidered(followed, subscription_id, found)
        return findings

    async def _reconsidered(
        self, followed: Followed, subscription: int, found: list[tuple[Hit, Finding]]
    ) -> list[Finding]:
        """The findings, made doubtful where the paper is probably by another bearer of the name."""
        cases = [(await self._paper(hit), hit.same) for hit, _ in found]
        doubts = await self._unchosen.doubts(followed, subscription, cases)
        return [
            finding._replace(judgement=doubt or finding.judgement)
            for (_, finding), doubt in zip(found, doubts, strict=True)
        ]

    def _is_unconfirmable(self, followed: Followed, their_hits: list[Hit]) -> bool:
        """Whether all spellings are merely possible, and nothing known could confirm one."""
        is_unknown = self._judge.knows_nothing_of(followed.person, followed.claims)
        return is_unknown and not any(hit.same for hit in their_hits)

    async def _judgements(self, followed: Followed, their_hits: list[Hit]) -> list[Judgement]:
        if self._is_unconfirmable(followed, their_hits):
            name = followed.person.name  # the spelling decides, so no paper is read
            by_name = (initials.by_name(name, [hit.printed]) for hit in their_hits)
            return [judgement or initials.UNCONFIRMED for judgement in by_name]
        cases = [(await self._paper(hit), hit.same) for hit in their_hits]
        return await self._judge.papers(followed.person, followed.claims, cases)

    async def _paper(self, hit: Hit) -> Paper:
        """The paper as it was on that occasion."""
        if hit.number not in self._papers:
            occasion = self._batch[hit.number].occasion
            (stored,) = (await papers.get(self._db, [occasion.paper])).values()
            paper = replace(stored, authors=occasion.authors, categories=occasion.categories)
            self._papers[hit.number] = paper
        return self._papers[hit.number]

    async def _recipients(self, followed: Followed, hit: Hit) -> list[Follower]:
        pending = self._batch[hit.number]
        recipients = [each for each in followed.followers if audience.concerns(pending, each)]
        before = pending.occasion.before
        if not before or not recipients:
            return recipients
        name, *other_names = followed.person.names
        if before.facts and any(names.is_among(each, before.facts.authors) for each in other_names):
            return []  # the author has only changed their name on the paper
        paper = await self._paper(hit)
        listed = None
        if not before.facts:
            listed = await completeness.listed_since(self._db, name)
        return [
            recipient
            for recipient in recipients
            if changes.was_added(name, paper, before, recipient.created_at, listed)
        ]

    async def _topic_findings(self, subscription: Follower, expression: str) -> list[Finding]:
        if expression not in self._papers_by_expression:
            keys = await topics.papers_matching(self._db, expression, self._new.keys())
            self._papers_by_expression[expression] = array("q", keys)
        await asyncio.sleep(0)  # with its papers cached, nothing else here lets commands run
        findings = []
        for key in self._papers_by_expression[expression]:
            for pending in self._new[key]:
                occasion = pending.occasion
                in_category = subjects.covers(subscription.options.category, occasion.categories)
                if in_category and audience.concerns(pending, subscription):
                    findings.append(Finding(subscription, occasion, "", ON_TOPIC))
        return findings

    async def _without_repeats(self, destination: int, findings: list[Finding]) -> list[Finding]:
        """Leave out the cross-lists of papers that come to this place for an added author.

        A cross-list and the announcement itself are one event, so those cannot both be posted.
        """
        cross_listed = {f.occasion.paper for f in findings if f.occasion.is_cross_list}
        if not cross_listed:
            return findings
        added = await matches.posted_as_added(self._db, destination, cross_listed)
        added.update(finding.occasion.paper for finding in findings if _posts_as_added(finding))
        return [f for f in findings if not (f.occasion.is_cross_list and f.occasion.paper in added)]


def _posts_as_added(finding: Finding) -> bool:
    if finding.occasion.kind is not Kind.ADDED:
        return False
    verdict = finding.judgement.verdict
    return audience.outcome(verdict, finding.subscription, finding.occasion).is_posted
