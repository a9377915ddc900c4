"""What every benchmark is given, and how it reports."""

import asyncio
import shutil
import statistics
from asyncio.subprocess import Process
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.speed.population import Population
from bot import wiring
from bot.services import clock
from bot.services.papers import store
from storage.models.destinations import Place
from storage.models.paper import Paper
from storage.models.subscriptions import Options
from storage.papers import catalogues
from storage.subscriptions import destinations, people, subscriptions
from tests.rig import Record, Rig, eventually


class Figure(NamedTuple):
    what: str
    value: str
    limit: str = ""
    met: bool = True

    def __str__(self) -> str:
        mark = "    " if self.met else "MISS"
        line = f"{mark} {self.what}: {self.value}"
        if self.limit:
            line += f" (limit {self.limit})"
        return line


@dataclass(frozen=True)
class Bench:
    population: Population
    work: Path
    sizes: tuple[int, int]  # of the small and the large index

    def folder(self, name: str) -> Path:
        """An empty folder of that name."""
        path = self.work / name
        shutil.rmtree(path, ignore_errors=True)
        path.mkdir(parents=True)
        return path

    def index_folder(self, size: int) -> Path:
        return self.work / f"index-{size}"


def announce(rig: Rig, models: Iterable[Paper]) -> None:
    """Announce these real records as today's new papers."""
    for paper in models:
        rig.announce(
            *paper.authors,
            title=paper.title,
            abstract=paper.abstract,
            categories=paper.categories,
        )


async def follow(rig: Rig, follows: Iterable[tuple[Place, str]]) -> None:
    """Follow names in bulk, with each back catalogue counted as read."""
    places: dict[Place, int] = {}
    persons: dict[tuple[int, str], int] = {}
    async with wiring.open_core(rig.settings) as core, core.db.transaction() as tx:
        for place, name in follows:
            keys = store.follow_keys(name)
            now = clock.now()
            if place not in places:
                places[place] = (await destinations.ensure(tx, place)).id
            if (place.owner, name) not in persons:
                added = await people.add(tx, place.owner, name, None, keys)
                persons[place.owner, name] = added.id
            person = persons[place.owner, name]
            await subscriptions.add_person(tx, places[place], person, Options(), now)
            await catalogues.mark_read(tx, keys.query, keys.name_key, now)


def as_record(paper: Paper) -> Record:
    """A real paper under its own id, for the arXiv stand-in."""
    return {
        "id": paper.id,
        "title": paper.title,
        "abstract": paper.abstract,
        "published": f"{paper.submitted:%FT%TZ}",
        "authors": paper.authors,
        "categories": paper.categories,
    }


@asynccontextmanager
async def bot_process(rig: Rig, *arguments: object, **options: Any) -> AsyncIterator[Process]:
    """The bot in a process of its own, from the end of its first poll."""
    with (rig.folder / "bot.log").open("a") as log:
        process = await rig.spawn(*arguments, "run", stderr=log, **options)
    try:
        await rig.discord.ready()
        await rig.polls(1)
        yield process
    finally:
        process.terminate()
        await process.wait()


async def idle_memory(rig: Rig, process: int) -> float:
    """Megabytes between two polls. The next one is held at its first request, not a later page."""
    rig.arxiv.fail_next("hang", when=lambda query: "from" in query)
    await eventually(lambda: not rig.arxiv.pending_faults, timeout=300)
    await asyncio.sleep(5)
    return memory(process)


def p95(values: Sequence[float]) -> float:
    return statistics.quantiles(values, n=20)[-1]


def memory(process: int, kind: str = "VmRSS") -> float:
    """Megabytes resident now, or with VmHWM at most so far. 0 once the process has ended."""
    for line in Path(f"/proc/{process}/status").read_text().splitlines():
        if line.startswith(kind):
            return int(line.split()[1]) * 1024 / 1e6
    return 0
