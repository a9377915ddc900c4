"""What a poll costs, with few and with very many tracked authors."""

import random
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import closing
from datetime import timedelta
from itertools import count, islice
from pathlib import Path
from statistics import median

from benchmarks.speed import baselines
from benchmarks.speed.bench import Bench, Figure, announce, follow
from bot import wiring
from bot.arxiv import oai
from bot.arxiv.gate import Service
from bot.arxiv.turns import Priority
from bot.rules import names
from bot.services.polling import announcing, ingest
from bot.services.polling.poller import Poller
from storage import outbox, state
from storage.database import Database, open_database
from storage.models.destinations import Place
from tests.rig import Rig, open_rig

DAY, FEW, MANY, A_SERVER, ROUNDS = 4000, 100, 100_000, 20, 7


async def measure(bench: Bench) -> AsyncIterator[Figure]:
    folder, records = bench.folder("polls"), bench.population.records
    async with open_rig(folder) as rig:
        near = {key for paper in records[:DAY] for author in paper.authors for key in names.probe_keys(author)}
        everyone = list(dict.fromkeys(islice(_names(bench), 3 * MANY)))
        absent = [name for name in everyone if near.isdisjoint(names.watch_keys(name))]
        printed = {names.key(author) for paper in records[:DAY] for author in paper.authors}
        unposted = [name for name in everyone if names.key(name) not in printed]
        lists = {"few": absent[:FEW], "many": absent[:MANY], "near": unposted[:MANY], "matching": everyone[:MANY]}
        for label, followed in lists.items():
            await _prepare(rig, folder / f"{label}.db", followed)
        announce(rig, records[:DAY])
        pages = await _pages(rig)
        async for figure in _one_day(folder, pages):
            yield figure
        rig.arxiv.shift += timedelta(days=1)
        announce(rig, records[DAY : 2 * DAY])
        few, many = [await _requests(rig, folder / f"{label}.db") for label in ("few", "many")]
    what = f"Requests for a poll over two days of {DAY:,} records, with {FEW} and {MANY:,} authors"
    yield Figure(what, f"{few} and {many}", "the same, ≤ 8", few == many <= 8)


def _names(bench: Bench) -> Iterator[str]:
    chance = random.Random(1)
    return (bench.population.draw(chance) for _ in count())


async def _prepare(rig: Rig, path: Path, followed: list[str]) -> None:
    rig.options["database"] = path
    async with wiring.open_core(rig.settings) as core:
        poller = Poller(core.db, core.arxiv, core.backoff)
        await poller.mark_start()
        assert await poller.attempt()
    await follow(rig, ((Place(n // A_SERVER, n // A_SERVER), name) for n, name in enumerate(followed, A_SERVER)))


async def _pages(rig: Rig) -> list[bytes]:
    pages, query = [], {"metadataPrefix": "arXiv", "from": str(rig.arxiv.today)}
    async with wiring.open_core(rig.settings) as core:
        while all(query.values()):
            query["verb"] = "ListRecords"
            pages.append(await core.arxiv.gate.fetch(Service.STREAM, rig.arxiv.oai_url, query, bytes, Priority.POLL))
            query = {"resumptionToken": oai.parse(pages[-1]).token}
    return pages


async def _one_day(folder: Path, pages: list[bytes]) -> AsyncIterator[Figure]:
    rounds = [
        (_bare(folder, pages), (await _ours(folder, "few", pages))[0], (await _ours(folder, "many", pages))[0])
        for _ in range(ROUNDS)
    ]
    bare, few, many = map(median, zip(*rounds, strict=True))
    speeds = f"{DAY / few:,.0f} records/s; bare {DAY / bare:,.0f}; {bare / few:.2f} of bare"
    yield Figure("Parse, match, store and index one day", speeds, "≥ 1/3", bare / few >= 1 / 3)
    near, _ = await _ours(folder, "near", pages)
    for which, seconds in (("unlike any of the day's", many), ("not on the day's papers, but some like them", near)):
        what, ratio = f"The same with {MANY:,} authors {which}", seconds / few
        yield Figure(what, f"{ratio:.2f} times that with {FEW}", "≤ 1.3", ratio <= 1.3)
    seconds, posts = await _ours(folder, "matching", pages)
    yield Figure(
        f"The same with {MANY:,} authors as they come, posts included", f"{seconds:.1f} s, for {posts:,} posts"
    )
    async with open_database(folder / "round.db") as db:
        with closing(sqlite3.connect(db.path)) as witness:
            before = witness.execute("PRAGMA data_version").fetchone()
            await _take(db, pages)
            wrote = witness.execute("PRAGMA data_version").fetchone() != before
    yield Figure("Reading unchanged pages again", "writes" if wrote else "writes nothing", "nothing", not wrote)


def _bare(folder: Path, pages: list[bytes]) -> float:
    (path := folder / "bare.db").unlink(missing_ok=True)
    start = time.perf_counter()
    baselines.store(path, map(baselines.oai_rows, pages))
    return time.perf_counter() - start


async def _ours(folder: Path, label: str, pages: list[bytes]) -> tuple[float, int]:
    """The seconds taken, and the posts caused."""
    async with open_database(_copy(folder / f"{label}.db", folder / "round.db")) as db:
        start = time.perf_counter()
        await _take(db, pages)
        return time.perf_counter() - start, sum((await outbox.waiting_counts(db.read)).values())


def _copy(source: Path, target: Path) -> Path:
    for end in ("", "-wal", "-shm"):
        Path(f"{target}{end}").unlink(missing_ok=True)
    with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(target)) as duplicate:
        original.backup(duplicate)
    return target


async def _take(db: Database, pages: list[bytes]) -> None:
    floor = await state.FLOOR.get(db.read)
    assert floor
    for page in pages:
        await ingest.take_page(db, oai.parse(page).records, floor)
    await announcing.announce_pending(db)


async def _requests(rig: Rig, path: Path) -> int:
    rig.options["database"], before = path, len(rig.arxiv.requests)
    async with wiring.open_core(rig.settings) as core:
        assert await Poller(core.db, core.arxiv, core.backoff).attempt()
    return len(rig.arxiv.requests) - before
