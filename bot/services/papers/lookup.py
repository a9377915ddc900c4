"""Single papers, and searches of titles and abstracts."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta

from bot.arxiv.errors import ArxivError, UnknownError
from bot.arxiv.quota import Quota
from bot.arxiv.search import Search
from bot.arxiv.turns import Priority
from bot.errors import UserError
from bot.rules import subjects, words
from bot.services import clock
from bot.services.papers import completeness, store
from storage import papers, search
from storage.database import Database
from storage.models import ids
from storage.models.paper import Paper, Source
from storage.session import Session

SHOWN_MATCHES = 100
LATELY_DAYS = 28
PAPERS_AT_ONCE = 25  # few, since each may have thousands of authors to decode


@dataclass(frozen=True)
class Findings:
    keys: list[int]  # the best, first
    count: int  # up to search.RANKED
    covered: int  # how many papers were searched
    whole: bool  # those are all of arXiv


@dataclass(frozen=True)
class Rate:
    per_day: float
    days: int  # how far back the index allowed counting


async def read_papers(db: Session, keys: Sequence[int]) -> list[Paper]:
    """Those of the papers that are stored, in the order asked for.

    An author who is on several is kept in memory once. A collaboration's thousand papers would
    otherwise take 200 MB.
    """
    known: dict[str, str] = {}
    stored = []
    for start in range(0, len(keys), PAPERS_AT_ONCE):
        some = await papers.get(db, keys[start : start + PAPERS_AT_ONCE])
        for paper in some.values():
            authors = tuple(map(known.setdefault, paper.authors, paper.authors))
            stored.append(replace(paper, authors=authors))
    return stored


class Lookup:
    def __init__(self, db: Database, arxiv: Search, quota: Quota, keep_days: int = 0) -> None:
        self._db = db
        self._arxiv = arxiv
        self._quota = quota
        self._lately = timedelta(min(keep_days or LATELY_DAYS, LATELY_DAYS))

    async def stored(self, keys: list[int]) -> list[Paper]:
        return await read_papers(self._db.read, keys)

    async def get(self, paper_ids: list[str], user: int) -> list[Paper]:
        """Those of the papers that exist, and at least one. arXiv is asked for any not stored."""
        keys = [ids.key_of(paper_id) for paper_id in paper_ids]
        stored = await self.stored(keys)
        complete = {paper.key for paper in stored if paper.source is not Source.SEED}
        lacking = [ids.id_of(key) for key in keys if key not in complete]
        if lacking:
            # With something to show, any failure to get the rest is passed over.
            tolerated = UserError if stored else UnknownError
            with suppress(tolerated), self._quota.one(user):
                await self._store(await self._arxiv.by_ids(lacking, Priority.PERSON))
            stored = await self.stored(keys)
        if not stored:
            raise UserError(f"arXiv has no paper {' or '.join(paper_ids)}. Check the id.")
        return stored

    async def one(self, paper_id: str, user: int) -> Paper:
        (paper,) = await self.get([paper_id], user)
        return paper

    async def one_if_reachable(self, paper_id: str, user: int) -> Paper | None:
        """The paper, or None if it is not stored and arXiv cannot be asked."""
        with suppress(ArxivError):
            return await self.one(paper_id, user)
        return None

    async def search(self, text: str) -> Findings:
        db = self._db.read
        expression = words.expression(text)
        best = await search.best(db, expression)
        whole = await completeness.whole_as_of(db) is not None
        return Findings(best[:SHOWN_MATCHES], len(best), await papers.count(db), whole)

    async def search_arxiv(self, text: str, limit: int, user: int) -> tuple[list[Paper], int]:
        """arXiv's best matches, and how many it has."""
        if not (query := words.arxiv_query(text)):
            raise UserError("arXiv's search needs Latin letters or digits.")
        with self._quota.one(user):
            results = await self._arxiv.page(query, Priority.PERSON, order="relevance", size=limit)
        await self._store(results.papers)
        return results.papers, results.total

    async def rate(self, text: str, category: str) -> Rate | None:
        """How often a topic matched lately, over the days that the index holds whole. None if there are none."""
        now = clock.now()
        if not (start := await completeness.covered_since(self._db.read)):
            return None
        start = max(start, now - self._lately)
        found = await search.recent_categories(self._db.read, words.expression(text), ids.month_start(start), start)
        days = max((now - start).days, 1)
        return Rate(sum(subjects.covers(category, categories) for categories in found) / days, days)

    async def _store(self, fetched: list[Paper]) -> None:
        async with self._db.transaction() as tx:
            await store.save(tx, fetched)
