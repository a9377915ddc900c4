"""Filling the index from files."""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterator, Iterator, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path
from typing import Protocol

from bot.errors import OperatorError, UserError
from bot.formats.snapshot import BadRecord, Snapshot, SnapshotRecord
from bot.rules import words
from bot.services.papers import store
from storage import state
from storage.database import Database
from storage.locks import bot_is_running
from storage.models.cursors import Harvest, Loaded, Position
from storage.models.paper import Paper
from storage.papers import papers
from storage.papers.search import Spell

BATCH_RECORDS = 5000
BATCH_AUTHORS = 60_000
# Each commit rewrites much of the name indexes, so they are few unless the bot is running.
TRANSACTION_SECONDS = 20
COURTESY_SECONDS = 0.15  # longer than the bot sleeps between tries at the write lock
FEWEST_IN_WHOLE = 2_000_000  # arXiv passed this in 2022
SNAPSHOT_LAG = timedelta(days=7)  # a snapshot's last days may be incomplete


@dataclass
class FileLoad:
    """How far the load of one file has come."""

    path: Path
    done: Loaded = field(default_factory=Loaded)  # counting earlier, interrupted runs
    fraction: float = 0
    papers: int = 0  # stored by this run
    skipped: int = 0  # bad records met by this run
    error: str = ""  # why the file cannot be read any further

    @property
    def failed(self) -> bool:
        only_bad_records = self.skipped > 0 and self.papers == 0
        return bool(self.error) or only_bad_records


class LoadObserver(Protocol):
    def batch_stored(self, load: FileLoad, bad: Sequence[BadRecord]) -> None: ...

    def file_ended(self, load: FileLoad) -> None: ...


@dataclass
class _Batch:
    papers: list[Paper] = field(default_factory=list)
    bad: list[BadRecord] = field(default_factory=list)
    newest: date = date.min
    error: str = ""
    spell: Spell = words.indexed

    @property
    def size(self) -> int:
        return len(self.papers) + len(self.bad)


class Loader:
    """The use cases of `byline load`."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def load(
        self,
        paths: Sequence[Path],
        observer: LoadObserver,
        *,
        whole: bool = False,
    ) -> bool:
        """Store the files' records for good, and return whether every file could be read.

        An interrupted load goes on where it stopped. `whole` says that they are all of arXiv.
        """
        await self._db.tune_for_bulk()
        loads = [FileLoad(path) for path in paths]
        for load in loads:
            try:
                await self._load_file(load, observer)
            except UserError as error:
                load.error = str(error)
            observer.file_ended(load)
        if any(load.failed for load in loads):
            return False
        if whole:
            await self.declare_whole(max(load.done.newest for load in loads))
        return True

    async def declare_whole(self, newest: date) -> None:
        """Note that the index holds all of arXiv as of that day, for a harvest to go on from."""
        if newest == date.min:
            raise OperatorError(
                "The files do not say when their records last changed, "
                "so they are not arXiv's snapshot.",
            )
        count = await papers.count(self._db.read)
        if count < FEWEST_IN_WHOLE:
            raise OperatorError(
                f"The index has only {count:,} papers, so that was not arXiv's whole snapshot.",
            )
        complete_until = newest - SNAPSHOT_LAG
        async with self._db.transaction() as tx:
            harvest = await state.HARVEST.get(tx)
            if not harvest or harvest.position.day < complete_until:
                await state.HARVEST.set(tx, Harvest(Position(complete_until)))

    async def _load_file(self, load: FileLoad, observer: LoadObserver) -> None:
        with Snapshot(load.path) as snapshot:
            slot = _progress_slot(load.path)
            load.done = await slot.get(self._db.read) or Loaded()
            async with aclosing(_batches(snapshot, load)) as batches:
                while await self._commit_some(batches, load, slot, observer):  # noqa: ASYNC110
                    await asyncio.sleep(COURTESY_SECONDS)

    async def _commit_some(
        self,
        batches: AsyncIterator[_Batch],
        load: FileLoad,
        slot: state.Slot[Loaded],
        observer: LoadObserver,
    ) -> bool:
        """Store one transaction's worth of batches, and return whether there may be more."""
        deadline = time.monotonic() + TRANSACTION_SECONDS
        async with self._db.transaction() as tx:
            async for batch in batches:
                await store.save(tx, batch.papers, pinned=True, spell=batch.spell)
                _count(load, batch)
                await slot.set(tx, load.done)
                observer.batch_stored(load, batch.bad)
                if load.error:
                    return False
                if time.monotonic() > deadline or bot_is_running(self._db.path):
                    return True
            await slot.clear(tx)
        return False


def _progress_slot(path: Path) -> state.Slot[Loaded]:
    stat = path.stat()
    return state.load_progress(f"{path.name}:{stat.st_size}:{stat.st_mtime_ns}")


def _count(load: FileLoad, batch: _Batch) -> None:
    load.done = Loaded(load.done.records + batch.size, max(load.done.newest, batch.newest))
    load.papers += len(batch.papers)
    load.skipped += len(batch.bad)
    load.error = batch.error


async def _batches(snapshot: Snapshot, load: FileLoad) -> AsyncGenerator[_Batch]:
    """The records that are left. The next batch is prepared while SQLite stores this one."""
    records = snapshot.records(skip=load.done.records)
    batch = await asyncio.to_thread(_next_batch, records)
    while batch.size or batch.error:
        load.fraction = snapshot.progress
        following = asyncio.create_task(asyncio.to_thread(_next_batch, records))
        try:
            yield batch
        finally:
            await asyncio.wait([following])  # the file must stay open for it
        batch = following.result()


def _next_batch(records: Iterator[SnapshotRecord | BadRecord]) -> _Batch:
    batch = _Batch()
    authors = 0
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
        batch.error = str(error)
    batch.spell = store.spell_ahead(batch.papers)
    return batch
