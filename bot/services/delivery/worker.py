"""Getting one destination's messages out, each exactly once. It knows no kind of post by name."""

import asyncio
import logging
import random
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from bot.rules.backoff import Backoff
from bot.rules.delivery import posting
from bot.services import clock
from bot.services.delivery.kind import PostKind
from bot.services.delivery.sender import (
    ClosedError,
    GoneError,
    Links,
    NotSentError,
    RateLimitedError,
    RejectedError,
    Sender,
    SendError,
    UnexplainedError,
)
from bot.services.subscriptions.erasure import Erasure
from storage.database import Database
from storage.delivery import crossposts, messages, restores
from storage.models.destinations import Destination, PlaceKind
from storage.models.messages import Message
from storage.subscriptions import destinations

log = logging.getLogger(__name__)

CLOCK_MARGIN = timedelta(minutes=10)  # between our clock and Discord's


class Worker:
    """Serves one destination until it has nothing to send, or fails."""

    def __init__(
        self,
        db: Database,
        sender: Sender,
        backoff: Backoff,
        destination: int,
        kinds: Sequence[PostKind[Any]],
    ) -> None:
        """Posts of an earlier kind go out first."""
        self._db = db
        self._sender = sender
        self._backoff = backoff
        self._destination_id = destination
        self._kinds = {kind.post_type: kind for kind in kinds}
        self._has_frozen = False
        self._has_sent = False
        self._has_read_history = False

    async def step(self) -> bool:
        """Take one step towards an empty outbox. Return False if there is none to take now."""
        destination = await destinations.get(self._db.read, self._destination_id)
        if not destination or (destination.retry_at and destination.retry_at > clock.now()):
            return False
        try:
            return await self._advance(destination)
        except GoneError:
            place = destination.place.id
            log.info("Discord has no channel %s any more. Its subscriptions are removed.", place)
            await Erasure(self._db).remove_place(place)
        except SendError as error:
            await self._postpone(destination, error)
        return False

    async def _advance(self, destination: Destination) -> bool:
        if message := await messages.first(self._db.read, destination.id):
            await self._deliver(await self._with_dm_channel(destination), message)
            return True
        if not self._has_read_history:
            await self._read_history(destination)
        for kind in self._kinds.values():
            if await kind.freeze_next(destination):
                self._has_frozen = True
                return True
        return False

    async def _read_history(self, destination: Destination) -> None:
        """Read the channel's history, to learn which maybe-sent posts have arrived.

        After a restore, this also finds what the original database posted after the backup.
        """
        self._has_read_history = True
        times = [await kind.set_aside_since(destination) for kind in self._kinds.values()]
        if restore := await restores.unread(self._db.read, destination.id):
            times.append(restore.unknown_since)
        since = min(filter(None, times), default=None)
        if not since or (links := await self._posted_links(destination, since)) is None:
            return
        for kind in self._kinds.values():
            await kind.resolve(destination, links)
        if restore:
            async with self._db.transaction() as tx:
                await restores.note_read(tx, destination.id, restore)

    async def _deliver(self, destination: Destination, message: Message) -> None:
        """Send a message, unless an earlier attempt arrived or what it says no longer holds."""
        maybe_sent_since = None
        if message.attempted_at:
            links = await self._posted_links(destination, message.attempted_at)
            if links is None:
                maybe_sent_since = message.attempted_at
            elif any(link in links for link in message.post.links):
                await self._record_sent(destination, message, links)
                return
        if attempt := await self._begin_attempt(destination, message, maybe_sent_since):
            await self._send(destination, attempt)

    async def _begin_attempt(
        self,
        destination: Destination,
        message: Message,
        maybe_sent_since: datetime | None,
    ) -> Message | None:
        """Commit the time of the attempt and return what to send, or else remove the message."""
        kind = self._kind_of(message)
        now = clock.now()
        can_send = await self._fits(message)
        if maybe_sent_since and not posting.nonce_holds(destination, maybe_sent_since, now):
            can_send = False
        async with self._db.transaction() as tx:
            attempted_at = message.attempted_at or now
            if not await messages.update(tx, message.id, attempted_at, plain=message.plain):
                return None
            if can_send and (post := await kind.refreshed(tx, destination, message.post)):
                return replace(message, post=post)
            await messages.remove(tx, message.id)
            if maybe_sent_since:
                await kind.set_aside(tx, destination, message.post, maybe_sent_since)
            else:
                await kind.requeue(tx, destination, message.post)
        return None

    async def _fits(self, message: Message) -> bool:
        """Whether the post still fits one message, since an upgrade may have changed the layout."""
        return self._has_frozen or await asyncio.to_thread(self._sender.fits, message.post)

    async def _send(self, destination: Destination, message: Message) -> None:
        try:
            sent = await self._sender.send(destination, message)
        except (RejectedError, UnexplainedError) as error:
            log.warning("Discord rejected a post to %s: %s", destination.place.id, error)
            await self._handle_rejection(destination, message, error)
        except NotSentError:
            await self._take_back(destination, message)
            raise
        else:
            await self._record_sent(destination, message, dict.fromkeys(message.post.links, sent))

    async def _handle_rejection(
        self,
        destination: Destination,
        message: Message,
        error: SendError,
    ) -> None:
        """Try the plain form next. If that was the plain form, its kind decides what follows."""
        async with self._db.transaction() as tx:
            if not message.plain:
                await messages.update(tx, message.id, message.attempted_at, plain=True)
                return
            await messages.remove(tx, message.id)
            can_go_on = await self._kind_of(message).handle_rejection(
                tx, destination, message.post, error, others_got_through=self._has_sent
            )
        if not can_go_on:
            raise error

    async def _take_back(self, destination: Destination, message: Message) -> None:
        """Undo an attempt that certainly failed.

        If an earlier attempt may have arrived, the message stays, since its nonce prevents a
        repeat.
        """
        kind = self._kind_of(message)
        async with self._db.transaction() as tx:
            await messages.update(tx, message.id, message.attempted_at, plain=message.plain)
            if message.attempted_at or message.plain:
                return
            if not await kind.stays_frozen(tx, destination, message.post):
                await messages.remove(tx, message.id)
                await kind.requeue(tx, destination, message.post)

    async def _record_sent(self, destination: Destination, message: Message, links: Links) -> None:
        async with self._db.transaction() as tx:
            await self._kind_of(message).settle(tx, destination, message.post, links)
            await messages.remove(tx, message.id)
            if destination.preferences.publish and message.post.may_be_published:
                await crossposts.add(tx, destination.id, map(links.get, message.post.links))
            if destination.failures:
                await destinations.clear_failures(tx, destination.id)
        self._has_sent = True

    def _kind_of(self, message: Message) -> PostKind[Any]:
        return self._kinds[type(message.post)]

    async def _posted_links(self, destination: Destination, since: datetime) -> Links | None:
        """The links that the bot has posted there since then.

        If the history may not be read, it returns None and notes when to try again.
        """
        destination = await self._with_dm_channel(destination)
        links = await self._sender.posted_links(destination, since - CLOCK_MARGIN)
        if links is None:
            retry_at = clock.now() + timedelta(seconds=self._backoff.first)
            async with self._db.transaction() as tx:
                await destinations.postpone_history(tx, destination.id, retry_at)
        return links

    async def _with_dm_channel(self, destination: Destination) -> Destination:
        if destination.place.kind is not PlaceKind.DM or destination.dm_channel:
            return destination
        channel = await self._sender.open_dm(destination.place.id)
        async with self._db.transaction() as tx:
            await destinations.set_dm_channel(tx, destination.id, channel)
        return replace(destination, dm_channel=channel)

    async def _postpone(self, destination: Destination, error: SendError) -> None:
        wait = self._backoff.wait(destination.failures + 1, jitter=random.random())
        if isinstance(error, RateLimitedError):
            wait = error.seconds
        place = destination.place.id
        log.warning("Cannot post to %s: %s. Trying again in %.4g s.", place, error, wait)
        paused = str(error) if isinstance(error, ClosedError | RateLimitedError) else ""
        retry_at = clock.now() + timedelta(seconds=wait)
        async with self._db.transaction() as tx:
            await destinations.record_failure(tx, destination.id, paused, retry_at)
