"""Gathering the evidence on a followed person, and weighing papers against it."""

import asyncio
from collections.abc import Hashable, Mapping, Sequence

from bot.rules import names
from bot.rules.attribution import Dossier
from bot.rules.identity import Judgement, Verdict
from bot.services.papers import completeness, store
from storage import papers
from storage.models.paper import Paper
from storage.models.people import Person
from storage.session import Session

SLICE, MOST_AUTHORS = 50, 100_000  # a collaboration's member has a thousand papers with much the same roll

Case = tuple[Paper, bool]  # and whether it spells the name the same way


class Judge:
    """For one page. Servers that follow one name and have given the same answers share the work."""

    def __init__(self, db: Session) -> None:
        self._db = db
        self._judged: dict[Hashable, list[Judgement]] = {}

    async def papers(self, person: Person, claims: Mapping[int, bool], cases: Sequence[Case]) -> list[Judgement]:
        chosen = person.anchor is not None
        if not cases or (not chosen and not claims and all(same for _, same in cases)):  # no evidence is needed
            return [Judgement(Verdict.THEIRS, "")] * len(cases)
        question = (person.name, chosen, frozenset(claims.items()), *(paper.key for paper, _ in cases))
        if question not in self._judged:
            dossier = await self._dossier(person.name, chosen, claims, {paper.key for paper, _ in cases})
            self._judged[question] = await asyncio.to_thread(
                lambda: [dossier.judge(paper, same_spelling=same) for paper, same in cases]
            )
        return self._judged[question]

    async def _dossier(self, name: str, chosen: bool, claims: Mapping[int, bool], without: set[int]) -> Dossier:
        keys = await store.keys_of(self._db, name)
        found = await self._newest([key for key in keys[: store.EVIDENCE] if key not in without])
        found |= await papers.get(self._db, claims.keys() - found.keys())
        for key in (claims.keys() & found.keys()).difference(keys):
            if not names.is_among(name, found[key].authors):  # it was given while arXiv could not be asked
                del found[key]
        loaded = await completeness.listed_since(self._db, name) is not None
        return Dossier(name, chosen, claims, [found[key] for key in sorted(found)], loaded)

    async def _newest(self, keys: list[int]) -> dict[int, Paper]:
        found: dict[int, Paper] = {}
        authors = 0
        for start in range(0, len(keys), SLICE):
            more = await papers.get(self._db, keys[start : start + SLICE])
            found |= more
            authors += sum(len(paper.authors) for paper in more.values())
            if authors > MOST_AUTHORS:
                break
        return found
