"""The bot's real services, started, stepped and crashed by hand in place of the scheduler."""

import asyncio
from contextlib import AsyncExitStack, suppress

from bot import app
from bot.arxiv.errors import ArxivError
from bot.chat import client, transport
from bot.services.delivery.dispatcher import Dispatcher
from bot.services.papers import pruning
from bot.services.polling.poller import Poller
from tests.rig import TOKEN


class Host:
    def __init__(self, rig):
        self.rig, self._stack = rig, AsyncExitStack()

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
        self.services = services = await self._stack.enter_async_context(app.open_services(self.rig.settings))
        self.poller = Poller(services.db, services.arxiv, services.backoff)
        await self.poller.mark_start()
        self.client = await self._stack.enter_async_context(client.logged_in(services, TOKEN))
        self.delivery = Dispatcher(services.db, self.client.sender, services.backoff, services.wake_delivery)

    async def load_catalogues(self):
        """Return False if arXiv failed."""
        with suppress(ArxivError):
            while await self.services.backfill.work_off_backlog():
                pass
            return True
        return False

    async def prune(self):
        await pruning.prune(self.services.db, self.rig.settings.keep_days)

    async def until(self, crash, work):
        """Do the work, unless `crash` is set first: then abandon it where it stands, restart, and return True."""
        working, crashing = asyncio.create_task(work), asyncio.create_task(crash.wait())
        await asyncio.wait([working, crashing], return_when=asyncio.FIRST_COMPLETED)
        crashing.cancel()
        if not working.cancel():
            working.result()
            return False
        await asyncio.wait([working])
        await self.restart()
        return True
