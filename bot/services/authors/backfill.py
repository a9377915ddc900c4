"""Loading back catalogues from arXiv's search: one name for a person who waits, or many in the background."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import quote

from bot.arxiv import search
from bot.arxiv.client import Arxiv
from bot.arxiv.errors import ArxivError, RefusedError
from bot.arxiv.gate import Service
from bot.arxiv.quota import Quota
from bot.arxiv.turns import Priority
from bot.errors import BylineError
from bot.rules import names
from bot.rules.backoff import Backoff
from bot.services import clock
from bot.services.authors import initials
from bot.services.papers import completeness, store
from storage import catalogues, people
from storage.database import Database
from storage.models import ids

log = logging.getLogger(__name__)

NAMES_AT_ONCE = 200


@dataclass
class Fetch:
    """One name's load, shared by all who wait for it."""

    begun: asyncio.Event = field(default_factory=asyncio.Event)  # some papers are stored, or it is over
    over: asyncio.Event = field(default_factory=asyncio.Event)
    error: Exception | None = None


class Backfill:
    def __init__(self, db: Database, arxiv: Arxiv, quota: Quota, backoff: Backoff) -> None:
        self._db, self._arxiv, self._quota, self._backoff = db, arxiv, quota, backoff
        self._fetches: dict[str, Fetch] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._given_up: set[str | int] = set()  # names that arXiv refuses, and papers that it lacks
        self.wake = asyncio.Event()  # set when more names are followed

    def fetch(self, name: str, user: int) -> Fetch:
        """Start loading the name's papers, or join a load under way. It goes on if the caller leaves."""
        query = store.catalogue_query(name)
        if query not in self._fetches:
            self._fetches[query] = Fetch()
            self._tasks.add(task := asyncio.create_task(self._fetch(name, user, query)))
            task.add_done_callback(self._tasks.discard)
        return self._fetches[query]

    async def aclose(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _fetch(self, name: str, user: int, query: str) -> None:
        fetch = self._fetches[query]
        try:
            with self._quota.one(user):
                if not await completeness.is_whole_and_current(self._db.read):
                    await self._read(query, Priority.PERSON, search.FIRST_PAGE, fetch.begun.set)
                    with suppress(ArxivError):  # the next refresh tries again
                        await initials.fetch(self._db, self._arxiv.search, name)
                await initials.attribute(self._db, name)
                await self._mark_read([name])
        except Exception as error:
            fetch.error = error
            self.wake.set()
        finally:
            del self._fetches[query]
            fetch.begun.set()
            fetch.over.set()

    async def _read(self, query: str, priority: Priority, size: int, after_page: Callable[[], None]) -> None:
        # arXiv has been seen to answer "no results" in place of an error, so that answer is asked for twice.
        for _ in range(2 if query else 0):
            found = False
            async for page in self._arxiv.search.all(query, priority, size=size):
                if page:
                    async with self._db.transaction() as tx:
                        await store.save(tx, page)
                    found = True
                    after_page()
            if found:
                return

    async def _mark_read(self, read: Sequence[str]) -> None:
        async with self._db.transaction() as tx:
            for name in read:
                await catalogues.mark_read(tx, store.catalogue_query(name), names.key(name), clock.now())

    async def run_backlog(self) -> None:
        """For ever, load the followed names that have no catalogue yet."""
        while True:
            self.wake.clear()
            try:
                if not await self.work_off_backlog():
                    await self.wake.wait()
            except Exception as error:
                expected = isinstance(error, BylineError)
                log.warning("Loading back catalogues failed: %s", error, exc_info=not expected)
                await asyncio.sleep(self._arxiv.gate.cooldown_left(Service.SEARCH) or self._backoff.first)

    async def work_off_backlog(self) -> bool:
        """Load as many names as one query holds. Return False if nothing was left to load."""
        unread = await catalogues.unread_names(self._db.read, NAMES_AT_ONCE + len(self._given_up))
        queries = {name: store.catalogue_query(name) for name in unread if name not in self._given_up}
        if batch := _one_request({name: query for name, query in queries.items() if query not in self._fetches}):
            await self._read_batch(batch)
            return True
        keys = [key for key in await people.unstored_claims(self._db.read) if key not in self._given_up]
        if keys:
            found = await self._arxiv.search.by_ids([ids.id_of(key) for key in keys], Priority.BACKGROUND)
            async with self._db.transaction() as tx:
                await store.save(tx, found)
            self._given_up.update(keys)
        return bool(keys)

    async def _read_batch(self, batch: list[str]) -> None:
        query = " OR ".join(filter(None, map(store.catalogue_query, batch)))
        try:
            if not await completeness.is_whole_and_current(self._db.read):
                await self._read(query, Priority.BACKGROUND, search.LARGEST_PAGE, lambda: None)
        except RefusedError as error:
            if len(batch) > 1:
                await self._read_batch(batch[: len(batch) // 2])
            else:
                log.warning("arXiv refuses to search for %r: %s", batch[0], error.cause)
                self._given_up.add(batch[0])
        else:
            for name in batch:
                await initials.attribute(self._db, name)
            await self._mark_read(batch)


def _one_request(queries: dict[str, str]) -> list[str]:
    batch: list[str] = []
    room = search.MAX_QUERY_BYTES
    for name, query in queries.items():
        room -= len(quote(f"{query} OR ", safe=" :"))
        if room < 0 and batch:
            break
        batch.append(name)
    return batch
