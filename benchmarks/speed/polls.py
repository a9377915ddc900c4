"""What a poll costs, with few and with very many tracked authors."""

import random
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from statistics import median

from benchmarks.speed import baselines
from benchmarks.speed.bench import Bench, Figure, announce, follow
from benchmarks.speed.population import Population
from bot import caches, wiring
from bot.arxiv import oai
from bot.arxiv.gate import Service
from bot.arxiv.turns import Priority
from bot.rules import names
from bot.services.polling import announcing, ingest
from bot.services.polling.poller import Poller
from storage import state
from storage.database import Database, open_database
from storage.delivery import outbox
from storage.models.destinations import Place
from tests.rig import Rig, open_rig

DAY = 4000
FEW = 100
MANY = 100_000
AUTHORS_A_SERVER = 20
ROUNDS = 5


async def measure(bench: Bench) -> AsyncIterator[Figure]:
    folder = bench.folder("polls")
    records = bench.population.records
    async with open_rig(folder) as rig:
        for label, followed in _watchlists(bench.population).items():
            await _prepare(rig, folder / f"{label}.db", followed)
        announce(rig, records[:DAY])
        pages = await _pages(rig)
        async for figure in _one_day(folder, pages):
            yield figure
        yield await _second_reading(folder, pages)
        rig.arxiv.shift += timedelta(days=1)
        announce(rig, records[DAY : 2 * DAY])
        few = await _requests(rig, folder / "few.db")
        many = await _requests(rig, folder / "unlike.db")
    yield Figure(
        f"Requests for a poll over two days of {DAY:,} records, with {FEW} and {MANY:,} authors",
        f"{few} and {many}",
        "the same, ≤ 8",
        few == many <= 8,
    )


def _watchlists(population: Population) -> dict[str, list[str]]:
    """Lists of names to follow, by how they relate to the authors of the day."""
    chance = random.Random(1)
    everyone = list(dict.fromkeys(population.draw(chance) for _ in range(3 * MANY)))
    printed = {author for paper in population.records[:DAY] for author in paper.authors}
    printed_keys = {names.key(author) for author in printed}
    probes = {key for author in printed for key in names.probe_keys(author)}
    unlike = [name for name in everyone if probes.isdisjoint(names.watch_keys(name))]
    absent = [name for name in everyone if names.key(name) not in printed_keys]
    return {
        "few": unlike[:FEW],
        "unlike": unlike[:MANY],
        "near": absent[:MANY],
        "matching": everyone[:MANY],
    }


async def _prepare(rig: Rig, path: Path, followed: list[str]) -> None:
    """Make a database that has had its first poll, and follows these names."""
    rig.options["database"] = path
    async with wiring.open_core(rig.settings) as core:
        poller = Poller(core.db, core.arxiv, core.backoff)
        await poller.mark_start()
        assert await poller.attempt()
    follows = []
    for number, name in enumerate(followed):
        server = 1 + number // AUTHORS_A_SERVER
        follows.append((Place(server, server), name))
    await follow(rig, follows)


async def _pages(rig: Rig) -> list[bytes]:
    """Today's stream, as arXiv sends it."""
    pages = []
    query = {"verb": "ListRecords", "metadataPrefix": "arXiv", "from": str(rig.arxiv.today)}
    async with wiring.open_core(rig.settings) as core:
        gate = core.arxiv.gate
        while True:
            page = await gate.fetch(Service.STREAM, rig.arxiv.oai_url, query, bytes, Priority.POLL)
            pages.append(page)
            token = oai.parse(page).token
            if not token:
                return pages
            query = {"verb": "ListRecords", "resumptionToken": token}


async def _one_day(folder: Path, pages: list[bytes]) -> AsyncIterator[Figure]:
    # In turns, so that a slow spell of the machine falls on all alike.
    rounds: dict[str, list[float]] = {"bare": [], "few": [], "unlike": [], "near": []}
    for _ in range(ROUNDS):
        rounds["bare"].append(_time_bare(folder, pages))
        for label in ("few", "unlike", "near"):
            rounds[label].append(await _time_ours(folder, label, pages))
    bare = median(rounds["bare"])
    few = median(rounds["few"])
    speeds = f"{DAY / few:,.0f} records/s; bare {DAY / bare:,.0f}; {bare / few:.2f} of bare"
    yield Figure("Parse, match, store and index one day", speeds, "≥ 1/3", bare / few >= 1 / 3)
    for label, which, limit in (
        ("unlike", "unlike any of the day's", 1.3),
        ("near", "not on the day's papers, but many like one", 2),
    ):
        ratio = median(rounds[label]) / few
        value = f"{ratio:.2f} times that with {FEW}"
        yield Figure(f"A day with {MANY:,} authors {which}", value, f"≤ {limit}", ratio <= limit)
    seconds = await _time_ours(folder, "matching", pages)
    async with open_database(folder / "round.db") as db:
        posts = sum((await outbox.waiting_counts(db.read)).values())
    value = f"{seconds:.1f} s, for {posts:,} posts"
    yield Figure(f"A day with {MANY:,} authors as they come", value)


async def _second_reading(folder: Path, pages: list[bytes]) -> Figure:
    """Take the pages into the last round's database once more."""
    async with open_database(folder / "round.db") as db:
        with closing(sqlite3.connect(db.path)) as witness:
            before = witness.execute("PRAGMA data_version").fetchone()
            await _take(db, pages)
            wrote = witness.execute("PRAGMA data_version").fetchone() != before
    value = "writes" if wrote else "writes nothing"
    return Figure("Reading unchanged pages again", value, "nothing", not wrote)


def _time_bare(folder: Path, pages: list[bytes]) -> float:
    path = folder / "bare.db"
    path.unlink(missing_ok=True)
    start = time.perf_counter()
    baselines.store(path, map(baselines.oai_rows, pages))
    return time.perf_counter() - start


async def _time_ours(folder: Path, label: str, pages: list[bytes]) -> float:
    """The seconds that the day takes, on a copy of that database."""
    async with open_database(_copy(folder / f"{label}.db", folder / "round.db")) as db:
        caches.clear()  # as in the bot, where no poll profits from the one before
        start = time.perf_counter()
        await _take(db, pages)
        return time.perf_counter() - start


def _copy(source: Path, target: Path) -> Path:
    for ending in ("", "-wal", "-shm"):
        Path(f"{target}{ending}").unlink(missing_ok=True)
    with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
    return target


async def _take(db: Database, pages: list[bytes]) -> None:
    floor = await state.FLOOR.get(db.read)
    assert floor
    for page in pages:
        await ingest.take_page(db, oai.parse(page).records, floor)
    await announcing.announce_pending(db)


async def _requests(rig: Rig, path: Path) -> int:
    """How many requests one poll makes."""
    rig.options["database"] = path
    before = len(rig.arxiv.requests)
    async with wiring.open_core(rig.settings) as core:
        assert await Poller(core.db, core.arxiv, core.backoff).attempt()
    return len(rig.arxiv.requests) - before
