"""`byline load`. The indexes that it builds are kept for the look-up benchmark."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

from benchmarks.speed import baselines
from benchmarks.speed.bench import Bench, Figure, memory
from tests.rig import open_rig


async def measure(bench: Bench) -> AsyncIterator[Figure]:
    for size in bench.sizes:
        folder = bench.folder(bench.index_folder(size).name)
        snapshot = folder / "snapshot.json"
        bare_copy = folder / "bare.db"
        bench.population.write_snapshot(snapshot, size)
        start = time.perf_counter()
        baselines.store(bare_copy, baselines.snapshot_rows(snapshot))
        bare = time.perf_counter() - start
        bare_copy.unlink()
        ours, megabytes = await _load(folder, snapshot)
        snapshot.unlink()
        kilobytes = sum(file.stat().st_size for file in folder.iterdir()) / size / 1000
        speeds = f"{size / ours:,.0f} records/s; bare {size / bare:,.0f}; {bare / ours:.2f} of bare"
        yield Figure(f"Loading {size:,} papers", speeds, "≥ 1/2", bare / ours >= 0.5)
        yield Figure("Its peak memory", f"{megabytes:.0f} MB", "≤ 300", megabytes <= 300)
        yield Figure("Its disk for each paper", f"{kilobytes:.2f} KB", "≤ 3.5", kilobytes <= 3.5)


async def _load(folder: Path, snapshot: Path) -> tuple[float, float]:
    """The seconds and the megabytes that the command takes."""
    async with open_rig(folder) as rig:
        start = time.perf_counter()
        peak = 0.0
        process = await rig.spawn("load", snapshot, stdout=asyncio.subprocess.DEVNULL)
        ended = asyncio.create_task(process.wait())
        while not (await asyncio.wait([ended], timeout=0.2))[0]:
            with suppress(OSError):
                peak = max(peak, memory(process.pid, "VmHWM"))
        assert ended.result() == 0
        return time.perf_counter() - start, peak
