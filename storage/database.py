"""The open database: one locked connection for writes, and a read-only one."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path

import aiosqlite

from storage import schema, state
from storage.errors import StorageError, refuse_folder, translated
from storage.locks import WriteAlarm, sole_bot
from storage.session import Session

# `byline load` beside the bot holds the write lock for a second or two at a time.
BUSY_SECONDS = 60

# A full disk often still takes a small write, so the trial is about as large as a page of records.
TRIAL_BYTES = 2 << 20
_TRIAL = state.Slot("trial_write", str)

_PRAGMAS = """
    PRAGMA foreign_keys = ON;
    PRAGMA synchronous = FULL; -- a commit lost to a power cut could mean a repeated post
    PRAGMA secure_delete = ON; -- erased data is overwritten
    PRAGMA cache_size = -8000;
    PRAGMA journal_size_limit = 16000000;
"""


class Database:
    def __init__(
        self,
        path: Path,
        writer: aiosqlite.Connection,
        reader: aiosqlite.Connection,
    ) -> None:
        self.path = path
        self.read = Session(reader, path)
        self.alarm = WriteAlarm(path)
        self._writer = writer
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def transaction(self, *, cascades: bool = True) -> AsyncIterator[Session]:
        """Without `cascades`, foreign keys are off. That is for `erasure.erasing` alone."""
        tx = Session(self._writer, self.path)
        async with self._lock:
            try:
                if not cascades:
                    await tx.run("PRAGMA foreign_keys = OFF")
                # Inside the try, because a cancelled BEGIN still opens the transaction.
                await tx.run("BEGIN IMMEDIATE")
                yield tx
                await tx.run("COMMIT")
            except BaseException as error:
                if isinstance(error, StorageError):
                    self.alarm.set(str(error))
                await self._writer.rollback()
                raise
            finally:
                if not cascades:
                    await tx.run("PRAGMA foreign_keys = ON")

    async def try_writing(self) -> None:
        """Write some filler and remove it. Clears the alarm, or raises StorageError."""
        async with self.transaction() as tx:
            await _TRIAL.set(tx, " " * TRIAL_BYTES)
        async with self.transaction() as tx:
            await _TRIAL.clear(tx)
        self.alarm.clear()

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still holds copies of erased rows."""
        async with self._lock:
            await Session(self._writer, self.path).run("PRAGMA wal_checkpoint(TRUNCATE)")

    async def empty_caches(self) -> None:
        """Give back SQLite's page caches, up to 16 MB. The system still caches the file."""
        await self.read.run("PRAGMA shrink_memory")
        async with self.transaction() as tx:
            await tx.run("PRAGMA shrink_memory")

    async def tune_for_bulk(self) -> None:
        """Spend memory on speed, for a process that does nothing but fill the index."""
        await self._writer.executescript(
            "PRAGMA cache_size = -100000; PRAGMA wal_autocheckpoint = 50000",
        )


@asynccontextmanager
async def open_database(path: Path, *, as_bot: bool = False) -> AsyncIterator[Database]:
    """Create or migrate the file as needed. A damaged, foreign or newer one is left alone.

    Any number of terminal commands may have it open, but only one bot.
    """
    refuse_folder(path)
    with sole_bot(path) if as_bot else nullcontext():
        with translated(path):
            await asyncio.to_thread(schema.prepare, path, as_bot=as_bot)
        async with _connect(path, "rw") as writer, _connect(path, "ro") as reader:
            db = Database(path, writer, reader)
            try:
                yield db
            finally:
                db.alarm.clear()


@asynccontextmanager
async def _connect(path: Path, mode: str) -> AsyncIterator[aiosqlite.Connection]:
    address = schema.address(path, mode)
    with translated(path):
        connection = await aiosqlite.connect(
            address,
            uri=True,
            isolation_level=None,
            timeout=BUSY_SECONDS,
        )
    try:
        connection.row_factory = sqlite3.Row
        with translated(path):
            await connection.executescript(_PRAGMAS)
        yield connection
    finally:
        await connection.close()
