"""Which servers Byline serves. A server once served stays served, since leaving erases its data."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Literal

from bot.services import clock
from storage import state
from storage.database import Database
from storage.delivery import restores
from storage.errors import StorageError
from storage.subscriptions import destinations

log = logging.getLogger(__name__)

STRANGERS_REMEMBERED = 1000
RECENTLY_INVITED = timedelta(days=7)


class Servers:
    def __init__(self, db: Database, configured: Collection[int] | Literal["all"]) -> None:
        self._db = db
        self._configured = configured
        self._served: set[str] = set()
        self._installation = ""  # the application's id, with the date of the latest restore
        self._adopted_for = ""
        self._is_first_start = False
        self._newly_served: set[int] = set()  # these two have yet to be greeted
        self._found_at_first_start: set[int] = set()
        self._reporting = asyncio.Lock()

    async def load(self, application: int) -> None:
        """Read what is stored. The bot does this before it registers its commands."""
        db = self._db.read
        restore = await restores.latest(db)
        self._installation = f"{application} {restore.copied_at if restore else ''}".strip()
        self._adopted_for = await state.ADOPTED_FOR.get(db) or ""
        self._served = await state.SERVED.get(db) or set()
        self._is_first_start = not restore and not await state.COMMANDS.get(db)

    @property
    def is_vacant(self) -> bool:
        """Whether no server has been served yet, so that the first to add the bot will be."""
        return not self._served

    def allows(self, server: int) -> bool:
        """Whether the server has been served before, or BYLINE_SERVERS lets it in."""
        if self._configured == "all" or server in self._configured:
            return True
        return _digest(server) in self._served

    async def adopt(self, present: Collection[int], *, is_last_shard: bool) -> None:
        """Serve every server that the bot is already in, once for each installation.

        That happens at the first start, after the upgrade from a release that served everyone, and
        with another bot's token. It happens after a restore too, since a backup does not know of
        the servers that were served later.
        """
        if self._adopted_for == self._installation:
            return
        if self._is_first_start:
            self._found_at_first_start.update(
                server for server in present if _digest(server) not in self._served
            )
        self._served.update(map(_digest, present))
        if is_last_shard:
            self._adopted_for = self._installation
        await self._save()

    async def serve(self, server: int) -> None:
        if _digest(server) not in self._served:
            self._served.add(_digest(server))
            await self._save()
            self._newly_served.add(server)

    def take_greeting(self, server: int, joined_at: datetime | None) -> bool:
        """Whether to greet this server now. The answer is True once at most.

        A server that the bot is in at its first start may have had it for years, under a database
        that is lost. So that one is greeted only if it invited the bot recently.
        """
        is_recent = joined_at is not None and clock.now() - joined_at < RECENTLY_INVITED
        is_due = server in self._newly_served or (
            is_recent and server in self._found_at_first_start
        )
        self._newly_served.discard(server)
        self._found_at_first_start.discard(server)
        return is_due

    async def knows(self, user: int) -> bool:
        """Whether the user has followed anything by DM."""
        return bool(await destinations.of_owner(self._db.read, user))

    async def report_once(self, stranger: int, tell: Callable[[], Awaitable[bool]]) -> bool:
        """Tell the owner of a server that was turned away, unless they have been told before.

        Returns False if telling them failed, and is worth trying again.
        """
        async with self._reporting:
            reported = await state.STRANGERS.get(self._db.read) or []
            if _digest(stranger) in reported:
                return True
            if not await tell():
                return False
            reported.append(_digest(stranger))
            async with self._db.transaction() as tx:
                await state.STRANGERS.set(tx, reported[-STRANGERS_REMEMBERED:])
            return True

    async def _save(self) -> None:
        try:
            async with self._db.transaction() as tx:
                await state.SERVED.set(tx, self._served)
                await state.ADOPTED_FOR.set(tx, self._adopted_for)
        except StorageError as error:  # the servers are served all the same
            log.error("%s", error)


def _digest(server: int) -> str:
    """A hash of the server's id. The id itself must not stay once the server removes the bot."""
    return sha256(str(server).encode()).hexdigest()[:16]
