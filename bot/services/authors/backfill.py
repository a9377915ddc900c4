"""Loading back catalogues from arXiv's search: one name for a person who waits, and the backlog."""

import asyncio
from dataclasses import dataclass, field

from bot.arxiv.client import Arxiv
from bot.arxiv.quota import Quota
from bot.rules.backoff import Backoff
from bot.services.authors.backlog import Backlog
from bot.services.authors.catalogue_reader import CatalogueReader
from bot.services.papers import store
from storage.database import Database


@dataclass
class Fetch:
    """One name's load, shared by all who wait for it."""

    begun: asyncio.Event = field(default_factory=asyncio.Event)  # a page is stored, or it is over
    over: asyncio.Event = field(default_factory=asyncio.Event)
    error: Exception | None = None


class Backfill:
    def __init__(self, db: Database, arxiv: Arxiv, quota: Quota, backoff: Backoff) -> None:
        self._quota = quota
        self._reader = CatalogueReader(db, arxiv.search)
        self._fetches: dict[str, Fetch] = {}  # by their search
        self._tasks: set[asyncio.Task[None]] = set()
        self.backlog = Backlog(db, arxiv, self._reader, backoff, awaited=self._fetches)
        self.wake = self.backlog.wake

    def fetch(self, name: str, user: int) -> Fetch:
        """Start loading the name's papers, or join a load under way. It outlives its caller."""
        query = store.catalogue_query(name)
        if query not in self._fetches:
            self._fetches[query] = Fetch()
            task = asyncio.create_task(self._fetch(name, user, query))
            self._tasks.add(task)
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
                await self._reader.read_one(name, fetch.begun.set)
        except Exception as error:
            fetch.error = error
            self.wake.set()  # if the name is followed, the backlog goes on from here
        finally:
            del self._fetches[query]
            fetch.begun.set()
            fetch.over.set()
