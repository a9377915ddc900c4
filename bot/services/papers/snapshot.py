"""Filling the index from files."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import aclosing
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path

from bot.errors import UserError
from bot.formats.snapshot import BadRecord, Snapshot, SnapshotRecord
from bot.services.papers import store
from storage import papers, state
from storage.database import Database, bot_is_running
from storage.models.cursors import Harvest, Loaded, Position
from storage.models.paper import Paper

BATCH_RECORDS, BATCH_AUTHORS = 5000, 60_000
# Each commit rewrites much of the name indexes, so they are few. Beside the bot, every batch is one.
TRANSACTION_SECONDS = 20
COURTESY_SECONDS = 0.15  # longer than the bot sleeps between tries at the write lock
FEWEST_IN_WHOLE = 2_000_000  # arXiv passed this in 2022
SNAPSHOT_LAG = timedelta(days=7)  # a snapshot's last days may be incomplete


@dataclass(frozen=True)
class Step:
    """What one batch of a file added."""

    fraction: float  # of the file, so far
    papers: int
    bad: list[BadRecord]
    done: Loaded


@dataclass
class _Batch:
    papers: list[Paper] = field(default_factory=list)
    bad: list[BadRecord] = field(default_factory=list)
    newest: date = date.min
    error: UserError | None = None  # the file cannot be read any further

    @property
    def size(self) -> int:
        return len(self.papers) + len(self.bad)


class Loader:
    """The use cases of `byline load`."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def load(self, path: Path, report: Callable[[Step], None]) -> None:
        """Store the file's records for good, going on from where an interrupted load of it stopped."""
        with Snapshot(path) as snapshot:
            stat = await asyncio.to_thread(path.stat)
            slot = state.load_progress(f"{path.name}:{stat.st_size}:{stat.st_mtime_ns}")
            done = await slot.get(self._db.read) or Loaded()
            async with aclosing(_batches(snapshot.records(skip=done.records))) as batches:
                while True:
                    deadline = time.monotonic() + TRANSACTION_SECONDS
                    async with self._db.transaction() as tx:
                        async for batch in batches:
                            await store.save(tx, batch.papers, pinned=True)
                            done = Loaded(done.records + batch.size, max(done.newest, batch.newest))
                            await slot.set(tx, done)
                            report(Step(snapshot.progress, len(batch.papers), batch.bad, done))
                            if batch.error or time.monotonic() > deadline or bot_is_running(self._db.path):
                                break
                        else:
                            await slot.clear(tx)
                            return
                    if batch.error:
                        raise batch.error
                    await asyncio.sleep(COURTESY_SECONDS)

    async def declare_whole(self, newest: date) -> None:
        """Note that the index holds all of arXiv as of that day, so that a harvest can go on from there."""
        if newest == date.min:
            raise UserError("The files do not say when their records last changed, so they are not arXiv's snapshot.")
        if (count := await papers.count(self._db.read)) < FEWEST_IN_WHOLE:
            raise UserError(f"The index has only {count:,} papers, so that was not arXiv's whole snapshot.")
        async with self._db.transaction() as tx:
            harvest = await state.HARVEST.get(tx)
            if not harvest or harvest.position.day < newest - SNAPSHOT_LAG:
                await state.HARVEST.set(tx, Harvest(Position(newest - SNAPSHOT_LAG)))


async def _batches(records: Iterator[SnapshotRecord | BadRecord]) -> AsyncGenerator[_Batch]:
    """SQLite works without Python's lock, so the next batch is parsed while this one is stored."""
    batch = await asyncio.to_thread(_next_batch, records)
    while batch.size or batch.error:
        following = asyncio.create_task(asyncio.to_thread(_next_batch, records))
        try:
            yield batch
        finally:
            await asyncio.wait([following])  # the file must stay open for it
        batch = following.result()


def _next_batch(records: Iterator[SnapshotRecord | BadRecord]) -> _Batch:
    batch, authors = _Batch(), 0
    try:
        for record in records:
            if isinstance(record, BadRecord):
                batch.bad.append(record)
            else:
                batch.papers.append(record.paper)
                batch.newest = max(batch.newest, record.stamp or date.min)
                authors += len(record.paper.authors)
            if batch.size >= BATCH_RECORDS or authors >= BATCH_AUTHORS:
                break
    except UserError as error:
        batch.error = error
    return batch
