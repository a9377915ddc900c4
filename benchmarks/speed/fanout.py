"""Posting as fast as Discord's limits allow, and fairly."""

import time
from collections.abc import AsyncIterator

from benchmarks.speed.bench import Bench, Figure, bot_process, follow
from storage.models.destinations import Place
from tests.rig import Rig, eventually, open_rig
from tests.standins.discord import Channel

CHANNELS = 2000
A_SECOND = 50
BUSY_CHANNELS = 300
BUSY_PAPERS = 8
QUIET_SERVERS = 100
LIMITS = {"global_limit": A_SECOND, "channel_limit": (5, 5.0)}
LATENCY = 0.1  # of each request to Discord
EVERYONES = "Annika Lindqvist"
BUSY = "Oskar Brandt"


async def measure(bench: Bench) -> AsyncIterator[Figure]:
    async with open_rig(bench.folder("fanout"), guilds=CHANNELS // 2, channels=2, **LIMITS) as rig:
        await follow(rig, ((_place(channel), EVERYONES) for channel in rig.discord.channels))
        times = _record_posts(rig)
        async with bot_process(rig):
            rig.announce(EVERYONES)
            await eventually(lambda: len(times) == CHANNELS, 600)
    share = (CHANNELS - 1) / (times[-1][0] - times[0][0]) / A_SECOND
    refused = sum(status == 429 for _, status in rig.discord.requests) / len(rig.discord.requests)
    yield Figure(
        f"One paper to {CHANNELS:,} channels",
        f"{share:.1%} of the permitted rate",
        "≥ 90%",
        share >= 0.9,
    )
    yield Figure("Requests answered 429", f"{refused:.2%}", "< 1%", refused < 0.01)
    yield await _fairness(bench)


async def _fairness(bench: Bench) -> Figure:
    async with open_rig(bench.folder("fanout"), guilds=1 + QUIET_SERVERS, **LIMITS) as rig:
        quiet = rig.discord.channels[1:]
        busy = [rig.discord.add_channel() for _ in range(BUSY_CHANNELS)]
        await follow(rig, ((_place(channel), BUSY) for channel in busy))
        await follow(rig, ((_place(channel), EVERYONES) for channel in quiet))
        times = _record_posts(rig)
        async with bot_process(rig):
            for _ in range(BUSY_PAPERS):
                rig.announce(BUSY)
            await eventually(lambda: len(times) > A_SECOND)
            rig.announce(EVERYONES)
            start = time.monotonic()
            quiet_servers = {channel.guild for channel in quiet}
            await eventually(lambda: quiet_servers <= {server for _, server in times}, 600)
    backlog = BUSY_CHANNELS * BUSY_PAPERS
    waited = times[-1][0] - start
    seconds = backlog / A_SECOND
    what = f"{QUIET_SERVERS} servers get a paper while another has a backlog of {seconds:.0f} s"
    return Figure(what, f"all within {waited:.1f} s", "not starved", len(times) < backlog / 2)


def _place(channel: Channel) -> Place:
    assert channel.guild
    return Place(channel.guild, channel.id)


def _record_posts(rig: Rig) -> list[tuple[float, int | None]]:
    """A list that will hold the time and the server of each post."""
    times: list[tuple[float, int | None]] = []
    rig.options["poll_seconds"] = 1
    rig.discord.latency = LATENCY
    rig.discord.on_message = lambda message: times.append((time.monotonic(), message.channel.guild))
    return times
