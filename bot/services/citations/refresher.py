"""The background job: each day's stats, then the lists that changed, then the alerts."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from datetime import datetime

from more_itertools import constrained_batches

from bot.errors import BylineError
from bot.rules.backoff import Backoff
from bot.rules.citations import citations as rules
from bot.scholar.client import MAX_BATCH, Scholar
from bot.services import clock
from bot.services.citations import alerting
from bot.services.citations.fetching import Fetcher
from bot.services.citations.planning import Planner
from bot.services.citations.retrying import Retrier, SetAside
from storage.citations import citations, citing_lists
from storage.database import Database
from storage.models.citations import CitingList

log = logging.getLogger(__name__)

LOOK_SECONDS = 2  # between looks at the database for new work
NESTED_AT_ONCE = 9000  # leaves room below the service's 9,999 for counts that have grown since
RECHECK_REQUESTS = 3  # a day, for lists whose count has not changed


class Refresher:
    """What is due follows from the database alone, so a restart goes on where it stopped."""

    def __init__(
        self,
        db: Database,
        scholar: Scholar,
        planner: Planner,
        retrier: Retrier,
        backoff: Backoff,
        wake_delivery: asyncio.Event,
    ) -> None:
        self._db = db
        self._planner = planner
        self._backoff = backoff
        self._wake_delivery = wake_delivery
        self._aside = SetAside(backoff)
        self._fetcher = Fetcher(db, scholar, retrier, self._aside)
        self._day: datetime | None = None
        self._has_work = True

    async def run(self, after_refresh: Callable[[], None]) -> None:
        """For ever, do whatever falls due. No failure here ends the bot."""
        failures = 0
        while True:
            try:
                await self._look()
                if self._has_work:
                    await self.refresh()
                    await self._db.empty_caches()
                    after_refresh()
            except Exception as error:
                failures += 1
                self._has_work = True
                expected = isinstance(error, BylineError)
                log.error("Refreshing citations failed: %s", error, exc_info=not expected)
                await asyncio.sleep(self._backoff.wait(failures))
            else:
                failures = 0
                await asyncio.sleep(min(LOOK_SECONDS, self._backoff.first))

    async def refresh(self) -> None:
        """Do all that is due, however long the service takes, and then queue the alerts."""
        await self._fetch_all_due()
        # What fell due during a long stall belongs in the same message.
        await self._look()
        if self._has_work:
            await self._fetch_all_due()
        await alerting.queue(self._db, self._wake_delivery)

    async def _look(self) -> None:
        """Bring the plan up to date, and note whether that has made work."""
        day = rules.day_of(clock.now())
        if day != self._day:
            self._day = day
            self._aside.forgive()
        self._has_work |= self._aside.release()
        self._has_work |= await self._planner.update()

    async def _fetch_all_due(self) -> None:
        await self._look()
        self._has_work = False
        await self._fetch_due_stats()
        await self._fetch_changed_lists()
        await self._recheck_lists()

    async def _fetch_due_stats(self) -> None:
        """Read batches until each paper that was due at first has had its turn."""
        waiting = set(await citations.due(self._db.read))
        while waiting:
            due = self._not_set_aside(await citations.due(self._db.read))
            waiting.intersection_update(due)
            if batch := due[:MAX_BATCH]:
                await self._fetcher.fetch_stats(batch)
                waiting.difference_update(batch)
            await self._look()

    async def _fetch_changed_lists(self) -> None:
        """Read the short lists in batches, and then the long ones, so that those starve nobody."""
        changed = await citing_lists.changed(self._db.read)
        lists = [one for one in changed if one.paper not in self._aside]
        if uncited := [one.paper for one in lists if not one.citations]:
            await self._fetcher.note_uncited(uncited)
        for batch in _batches(one for one in lists if 0 < one.citations <= NESTED_AT_ONCE):
            await self._fetcher.fetch_lists(batch)
            await self._serve_newcomers()
        for one in lists:
            if one.citations > NESTED_AT_ONCE:
                await self._fetcher.fetch_pages(one)
                await self._serve_newcomers()

    async def _recheck_lists(self) -> None:
        """Read a few unchanged lists, since a merged record and a new citation can cancel out."""
        day = rules.day_of(clock.now())
        if await citations.RECHECKED.get(self._db.read) == day:
            return
        limit = RECHECK_REQUESTS * MAX_BATCH
        oldest = await citing_lists.least_recent(self._db.read, day, NESTED_AT_ONCE, limit)
        batches = _batches(one for one in oldest if one.paper not in self._aside)
        for batch in batches[:RECHECK_REQUESTS]:
            await self._fetcher.fetch_lists(batch)
            await self._serve_newcomers()
        async with self._db.transaction() as tx:
            await citations.RECHECKED.set(tx, day)

    async def _serve_newcomers(self) -> None:
        """Give one turn to the papers that were followed or looked up a moment ago."""
        await self._look()
        if papers := self._not_set_aside(await citations.never_asked(self._db.read)):
            await self._fetcher.fetch_stats(papers[:MAX_BATCH])

    def _not_set_aside(self, papers: list[int]) -> list[int]:
        return [paper for paper in papers if paper not in self._aside]


def _batches(lists: Iterable[CitingList]) -> list[tuple[CitingList, ...]]:
    """The lists in order, in batches that one reply can hold."""
    batches = constrained_batches(
        lists, NESTED_AT_ONCE, max_count=MAX_BATCH, get_len=lambda one: one.citations
    )
    return list(batches)
