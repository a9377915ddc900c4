"""Sorting a person's stored papers into theirs and doubtful ones, with the judge that posts use.

Judging every paper of a common name would take minutes. So the name's split, which all servers
share, settles the clear cases, and the judge gets the rest.
"""

import asyncio
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence, Set

from more_itertools import chunked

from bot.rules import identity, names
from bot.rules.identity import Judgement, Verdict
from bot.rules.names import signatures
from bot.rules.papers.subjects import archive_of
from bot.rules.people import doubts, following
from bot.rules.people.grouping import Namesake
from bot.services.authors import initials
from bot.services.papers.lookup import read_papers
from bot.services.polling.judging import Judge
from storage.models.paper import Paper
from storage.models.people import Person
from storage.papers import lists
from storage.session import Session

PAPERS_AT_ONCE = 100
COMPARED_NAMESAKES = 50
COMPARED_PAPERS = 3  # the newest of a namesake, which show whether the others are worth judging


class Sorter:
    """Sorts the papers under one of a person's names. The result is in `theirs` and `doubtful`."""

    def __init__(self, db: Session, person: Person, answers: Mapping[int, bool]) -> None:
        self._db = db
        self._person = person
        self._answers = answers
        self._accepted = {key for key in answers if answers[key]}
        self._judge = Judge(db)
        self._archives: set[str] = set()
        self.theirs: set[int] = set()
        self.doubtful: dict[int, str] = {}  # with the name as each paper prints it

    async def presume(self, keys: Set[int], questioned: Set[int]) -> None:
        """Take these papers for theirs, unless a post or a Not them has put one in question.

        A paper in question is judged. It has been on the list, so at worst it becomes doubtful.
        """
        self._archives = set(await lists.archives(self._db, keys | self._accepted))
        questioned = (keys & questioned) | await self._like_rejected(keys)
        self.theirs |= keys - questioned - self._answers.keys()
        async for paper, printed, judgement in self._judged(questioned):
            if judgement.verdict is Verdict.THEIRS:
                self.theirs.add(paper.key)
            else:
                self.doubtful[paper.key] = printed

    async def weigh(self, keys: Iterable[int]) -> None:
        """Judge papers that nothing so far has shown to be theirs."""
        async for paper, printed, judgement in self._judged(keys):
            if judgement.verdict is Verdict.THEIRS:
                self.theirs.add(paper.key)
            elif doubts.may_be_theirs(judgement, paper, self._archives) or self._is_lead(printed):
                self.doubtful[paper.key] = printed

    async def weigh_namesakes(self, namesakes: Sequence[Namesake]) -> None:
        """Judge the papers of the namesakes who could be the person, those in their field first."""
        others = [each for each in namesakes if self._accepted.isdisjoint(each.keys)]
        others.sort(key=lambda each: archive_of(each.category) not in self._archives)
        compared = others[:COMPARED_NAMESAKES]
        await self.weigh(key for each in compared for key in each.keys[:COMPARED_PAPERS])
        found = self.theirs | self.doubtful.keys()
        close = [each for each in compared if not found.isdisjoint(each.keys)]
        await self.weigh(key for each in close for key in each.keys[COMPARED_PAPERS:])

    def _is_lead(self, printed: str) -> bool:
        """Whether these are the rare initials of someone who has no paper to compare with."""
        if self._archives or not names.is_initials_only(printed):
            return False
        return bool(initials.rare_initials(self._person.name))

    async def _like_rejected(self, keys: Set[int]) -> set[int]:
        """Those of the papers that have the co-authors of a paper answered with Not them.

        Under a name with one bearer that team is their own, so the answer is for one paper only.
        """
        person = self._person
        rejected = await read_papers(self._db, sorted(self._answers.keys() - self._accepted))
        if not rejected or not (person.anchor or following.has_shared_name(person)):
            return set()
        papers = await read_papers(self._db, sorted(keys))
        reasons = await asyncio.to_thread(identity.vouch, person.name, rejected, papers)
        return {paper.key for paper, reason in zip(papers, reasons, strict=True) if reason}

    async def _judged(self, keys: Iterable[int]) -> AsyncIterator[tuple[Paper, str, Judgement]]:
        """Each paper that is unsorted and may name the person, with its spelling and judgement."""
        name = self._person.name
        unsorted = set(keys).difference(self._answers, self.theirs, self.doubtful)
        for some in chunked(sorted(unsorted), PAPERS_AT_ONCE):
            signed = await asyncio.to_thread(_signed, name, await read_papers(self._db, some))
            cases = [(paper, signatures.is_same(name, printed)) for paper, printed in signed]
            judgements = await self._judge.papers(self._person, self._answers, cases)
            for (paper, printed), judgement in zip(signed, judgements, strict=True):
                yield paper, printed, judgement


def _signed(name: str, papers: Sequence[Paper]) -> list[tuple[Paper, str]]:
    """The papers that may name the person, each with its spelling of the name."""
    spellings = [signatures.signature(name, paper.authors) for paper in papers]
    return [(paper, printed) for paper, printed in zip(papers, spellings, strict=True) if printed]
