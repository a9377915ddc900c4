"""What picks and Similar cost. Times are the processor's, in the child process."""

import random
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import aclosing
from pathlib import Path

from more_itertools import chunked

from benchmarks.speed.bench import Bench, Figure, memory
from bot.rules.picks.model import Interests, Known
from bot.services.papers import store
from bot.services.picks.scorer import Scorer
from storage.database import open_database
from storage.picks.texts import open_texts

DAY, WEEK = 1500, 10_500
PEOPLE, PAPERS = 150, 5000
PLACES = 100


class Meter(Scorer):
    """A scorer that tells what its child has spent."""

    async def seconds(self, *calls: Awaitable[object]) -> float:
        """The time of these calls, which includes the child's start. The child is then ended."""
        async with aclosing(self):
            start = time.process_time()
            for call in calls:
                await call
            self.megabytes = memory(await self._child.call("os:getpid"), "VmHWM")
            return await self._child.call("time:process_time") + time.process_time() - start


async def measure(bench: Bench) -> AsyncIterator[Figure]:
    database = bench.folder("picks") / "byline.db"
    keys = await _store(bench, database)
    earlier, week, day = keys[:-WEEK], keys[-WEEK:], keys[-DAY:]
    meter = Meter(database)
    cache = database.with_name(f"{database.name}.picks")

    for people, papers in ((PEOPLE, PAPERS), (15, 300)):
        groups = [_group(earlier, people, papers, seed) for seed in range(PLACES)]
        what = f"{people} people with {papers:,} papers"
        cache.unlink(missing_ok=True)
        one = await meter.seconds(meter.pick(groups[0], day, 5))
        yield Figure(f"A day's picks for {what}, unprepared", f"{one:.1f} s", "≤ 10", one <= 10)
        yield _peak(meter)
        took = await meter.seconds(meter.pick(groups[0], week, 10))
        yield Figure("A week's, prepared", f"{took:.1f} s", "≤ 3", took <= 3)
        yield _peak(meter)
        cache.unlink()
        every = await meter.seconds(*(meter.pick(group, day, 5) for group in groups))
        ratio = f"{every:.0f} s, {every / one:.1f} times one"
        yield Figure(f"A day's for {PLACES} such places", ratio, "≤ 10", every <= 10 * one)
        yield _peak(meter)
    yield Figure("The cache on disk", f"{cache.stat().st_size / 1e6:.0f} MB")

    indexes = [bench.index_folder(size) / "byline.db" for size in bench.sizes]
    for path in (database, *filter(Path.exists, indexes)):  # `loads` makes the indexes
        async for figure in _similar(path):
            yield figure


async def _similar(database: Path) -> AsyncIterator[Figure]:
    with open_texts(database) as texts:
        stored, keys = texts.count(), texts.newest(WEEK)[::1000]
    meter = Meter(database)
    await meter.seconds(meter.prepare())
    slowest = max([await meter.seconds(meter.similar(key, 10)) for key in keys])
    yield Figure(f"Similar among {stored:,} papers, the slowest of {len(keys)}", f"{slowest:.1f} s")
    yield _peak(meter)


def _peak(meter: Meter) -> Figure:
    return Figure("Its peak memory", f"{meter.megabytes:.0f} MB", "≤ 200", meter.megabytes <= 200)


async def _store(bench: Bench, database: Path) -> list[int]:
    """Store the corpus's real papers, and return their keys in order."""
    papers = [paper for paper in bench.population.records if paper.abstract]
    async with open_database(database) as db:
        for some in chunked(papers, 2000):
            async with db.transaction() as tx:
                await store.save(tx, some)
    return sorted({paper.key for paper in papers})


def _group(keys: list[int], people: int, papers: int, seed: int) -> Interests:
    chosen = random.Random(seed).sample(keys, papers)
    return Interests(tuple(Known(key, str(n % people)) for n, key in enumerate(chosen)))
