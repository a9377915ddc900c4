"""The bot's memory, for a research group."""

from collections.abc import AsyncIterator
from datetime import timedelta

from benchmarks.speed.bench import Bench, Figure, announce, bot_process, follow, idle_memory, memory
from storage.models.destinations import Place
from tests.rig import open_rig

AUTHORS = 150
DAY = 4000
POLLS = 1000
WARM_UP = 100
A_DAY = 50
FLAT = 1.05


async def measure(bench: Bench) -> AsyncIterator[Figure]:
    """A whole day comes first, then one more paper before each poll."""
    records = bench.population.records
    people = bench.population.real_names[1000 : 1000 + AUTHORS]
    async with open_rig(bench.folder("footprint")) as rig:
        rig.options["poll_seconds"] = 0.01
        await follow(rig, ((Place(rig.discord.guilds[0], rig.channel.id), name) for name in people))
        async with bot_process(rig) as bot:
            announce(rig, records[:DAY])
            await rig.polls(1, timeout=300)
            for command in ("papers", "author"):
                await rig.discord.slash(command, author=people[0])
            samples = []
            for number, paper in enumerate(records[DAY : DAY + POLLS]):
                if number % A_DAY == 0:
                    rig.arxiv.shift += timedelta(days=1)
                announce(rig, [paper])
                await rig.polls(0)
                samples.append(memory(bot.pid))
            idle = await idle_memory(rig, bot.pid)
    early = max(samples[:WARM_UP])
    late = max(samples[-WARM_UP:])
    what = f"Resident when idle, with {AUTHORS} authors"
    yield Figure(what, f"{idle:.0f} MB", "≤ 120", idle <= 120)
    what = f"At most, in the first and the last {WARM_UP} of {POLLS:,} polls"
    yield Figure(what, f"{early:.0f} MB and {late:.0f} MB", "flat", late <= FLAT * early)
