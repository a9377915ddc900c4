"""Taking turns at the work that keeps a processor busy: exports, summaries, charts, splitting."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from bot.arxiv.quota import UserLimit
from bot.services.viewer import Viewer

MAX_JOBS_PER_USER = 3  # running or waiting
JOBS_AT_ONCE = 2  # each competes with polling and posting for the interpreter, and holds its papers


class Workload:
    """Each server runs one job at a time, and then joins the back of the queue for its next."""

    def __init__(self) -> None:
        self._jobs = UserLimit(MAX_JOBS_PER_USER, "exports, charts or long lists under way")
        self._servers = WeakValueDictionary[int, asyncio.Lock]()
        self._running = asyncio.Semaphore(JOBS_AT_ONCE)

    @asynccontextmanager
    async def turn(self, viewer: Viewer) -> AsyncIterator[None]:
        """Wait for the turn of a server, or of a user in their DMs. Turns must not be nested."""
        with self._jobs.one(viewer.user):
            async with self._servers.setdefault(viewer.owner, asyncio.Lock()), self._running:
                yield
