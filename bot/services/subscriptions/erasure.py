"""Removing all that is stored about a channel, a server or a user."""

import logging
from collections.abc import Awaitable, Callable

from storage import destinations, people, readings, state, subscriptions
from storage.database import Database
from storage.models.destinations import Place, PlaceKind

log = logging.getLogger(__name__)


class Erasure:
    """Each method removes subscriptions, answers and the record of posts."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def remove_place(self, place: int) -> None:
        if destination := await destinations.at_place(self._db.read, place):
            async with self._db.transaction() as tx:
                await destinations.remove(tx, destination.id)
                await people.remove_unfollowed(tx, destination.place.owner)

    async def remove_owner(self, owner: int) -> None:
        """Erase a server, or a user with their votes and mentions in every server."""
        async with self._db.transaction() as tx:
            for destination in await destinations.of_owner(tx, owner):
                await destinations.remove(tx, destination.id)
            await people.remove_unfollowed(tx, owner)
            await readings.remove_list(tx, owner)
            await readings.forget_user(tx, owner)
            await subscriptions.forget_member(tx, owner)
        await self._db.scrub()

    async def remove_lost_channels(self, is_deleted: Callable[[Place], Awaitable[bool]]) -> None:
        """Clean up after the channels that were deleted while the bot was not running."""
        for destination in await destinations.of_owner(self._db.read, None):
            if await is_deleted(destination.place):
                await self.remove_place(destination.place.id)

    async def remove_lost_servers(self, application: int, is_member: Callable[[int], bool]) -> None:
        """Clean up after the servers that removed the bot while it was not running."""
        places = [each.place for each in await destinations.of_owner(self._db.read, None)]
        servers = {place.owner for place in places if place.kind is not PlaceKind.DM}
        servers.update(await readings.servers(self._db.read))
        lost = {server for server in servers if not is_member(server)}
        if lost and await state.APPLICATION.get(self._db.read) not in (None, application):
            log.warning(
                "The token is another bot's, which is not in %d of the servers. "
                "Their data is kept.",
                len(lost),
            )
            return
        for server in lost:
            await self.remove_owner(server)
        async with self._db.transaction() as tx:
            await state.APPLICATION.set(tx, application)
