"""Removing all that is stored about a channel, a server or a user."""

import logging
from collections.abc import Awaitable, Callable

from storage import destinations, people, state
from storage.database import Database
from storage.models.destinations import Place, PlaceKind

log = logging.getLogger(__name__)


async def remove_place(db: Database, place: int) -> None:
    if destination := await destinations.at_place(db.read, place):
        async with db.transaction() as tx:
            await destinations.remove(tx, destination.id)
            await people.remove_unfollowed(tx, destination.place.owner)


async def remove_owner(db: Database, owner: int) -> None:
    async with db.transaction() as tx:
        for destination in await destinations.of_owner(tx, owner):
            await destinations.remove(tx, destination.id)
        await people.remove_unfollowed(tx, owner)
    await db.scrub()


async def remove_lost_channels(db: Database, is_deleted: Callable[[Place], Awaitable[bool]]) -> None:
    """Clean up after the channels that were deleted while the bot was not running."""
    for destination in await destinations.of_owner(db.read, None):
        if await is_deleted(destination.place):
            await remove_place(db, destination.place.id)


async def remove_lost_servers(db: Database, application: int, is_member: Callable[[int], bool]) -> None:
    """Clean up after the servers that removed the bot while it was not running."""
    places = [destination.place for destination in await destinations.of_owner(db.read, None)]
    lost = {place.owner for place in places if place.kind is not PlaceKind.DM and not is_member(place.owner)}
    if lost and await state.APPLICATION.get(db.read) not in (None, application):
        log.warning("The token is another bot's, which is not in %d of the servers. Their data is kept.", len(lost))
        return
    for server in lost:
        await remove_owner(db, server)
    async with db.transaction() as tx:
        await state.APPLICATION.set(tx, application)
