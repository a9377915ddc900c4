"""What citations cost a research group: requests to Semantic Scholar, memory and disk."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import closing
from dataclasses import replace
from random import Random

from benchmarks.speed.bench import Bench, Figure, announce, bot_process, follow, idle_memory, memory
from benchmarks.speed.footprint import DAY
from benchmarks.speed.population import Population
from bot import app, wiring
from bot.rules import identity
from bot.services.papers import store
from storage.models.destinations import Place
from storage.models.paper import Paper
from tests.rig import Rig, eventually, open_rig
from tests.stage import Stage, open_stage
from tests.standins.scholar import ScholarStandIn

PEOPLE = 150
PAPERS_EACH = 50
DESTINATIONS = 2
FAMOUS = 50_000  # citations of one paper
# The other counts are log-normal, with a median of 12 and a mean of 40.
LOG_MEDIAN = 2.5
LOG_SPREAD = 1.55
NEW_CITATIONS = 100
CITING_AUTHORS = 5


async def measure(bench: Bench) -> AsyncIterator[Figure]:
    papers = _papers(bench.population)
    async with ScholarStandIn() as scholar:
        _cite_all(scholar, papers, bench.population)
        async with open_stage(bench.folder("citations"), **scholar.options) as stage:
            await _follow_all(stage.rig, papers)
            async for figure in _requests(stage, scholar):
                yield figure
        async with open_rig(bench.folder("citations-memory")) as rig:
            rig.options |= scholar.options
            await _follow_all(rig, papers)
            async for figure in _footprint(rig, bench.population):
                yield figure


async def _requests(stage: Stage, scholar: ScholarStandIn) -> AsyncIterator[Figure]:
    async def one_day() -> int:
        stage.skip(days=1)
        seen = len(scholar.answered)
        await app.new_refresher(stage.core).refresh()
        return len(scholar.answered) - seen

    links = sum(map(len, scholar.citing.values()))
    yield Figure(f"Requests for the first reading, of {links:,} citations", str(await one_day()))
    quiet = await one_day()
    yield Figure("Requests on a quiet day", str(quiet), "≤ 20", quiet <= 20)

    # Much-cited papers gain the most, and their lists cost the most to read.
    weights = [len(citing) + 1 for citing in scholar.citing.values()]
    for number, paper in enumerate(
        Random(1).choices(list(scholar.citing), weights, k=NEW_CITATIONS)
    ):
        scholar.cite(paper, title=f"New work {number}")
    busy = await one_day()
    yield Figure(
        f"Requests on a day with {NEW_CITATIONS} new citations", str(busy), "≤ 30", busy <= 30
    )
    queued = await stage.db.read.value("SELECT count(*) FROM alerts")
    owed = NEW_CITATIONS * DESTINATIONS
    yield Figure(
        f"Citations queued for {DESTINATIONS} destinations", str(queued), str(owed), queued == owed
    )


async def _footprint(rig: Rig, population: Population) -> AsyncIterator[Figure]:
    """The real process reads a day of arXiv beside the first reading, its heaviest, and idles."""

    def is_read() -> bool:
        with closing(sqlite3.connect(rig.database)) as db:
            return bool(
                db.execute("SELECT 1 FROM state WHERE name = 'citations_rechecked'").fetchone()
            )

    async with bot_process(rig) as bot:
        announce(rig, population.records[-DAY:])
        await rig.polls(1, timeout=300)
        await eventually(is_read, timeout=600)
        idle = await idle_memory(rig, bot.pid)
        peak = memory(bot.pid, "VmHWM")
    yield Figure(
        "Resident when idle after the first reading", f"{idle:.0f} MB", "≤ 120", idle <= 120
    )
    yield Figure("At most during it", f"{peak:.0f} MB")
    yield Figure("The database, papers included", f"{rig.database.stat().st_size / 1e6:.0f} MB")


def _papers(population: Population) -> list[Paper]:
    """Real records, given to people who each have a rare name and two steady co-authors."""
    rare = [name for name in population.real_names[-5000:] if not identity.is_common(name)]
    papers = []
    for number, record in enumerate(population.records[: PEOPLE * PAPERS_EACH]):
        first = 3 * (number % PEOPLE)
        papers.append(replace(record, authors=tuple(rare[first : first + 3])))
    return papers


def _cite_all(scholar: ScholarStandIn, papers: list[Paper], population: Population) -> None:
    chance = Random(0)
    for paper in papers:
        scholar.know(paper.id)
        count = int(chance.lognormvariate(LOG_MEDIAN, LOG_SPREAD))
        for number in range(FAMOUS if paper is papers[0] else count):
            scholar.cite(
                paper.id,
                title=f"{chance.choice(population.records).title} {paper.id} {number}",
                authors=chance.choices(population.real_names, k=CITING_AUTHORS),
                day="2025-06-01",
                DOI=f"10.1234/{paper.id}.{number}",
            )


async def _follow_all(rig: Rig, papers: list[Paper]) -> None:
    names = dict.fromkeys(paper.authors[0] for paper in papers)
    places = [Place.dm(user) for user in rig.discord.users[:DESTINATIONS]]
    await follow(rig, ((place, name) for place in places for name in names))
    async with wiring.open_core(rig.settings) as core, core.db.transaction() as tx:
        await store.save(tx, papers)
        await tx.run("UPDATE subscriptions SET citations = 1")
