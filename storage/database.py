"""The open database: one locked connection for writes, and a read-only one."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import aiosqlite
from filelock import FileLock, Timeout

from storage import schema
from storage.errors import StorageError, translated
from storage.session import Session

BUSY_SECONDS = 60  # `byline load` beside the bot holds the write lock for a second or two at a time


class Database:
    def __init__(self, path: Path, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self.path = path
        self.read = Session(reader, path)
        self._writer = writer
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        tx = Session(self._writer, self.path)
        async with self._lock:
            try:
                await tx.run("BEGIN IMMEDIATE")  # inside the try: a cancelled BEGIN still opens the transaction
                yield tx
                await tx.run("COMMIT")
            except BaseException:
                await self._writer.rollback()
                raise

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still holds copies of erased rows."""
        async with self._lock:
            await Session(self._writer, self.path).run("PRAGMA wal_checkpoint(TRUNCATE)")

    async def tune_for_bulk(self) -> None:
        """Spend memory on speed, for a process that does nothing but fill the index."""
        await self._writer.executescript("PRAGMA cache_size = -100000; PRAGMA wal_autocheckpoint = 50000")


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Create or migrate the file as needed. One that is damaged, foreign or newer is refused untouched."""
    with translated(path):
        await asyncio.to_thread(schema.prepare, path)
    async with _connect(path, "rw") as writer, _connect(path, "ro") as reader:
        yield Database(path, writer, reader)


@asynccontextmanager
async def _connect(path: Path, mode: str) -> AsyncIterator[aiosqlite.Connection]:
    with translated(path):
        connection = await aiosqlite.connect(
            schema.address(path, mode), uri=True, isolation_level=None, timeout=BUSY_SECONDS
        )
    try:
        connection.row_factory = sqlite3.Row
        with translated(path):
            # A commit lost to a power cut could mean a repeated post, hence FULL. Erased data is overwritten.
            await connection.executescript(
                "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
                "PRAGMA cache_size = -8000; PRAGMA journal_size_limit = 16000000"
            )
        yield connection
    finally:
        await connection.close()


def _bot_lock(path: Path) -> FileLock:
    return FileLock(f"{path.resolve()}.lock", blocking=False)


@contextmanager
def sole_bot(path: Path) -> Iterator[None]:
    """Hold the lock that only one running bot can have. The system frees it however the process ends."""
    lock = _bot_lock(path)
    with translated(path):
        try:
            lock.acquire(timeout=1, blocking=True)  # `bot_is_running` holds it for an instant
        except Timeout:
            raise StorageError(f"Byline is already running on {path}. Stop that one first.") from None
    try:
        yield
    finally:
        lock.release()


def bot_is_running(path: Path) -> bool:
    try:
        with _bot_lock(path):
            return False
    except Timeout:
        return True
