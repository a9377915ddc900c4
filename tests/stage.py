"""The services between the stand-ins on a clock that the caller moves, for the simulation and for single scenes."""

import asyncio
import shutil
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import time_machine

from bot import wiring
from bot.arxiv.errors import ArxivError
from bot.chat import client, transport
from bot.rules.people.authors import Author
from bot.services.delivery.dispatcher import Dispatcher
from bot.services.papers import pruning
from bot.services.polling.poller import Poller
from bot.services.viewer import OPERATOR
from storage import schema
from storage.models.destinations import Place
from tests.rig import TOKEN, open_rig

START = datetime(
    2027, 2, 23, tzinfo=UTC
)  # a Tuesday, shortly before the end of a month and a change of clocks
PAUSE = timedelta(seconds=20)  # longer than any back-off at RETRY_SECONDS
RETRY_SECONDS = 0.005


class Stage:
    """The real services, started, stepped and crashed by hand in place of the scheduler. `Rig` runs the whole bot."""

    def __init__(self, rig, clock):
        self.rig = rig
        self._stack = AsyncExitStack()
        self.clock = clock
        self.arxiv = rig.arxiv
        self.discord = rig.discord
        self.place = Place(rig.channel.guild, rig.channel.id)

    async def __aenter__(self):
        transport.configure(self.rig.discord.api_url, self.rig.discord.gateway_url)
        await self.restart()
        return self

    async def __aexit__(self, *_):
        await self.stop()

    async def stop(self):
        await self._stack.aclose()

    async def restart(self):
        await self.stop()
        self.core = core = await self._stack.enter_async_context(
            wiring.open_core(self.rig.settings)
        )
        self.services = services = core.services
        self.poller = Poller(core.db, core.arxiv, core.backoff)
        await self.poller.mark_start()
        self.client = await self._stack.enter_async_context(
            client.logged_in(services, TOKEN, core.backoff)
        )
        self.delivery = Dispatcher(core.db, self.client.sender, core.backoff, core.wake_delivery)

    def back_up(self):
        schema.copy(self.rig.database, self.rig.folder / "backup.db")

    async def restore(self):
        """Start again from the latest backup, once Discord has forgotten the original's nonces."""
        await self.stop()
        for file in self.rig.folder.glob("byline.db-*"):
            file.unlink()
        shutil.copy(self.rig.folder / "backup.db", self.rig.database)
        self.discord.forget_nonces()
        await self.restart()

    async def load_catalogues(self):
        """Return False if arXiv failed."""
        with suppress(ArxivError):
            backlog = self.core.backfill.backlog
            while any([await backlog.load_next(owner) for owner in await backlog.owners()]):
                pass
            return True
        return False

    async def prune(self):
        await pruning.prune(self.core.db, self.rig.settings.keep_days)

    async def until(self, crash, work):
        """Do the work, unless `crash` is set first: then abandon it where it stands, restart, and return True."""
        working = asyncio.create_task(work)
        crashing = asyncio.create_task(crash.wait())
        await asyncio.wait([working, crashing], return_when=asyncio.FIRST_COMPLETED)
        crashing.cancel()
        if not working.cancel():
            working.result()
            return False
        await asyncio.wait([working])
        await self.restart()
        return True

    @property
    def db(self):
        return self.core.db

    def skip(self, **duration):
        self.clock.shift(timedelta(**duration))

    async def track(self, name, place=None, **preferences):
        await self.services.tracking.track(OPERATOR, place or self.place, Author(name))
        await self.services.preferences.configure(place or self.place, **preferences)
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
