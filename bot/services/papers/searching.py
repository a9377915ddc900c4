"""Searches of titles and abstracts, in the index and on arXiv."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import timedelta

from bot.arxiv.quota import Quota
from bot.arxiv.search import Search
from bot.arxiv.turns import Priority
from bot.errors import UserError
from bot.rules import words
from bot.rules.listing import Pager
from bot.rules.papers import subjects
from bot.services import clock
from bot.services.papers import completeness, store
from bot.services.papers.lookup import read_papers
from storage.database import Database
from storage.models import ids
from storage.models.paper import Paper
from storage.papers import papers, prefixes, search
from storage.session import Session

RESULTS_A_PAGE = 5
SHOWN_MATCHES = 100
LATELY_DAYS = 28
MAX_SECONDS = 5
SEARCHES_AT_ONCE = 2
SHORT_PREFIX = 3  # letters
MOST_OCCURRENCES = 1_500_000  # of words with a short prefix; so many take a third of a second


@dataclass(frozen=True)
class SearchPage:
    """One page of the best matches in the index."""

    query: str
    pager: Pager  # of the best matches
    papers: list[Paper]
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
        self._turns = asyncio.Semaphore(SEARCHES_AT_ONCE)

    async def page(self, query: str, number: int = 0) -> SearchPage:
        """A page of the stored papers that match, or the nearest page that exists."""
        db = self._db.read
        expression = words.expression(query)
        async with self._reader(expression) as reader:
            matches = await search.best(reader, expression)
        shown = matches[:SHOWN_MATCHES]
        pager = Pager(len(shown), RESULTS_A_PAGE, number)
        return SearchPage(
            query=query,
            pager=pager,
            papers=await read_papers(db, shown[pager.shown]),
            matches=len(matches),
            has_more=len(matches) >= search.RANKED,
            searched=await papers.count(db),
            is_all_of_arxiv=await completeness.whole_as_of(db) is not None,
        )

    async def ask_arxiv(self, query: str, user: int) -> ArxivMatches:
        """The best matches of arXiv's own search. They are stored, so that they can be opened."""
        arxiv_query = words.arxiv_query(query)
        with self._quota.one(user):
            results = await self._arxiv.page(
                arxiv_query,
                Priority.PERSON,
                order="relevance",
                size=RESULTS_A_PAGE,
            )
        async with self._db.transaction() as tx:
            await store.save(tx, results.papers)
        return ArxivMatches(query, results.papers, results.total)

    async def rate(self, expression: str, category: str) -> TopicRate | None:
        """How often a topic matched lately. None if the index holds no day whole."""
        now = clock.now()
        covered_since = await completeness.covered_since(self._db.read)
        if not covered_since:
            return None
        start = max(covered_since, now - self._lately)
        first_key = ids.month_start(start)
        async with self._reader(expression) as reader:
            recent = await search.recent_categories(reader, expression, first_key, start)
        matches = sum(subjects.covers(category, categories) for categories in recent)
        days = max((now - start).days, 1)
        return TopicRate(matches / days, days)

    @asynccontextmanager
    async def _reader(self, expression: str) -> AsyncIterator[Session]:
        """A connection for this query, apart from other reads and with a time limit.

        In a full index, a common prefix or a list of common words to exclude can take seconds.
        """
        try:
            async with self._turns, search.time_limited(self._db.path, MAX_SECONDS) as reader:
                await _refuse_broad_prefixes(reader, expression)
                yield reader
        except TimeoutError:
            raise UserError(
                "That query takes too long. Put more letters before a star, "
                "or leave out very common words, and try again."
            ) from None


async def _refuse_broad_prefixes(db: Session, expression: str) -> None:
    """Raise UserError if the query's short prefixes together stand for too many words."""
    allowed = MOST_OCCURRENCES
    for prefix in sorted(prefixes.of(expression)):
        if len(prefix) > SHORT_PREFIX:
            continue
        allowed -= await prefixes.occurrences(db, prefix, allowed)
        if allowed == 0:
            raise UserError(
                f"Too many words in the index start with “{prefix}”. "
                "Put more letters before the star, and try again."
            )
