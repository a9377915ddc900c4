"""Long runs of writes that leave room for other writers."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from storage.database import Database
from storage.session import Session

BUSY_SECONDS = 0.25
PAUSE_SECONDS = 0.05


class PacedWriter:
    """Pauses between transactions once the write lock has been busy for a while.

    Commands in this process queue for the lock, but another process, such as `byline load`, can
    only try it now and then.
    """

    def __init__(self, db: Database) -> None:
        self._db = db
        self._busy_seconds = 0.0
        self._released_at = 0.0

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        if self._busy_seconds > BUSY_SECONDS:
            free_seconds = time.monotonic() - self._released_at
            await asyncio.sleep(max(0, PAUSE_SECONDS - free_seconds))
            self._busy_seconds = 0
        began = time.monotonic()
        async with self._db.transaction() as tx:
            yield tx
        self._released_at = time.monotonic()
        self._busy_seconds += self._released_at - began
