"""Loading back catalogues from arXiv's search: one name for a user who waits, and the backlog."""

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
class Load:
    """One name's load, shared by all who wait for it."""

    begun: asyncio.Event = field(default_factory=asyncio.Event)  # a page is stored, or it is over
    over: asyncio.Event = field(default_factory=asyncio.Event)
    error: Exception | None = None


class Backfill:
    def __init__(self, db: Database, arxiv: Arxiv, quota: Quota, backoff: Backoff) -> None:
        self._quota = quota
        self._reader = CatalogueReader(db, arxiv.search)
        self._loads: dict[str, Load] = {}  # by their search
        self._tasks: set[asyncio.Task[None]] = set()
        self.backlog = Backlog(db, arxiv, self._reader, backoff, awaited=self._loads)
        self.wake = self.backlog.wake

    def load(self, name: str, user: int) -> Load:
        """Start loading the name's papers, or join a load under way. It outlives its caller."""
        query = store.catalogue_query(name)
        if query not in self._loads:
            self._loads[query] = Load()
            task = asyncio.create_task(self._load(name, user, query))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        return self._loads[query]

    async def aclose(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _load(self, name: str, user: int, query: str) -> None:
        load = self._loads[query]
        try:
            with self._quota.one(user):
                await self._reader.read_one(name, load.begun.set)
        except Exception as error:
            load.error = error
            self.wake.set()  # if the name is followed, the backlog goes on from here
        finally:
            del self._loads[query]
            load.begun.set()
            load.over.set()
