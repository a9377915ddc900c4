"""Searches of titles and abstracts, in the index and on arXiv."""

from dataclasses import dataclass
from datetime import timedelta

from bot.arxiv.quota import Quota
from bot.arxiv.search import Search
from bot.arxiv.turns import Priority
from bot.rules import subjects, words
from bot.services import clock
from bot.services.papers import completeness, store
from bot.services.papers.lookup import read_papers
from storage import papers, search
from storage.database import Database
from storage.models import ids
from storage.models.paper import Paper

RESULTS_A_PAGE = 5
SHOWN_MATCHES = 100
LATELY_DAYS = 28


@dataclass(frozen=True)
class SearchPage:
    """One page of the best matches in the index."""

    query: str
    number: int  # from 0
    papers: list[Paper]
    shown: int  # how many matches all the pages hold
    matches: int
    has_more: bool  # there may be more matches than were counted
    searched: int  # papers
    is_all_of_arxiv: bool


@dataclass(frozen=True)
class ArxivMatches:
    query: str
    papers: list[Paper]  # the best
    total: int


@dataclass(frozen=True)
class TopicRate:
    per_day: float
    days: int  # how far back the index allowed counting


class PaperSearch:
    def __init__(self, db: Database, arxiv: Search, quota: Quota, keep_days: int) -> None:
        self._db = db
        self._arxiv = arxiv
        self._quota = quota
        self._lately = timedelta(min(keep_days or LATELY_DAYS, LATELY_DAYS))

    async def page(self, query: str, number: int = 0) -> SearchPage:
        """A page of the stored papers that match, or the nearest page that exists."""
        db = self._db.read
        matches = await search.best(db, words.expression(query))
        shown = matches[:SHOWN_MATCHES]
        last_page = max(len(shown) - 1, 0) // RESULTS_A_PAGE
        number = max(min(number, last_page), 0)
        start = number * RESULTS_A_PAGE
        return SearchPage(
            query=query,
            number=number,
            papers=await read_papers(db, shown[start : start + RESULTS_A_PAGE]),
            shown=len(shown),
            matches=len(matches),
            has_more=len(matches) >= search.RANKED,
            searched=await papers.count(db),
            is_all_of_arxiv=await completeness.whole_as_of(db) is not None,
        )

    async def ask_arxiv(self, query: str, user: int) -> ArxivMatches:
        """The best matches of arXiv's own search. They are stored, so that they can be opened."""
        arxiv_query = words.arxiv_query(query)
        with self._quota.one(user):
            results = await self._arxiv.page(arxiv_query, Priority.PERSON, order="relevance", size=RESULTS_A_PAGE)
        async with self._db.transaction() as tx:
            await store.save(tx, results.papers)
        return ArxivMatches(query, results.papers, results.total)

    async def rate(self, expression: str, category: str) -> TopicRate | None:
        """How often a topic matched lately. None if the index holds no day whole."""
        db = self._db.read
        now = clock.now()
        covered_since = await completeness.covered_since(db)
        if not covered_since:
            return None
        start = max(covered_since, now - self._lately)
        recent = await search.recent_categories(db, expression, ids.month_start(start), start)
        matches = sum(subjects.covers(category, categories) for categories in recent)
        days = max((now - start).days, 1)
        return TopicRate(matches / days, days)
