"""Long runs of writes: leaving room for other writers, and preparing the next write meanwhile."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TypeVar

from storage.database import Database
from storage.session import Session

T = TypeVar("T")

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


@asynccontextmanager
async def prefetched(items: AsyncIterator[T]) -> AsyncIterator[AsyncIterator[T]]:
    """The same items, of which the next is prepared while the caller writes the last.

    SQLite and the disk work without Python's lock, so the two take little longer than either.
    """
    upcoming = asyncio.ensure_future(anext(items, None))

    async def each() -> AsyncIterator[T]:
        nonlocal upcoming
        while (item := await upcoming) is not None:
            upcoming = asyncio.ensure_future(anext(items, None))
            yield item

    try:
        yield each()
    finally:
        upcoming.cancel()
        await asyncio.gather(upcoming, return_exceptions=True)
