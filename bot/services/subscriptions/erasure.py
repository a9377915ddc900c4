"""Removing subscriptions, or all that is stored about a channel, a server or a user."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager

from bot.services.polling.pacing import PacedWriter
from bot.services.subscriptions import removals
from storage import state
from storage.database import Database
from storage.delivery import outbox
from storage.models.destinations import Place, PlaceKind
from storage.models.subscriptions import Removed, Subscription
from storage.picks import answers as pick_answers
from storage.session import Session
from storage.subscriptions import (
    changes,
    destinations,
    erasures,
    imports,
    people,
    readings,
    subscriptions,
)
from storage.subscriptions.erasures import Erased

log = logging.getLogger(__name__)


class Eraser:
    """Deletes in one short transaction, in which no deletion cascades."""

    def __init__(self, tx: Session) -> None:
        self.tx = tx
        self.erased = Erased()

    async def unsubscribe(self, removed: Sequence[Subscription]) -> None:
        """Remove subscriptions of one place, and the waiting posts that no other one asks for."""
        await erasures.delete_subscriptions(self.tx, self.erased, [each.id for each in removed])
        self.erased.unsubscribed.append(removed[0].destination)
        await self.remove_unfollowed(removed[0].place.owner)

    async def remove_destinations(self, owner: int, ids: Sequence[int]) -> None:
        await erasures.delete_destinations(self.tx, self.erased, ids)
        await self.remove_unfollowed(owner)

    async def remove_unfollowed(self, owner: int) -> None:
        await erasures.delete_people(self.tx, self.erased, await people.unfollowed(self.tx, owner))


@asynccontextmanager
async def erasing(db: Database, *removed: Removed) -> AsyncIterator[Eraser]:
    """The one way to remove something.

    What the block deletes is gone at once, and the rows that referred to it are swept up
    afterwards. Commands under way are told of `removed` even if the block finds nothing to delete,
    since one of them may be about to add it.
    """
    try:
        await _tell_waiting_imports(db, removed)
        async with db.transaction(cascades=False) as tx:
            eraser = Eraser(tx)
            yield eraser
            if eraser.erased.ids:
                await erasures.note_unswept(tx, eraser.erased)
    finally:
        # Commands are told only after the commit, because one that begins before it can still read
        # the rows.
        removals.note(*removed)
    if eraser.erased.ids:
        await _sweep(db, eraser.erased)


async def _tell_waiting_imports(db: Database, removed: Sequence[Removed]) -> None:
    """An import may go on after a restart, so the removals that concern it are stored with it."""
    for each in removed:
        discord_id = each if isinstance(each, int) else each[0]
        if parts := await imports.parts_about(db.read, discord_id):
            async with db.transaction() as tx:
                await imports.note_removal(tx, parts, each)


async def _sweep(db: Database, erased: Erased) -> None:
    writer = PacedWriter(db)
    for destination in erased.unsubscribed:
        async with writer.transaction() as tx:
            await outbox.withdraw_unwanted(tx, destination)
    has_more = True
    while has_more:
        async with writer.transaction() as tx:
            has_more = await erasures.sweep(tx, erased)
            if not has_more:
                await erasures.note_swept(tx, erased)


class Erasure:
    """Each method removes subscriptions, answers and the record of posts."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def remove_place(self, place: int) -> None:
        async with erasing(self._db, place) as eraser:
            if destination := await destinations.at_place(eraser.tx, place):
                await eraser.remove_destinations(destination.place.owner, [destination.id])
                await changes.forget(eraser.tx, place)

    async def remove_owner(self, owner: int) -> None:
        """Erase a server, or a user with their votes and mentions in every server."""
        async with erasing(self._db, owner) as eraser:
            tx = eraser.tx
            theirs = await destinations.of_owner(tx, owner)
            await eraser.remove_destinations(owner, [destination.id for destination in theirs])
            await readings.remove_list(tx, owner)
            await readings.forget_user(tx, owner)
            await pick_answers.forget_user(tx, owner)
            await subscriptions.forget_member(tx, owner)
            await changes.forget(tx, owner)
        await self._db.scrub()

    async def finish(self) -> None:
        """Finish the sweeps that a crash or a full disk has cut short."""
        for erased in await erasures.unswept(self._db.read):
            await _sweep(self._db, erased)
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
