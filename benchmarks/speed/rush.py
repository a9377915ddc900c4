"""A hundred commands at once, while a poll takes in a day."""

import asyncio
import signal
import sys
from collections.abc import AsyncIterator, Awaitable
from pathlib import Path

from benchmarks.speed import watched
from benchmarks.speed.bench import Bench, Figure, announce, as_record, bot_process, follow
from storage.models.destinations import Place
from tests.rig import Rig, eventually, open_rig
from tests.standins.discord import Reply

DAY = 4000
STORED = 10_000
AUTHORS = 150
COMMANDS = 100


async def measure(bench: Bench) -> AsyncIterator[Figure]:
    records = bench.population.records
    people = bench.population.real_names[:AUTHORS]
    earlier = [paper for paper in records[DAY:] if paper.published][:STORED]
    async with open_rig(bench.folder("rush"), map(as_record, earlier)) as rig:
        rig.options["poll_seconds"] = 1
        place = Place(rig.discord.guilds[0], rig.channel.id)
        await follow(rig, ((place, name) for name in people[::2]))
        options = {"command": Path(sys.executable), "stdout": asyncio.subprocess.PIPE}
        async with bot_process(rig, "-P", watched.__file__, **options) as bot:
            announce(rig, records[:DAY])
            seen = len(rig.arxiv.requests)
            bot.send_signal(signal.SIGUSR1)
            await eventually(lambda: _asked_for_a_later_page(rig, seen))
            commands = [_command(rig, n, people[n], earlier[n].id) for n in range(COMMANDS)]
            replies = await asyncio.gather(*commands)
            await rig.polls(1, timeout=300)
            bot.send_signal(signal.SIGUSR2)
            assert bot.stdout
            stall = 1000 * float(await bot.stdout.readline())
    slowest = max(reply.ack_seconds for reply in replies)
    what = f"{COMMANDS} commands at once during a poll, the last acknowledged"
    yield Figure(what, f"{slowest:.2f} s", "≤ 1 s", slowest <= 1)
    what = "The event loop's longest stall meanwhile"
    yield Figure(what, f"{stall:.0f} ms", "≤ 100 ms", stall <= 100)


def _asked_for_a_later_page(rig: Rig, since: int) -> bool:
    return any("resumptionToken" in request.query for request in rig.arxiv.requests[since:])


def _command(rig: Rig, number: int, name: str, paper: str) -> Awaitable[Reply]:
    mix = [
        *[("papers", {"author": name})] * 4,
        *[("search", {"query": "neural network"})] * 2,
        ("track", {"author": name}),
        ("paper", {"id": paper}),
        ("tracked", {}),
        ("status", {}),
    ]
    command, options = mix[number % len(mix)]
    user = rig.discord.users[0] + number
    return rig.discord.slash(command, user=user, admin=True, timeout=300, **options)
