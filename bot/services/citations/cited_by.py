"""The papers that cite one paper, a page at a time, for whoever asks."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from bot.arxiv.quota import UserLimit
from bot.errors import UserError
from bot.rules import names
from bot.rules.citations import citations as rules
from bot.rules.listing import Pager
from bot.scholar.client import MAX_LISTED, Scholar
from bot.scholar.errors import ScholarError, UnknownError, UnservableError
from bot.scholar.replies import CitingPage
from bot.services import clock
from bot.services.citations.fetching import SMALLEST_PAGE
from bot.services.citations.retrying import Retrier
from bot.services.papers.lookup import Lookup
from bot.services.papers.stats import StatsLookup
from storage.citations import citations, shown_lists
from storage.database import Database
from storage.models import ids
from storage.models.citations import CitingRecord, ShownList
from storage.models.paper import Paper

PAGE_SIZE = 10
FETCHED_AT_ONCE = 250
MAX_FETCHES_A_DAY = 40  # for each user; enough for all that the service lists of one paper
MAX_WAITING = 3  # for each user
PATIENCE_SECONDS = 10 * 60  # a reply can be edited for 15 minutes


@dataclass(frozen=True)
class CitedByPage:
    paper: Paper
    pager: Pager  # of the citing papers that are stored
    citing: list[tuple[CitingRecord, bool]]  # each with whether it is a self-citation
    stored: ShownList | None  # None: nothing is
    citations: int | None  # the paper's count; None: unknown
    is_loading: bool = False
    problem: str = ""  # why loading failed, or is likely to take long

    @property
    def has_more(self) -> bool:
        """Whether the service lists further citing papers than those stored."""
        return self.stored is not None and 0 < (self.stored.next_offset or 0) < MAX_LISTED

    @property
    def is_cut_off(self) -> bool:
        """Whether the paper has more citing papers than the service will list."""
        next_offset = self.stored.next_offset if self.stored else None
        return (self.citations or 0) > MAX_LISTED or (next_offset or 0) >= MAX_LISTED


class CitedBy:
    """Alerts do not read the links that it stores, so a press neither causes one nor hides one."""

    def __init__(
        self, db: Database, lookup: Lookup, stats: StatsLookup, scholar: Scholar, retrier: Retrier
    ) -> None:
        self._db = db
        self._lookup = lookup
        self._stats = stats
        self._scholar = scholar
        self._retrier = retrier
        self._waiting = UserLimit(MAX_WAITING, "lists waiting for Semantic Scholar")
        self._fetching = asyncio.Lock()  # so that all users together take turns with the refresh
        self._day: datetime | None = None
        self._fetches = Counter[int]()  # on that day, by user

    async def pages(self, key: int, number: int, user: int) -> AsyncGenerator[CitedByPage, None]:
        """That page as it is stored. If it is loading, a second follows with the outcome."""
        self._stats.require("“Cited by”")
        paper = await self._lookup.one(ids.id_of(key), user)
        if await self._offset_to_fetch(key, number) is None:
            yield await self._stored(paper, number)
            return
        problem = ""
        try:
            with self._waiting.one(user):
                self._count_fetch(user)
                yield await self._loading(paper, number)
                await self._fetch_in_turn(key, number)
        except UserError as error:
            problem = str(error)
        yield replace(await self._stored(paper, number), problem=problem)

    def _count_fetch(self, user: int) -> None:
        day = rules.day_of(clock.now())
        if day != self._day:
            self._day = day
            self._fetches.clear()
        if self._fetches[user] >= MAX_FETCHES_A_DAY:
            raise UserError(
                f"You have loaded citing papers {MAX_FETCHES_A_DAY} times today, which is the "
                "limit. It starts again at 00:00 UTC."
            )
        self._fetches[user] += 1

    async def _offset_to_fetch(self, key: int, number: int) -> int | None:
        """Where the list must be read for that page, or None if today's reads have it."""
        stored = await shown_lists.get(self._db.read, key)
        if not stored or stored.read_at < rules.day_of(clock.now()):
            return 0
        if stored.length >= (number + 1) * PAGE_SIZE or (stored.next_offset or 0) >= MAX_LISTED:
            return None
        return stored.next_offset

    async def _fetch_in_turn(self, key: int, number: int) -> None:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS), self._fetching:
                offset = await self._offset_to_fetch(key, number)
                if offset is not None:  # unless someone ahead in the queue has fetched it
                    page = await self._ask(key, offset, FETCHED_AT_ONCE)
                    await self._save(key, offset, page)
        except TimeoutError:
            raise ScholarError(f"no reply within {PATIENCE_SECONDS // 60} minutes") from None

    async def _ask(self, key: int, offset: int, size: int) -> CitingPage:
        limit = min(size, MAX_LISTED - offset)
        request = partial(self._scholar.citing, ids.id_of(key), offset, limit)
        try:
            return await self._retrier.ask_for_user(request)
        except UnknownError:
            raise UserError(
                "Semantic Scholar does not know this paper. A new one can take weeks to arrive."
            ) from None
        except UnservableError:
            if size // 2 < SMALLEST_PAGE:
                raise
        return await self._ask(key, offset, size // 2)

    async def _save(self, key: int, offset: int, page: CitingPage) -> None:
        if not offset and not page.citing and await self._count(key):
            raise UserError("Semantic Scholar counts citations of this paper, but lists none now.")
        async with self._db.transaction() as tx:
            if not offset:
                await shown_lists.remove(tx, [key])
            await shown_lists.add(tx, key, page.citing, page.next_offset, clock.now())

    async def _loading(self, paper: Paper, number: int) -> CitedByPage:
        problem = await citations.PROBLEM.get(self._db.read)
        return CitedByPage(
            paper,
            Pager(0, PAGE_SIZE, number),
            citing=[],
            stored=None,
            citations=None,
            is_loading=True,
            problem=problem.text if problem else "",
        )

    async def _stored(self, paper: Paper, number: int) -> CitedByPage:
        stored = await shown_lists.get(self._db.read, paper.key)
        pager = Pager(stored.length if stored else 0, PAGE_SIZE, number)
        citing = await shown_lists.newest(self._db.read, paper.key, pager.shown) if stored else []
        authors = names.shown_authors(paper.authors)
        marked = await asyncio.to_thread(
            lambda: [(each, rules.share_an_author(authors, each.authors)) for each in citing]
        )
        return CitedByPage(paper, pager, marked, stored, await self._count(paper.key))

    async def _count(self, key: int) -> int | None:
        stats = (await self._stats.of([key])).get(key)
        return stats.citations if stats else None
