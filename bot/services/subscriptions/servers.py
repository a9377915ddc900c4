"""Which servers Byline serves. A server once served stays served, since leaving erases its data."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Iterable
from hashlib import sha256
from typing import Literal

from storage import state
from storage.database import Database
from storage.delivery import restores
from storage.errors import StorageError
from storage.subscriptions import destinations

log = logging.getLogger(__name__)

STRANGERS_REMEMBERED = 1000


class Servers:
    def __init__(self, db: Database, configured: Collection[int] | Literal["all"]) -> None:
        self._db = db
        self._configured = configured
        self._served: set[str] = set()
        self._installation = ""  # the application's id, with the date of the latest restore
        self._adopted_for = ""
        self._reporting = asyncio.Lock()

    async def load(self, application: int) -> None:
        """Read what is stored. The bot does this before it connects."""
        db = self._db.read
        restore = await restores.latest(db)
        self._installation = f"{application} {restore.copied_at if restore else ''}".strip()
        self._adopted_for = await state.ADOPTED_FOR.get(db) or ""
        self._served = await state.SERVED.get(db) or set()

    @property
    def is_vacant(self) -> bool:
        """Whether no server has been served yet, so that the first to add the bot will be."""
        return not self._served

    def allows(self, server: int) -> bool:
        """Whether the server has been served before, or BYLINE_SERVERS lets it in."""
        if self._configured == "all" or server in self._configured:
            return True
        return _digest(server) in self._served

    async def adopt(self, present: Iterable[int], *, is_last_shard: bool) -> None:
        """Serve every server that the bot is already in, once for each installation.

        That happens at the first start, after the upgrade from a release that served everyone, and
        with another bot's token. It happens after a restore too, since a backup does not know of
        the servers that were served later.
        """
        if self._adopted_for == self._installation:
            return
        self._served.update(map(_digest, present))
        if is_last_shard:
            self._adopted_for = self._installation
        await self._save()

    async def serve(self, server: int) -> None:
        if _digest(server) not in self._served:
            self._served.add(_digest(server))
            await self._save()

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
