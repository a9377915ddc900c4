"""The services between the stand-ins on a clock that the caller moves, for the simulation and for single scenes."""

from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import time_machine

from bot.chat import transport
from bot.rules.authors import Author
from storage.models.destinations import Place
from tests.rig import open_rig
from tests.simulation.host import Host

START = datetime(2027, 2, 23, tzinfo=UTC)  # a Tuesday, shortly before the end of a month and a change of clocks
PAUSE = timedelta(seconds=20)  # longer than any back-off at RETRY_SECONDS
RETRY_SECONDS = 0.005


class Stage(Host):
    def __init__(self, rig, clock):
        super().__init__(rig)
        self.clock, self.arxiv, self.discord = clock, rig.arxiv, rig.discord
        self.place = Place(rig.channel.guild, rig.channel.id)

    @property
    def db(self):
        return self.services.db

    def skip(self, **duration):
        self.clock.shift(timedelta(**duration))

    async def track(self, name, place=None, **preferences):
        await self.services.tracking.track(place or self.place, Author(name))
        await self.services.tracking.configure(place or self.place, **preferences)
        assert await self.load_catalogues()

    async def poll(self):
        """One attempt. `asked` then holds its requests."""
        self.clock.shift(PAUSE)
        seen = len(self.arxiv.requests)
        good = await self.poller.attempt()
        self.asked = self.arxiv.requests[seen:]
        return good

    async def deliver(self):
        """Return all that the first channel has been sent so far."""
        self.clock.shift(PAUSE)
        await self.delivery.drain()
        return self.rig.posted()


@asynccontextmanager
async def open_stage(folder, papers=(), **options):
    with time_machine.travel(START) as clock, patch.object(transport, "REQUESTS_A_SECOND", 10_000):
        async with open_rig(folder, papers) as rig:
            rig.options.update({"retry_seconds": RETRY_SECONDS} | options)
            rig.arxiv.latency = 0
            async with Stage(rig, clock) as stage:
                yield stage
    assert not rig.discord.violations
    assert not rig.discord.unknown_routes
