"""Getting one destination's next message out exactly once."""

import asyncio
import logging
import random
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.rules import digests, posting
from bot.rules.backoff import Backoff
from bot.services import clock
from bot.services.delivery.sender import ClosedError, GoneError, RejectedError, Sender, SendError
from bot.services.subscriptions.erasure import Erasure
from storage import destinations, outbox
from storage.database import Database
from storage.models.destinations import Destination, PlaceKind
from storage.models.matches import Kind
from storage.models.posts import EventStatus, Message, Notice

log = logging.getLogger(__name__)

CLOCK_MARGIN = timedelta(minutes=10)  # between our clock and Discord's


class Worker:
    def __init__(self, db: Database, sender: Sender, backoff: Backoff) -> None:
        self._db, self._sender, self._backoff = db, sender, backoff

    async def step(self, destination_id: int) -> bool:
        """Take one step towards an empty outbox. Return False if there is none to take now."""
        destination = await destinations.get(self._db.read, destination_id)
        if not destination or (destination.retry_at and destination.retry_at > clock.now()):
            return False
        try:
            if message := await outbox.next_message(self._db.read, destination.id):
                await self._deliver(await self._opened(destination), message)
                return True
            return await self._compose(destination)
        except GoneError:
            log.info("Discord has no channel %s any more. Its subscriptions are removed.", destination.place.id)
            await Erasure(self._db).remove_place(destination.place.id)
        except SendError as error:
            await self._postpone(destination, error)
        return False

    async def _compose(self, destination: Destination) -> bool:
        """Freeze waiting events into messages."""
        if _holds_back(destination):
            return False
        if doubt := await outbox.doubted(self._db.read, destination.id):
            events, since = doubt
            notices = [n for n in await outbox.waiting(self._db.read, destination.id) if n.event in events]
            found = await self._already_posted(await self._opened(destination), notices, since)
            async with self._db.transaction() as tx:
                await outbox.settle(tx, found, EventStatus.SENT, clock.now())
                await outbox.clear_doubt(tx, events)
            return True
        async with self._db.transaction() as tx:
            current = await destinations.get(tx, destination.id)  # its settings may just have changed
            if not current or _holds_back(current):
                return False
            await outbox.withdraw_unwanted(tx, current.id, clock.now())
            waiting = await outbox.waiting(tx, current.id)
            for post in await asyncio.to_thread(posting.plan, current, waiting, self._sender.fits):
                await outbox.add_message(tx, current.id, posting.nonce(current, post), post)
            if current.digest_due:
                due = digests.next_due(current.preferences, clock.now())
                await destinations.configure(tx, current.id, current.preferences, due)
        return bool(waiting)

    async def _deliver(self, destination: Destination, message: Message) -> None:
        notices = message.post.notices
        if message.attempted_at and (found := await self._already_posted(destination, notices, message.attempted_at)):
            await self._finish(destination, message, found, EventStatus.SENT)
            return
        async with self._db.transaction() as tx:
            if not await outbox.update_message(
                tx, message.id, message.attempted_at or clock.now(), plain=message.plain
            ):
                return  # withdrawn meanwhile
        status = EventStatus.SENT
        try:
            await self._sender.send(destination, message)
        except ClosedError:
            await self._take_back(destination, message, plain=message.plain)
            raise
        except RejectedError as error:
            log.warning("Discord rejected a post to %s: %s", destination.place.id, error)
            if not message.plain:
                await self._take_back(destination, message, plain=True)
                return
            status = EventStatus.REJECTED
        await self._finish(destination, message, [notice.event for notice in notices], status)

    async def _already_posted(self, destination: Destination, notices: Sequence[Notice], since: datetime) -> list[int]:
        links = set(await self._sender.posted_links(destination, since - CLOCK_MARGIN))
        # A restored copy sees as new a paper that the original first posted for an added author.
        links |= {link.partition(f"#{Kind.ADDED}")[0] for link in links}
        return [notice.event for notice in notices if notice.url in links]

    async def _take_back(self, destination: Destination, message: Message, *, plain: bool) -> None:
        """Undo an attempt that certainly failed. It thaws if it can, to join what waits when the channel opens."""
        async with self._db.transaction() as tx:
            await outbox.update_message(tx, message.id, message.attempted_at, plain=plain)
            if not (plain or message.attempted_at or message.post.continued):
                await outbox.unbatch(tx, destination.id, clock.now())

    async def _finish(self, destination: Destination, message: Message, events: list[int], status: EventStatus) -> None:
        async with self._db.transaction() as tx:
            await outbox.settle(tx, events, status, clock.now())
            await outbox.remove_message(tx, message.id)
            if destination.failures:
                await destinations.clear_failures(tx, destination.id)

    async def _opened(self, destination: Destination) -> Destination:
        if destination.place.kind is not PlaceKind.DM or destination.dm_channel:
            return destination
        channel = await self._sender.open_dm(destination.place.id)
        async with self._db.transaction() as tx:
            await destinations.set_dm_channel(tx, destination.id, channel)
        return replace(destination, dm_channel=channel)

    async def _postpone(self, destination: Destination, error: SendError) -> None:
        wait = self._backoff.wait(destination.failures + 1, jitter=random.random())
        log.warning("Cannot post to %s: %s. Trying again in %.3g s.", destination.place.id, error, wait)
        paused = str(error) if isinstance(error, ClosedError) else ""
        async with self._db.transaction() as tx:
            await destinations.record_failure(tx, destination.id, paused, clock.now() + timedelta(seconds=wait))


def _holds_back(destination: Destination) -> bool:
    return destination.digest_due is not None and destination.digest_due > clock.now()
