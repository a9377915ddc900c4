"""Getting one destination's messages out, each exactly once."""

import logging
import random
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime, timedelta

from bot.rules import following, ranking
from bot.rules.backoff import Backoff
from bot.rules.posting import MAX_LIST_LENGTH
from bot.services import clock
from bot.services.delivery.alerter import Alerter
from bot.services.delivery.composer import Composer
from bot.services.delivery.refusals import Refusals
from bot.services.delivery.sender import (
    ClosedError,
    GoneError,
    RejectedError,
    Sender,
    SendError,
    UnexplainedError,
)
from bot.services.subscriptions.erasure import Erasure
from storage import alerts, crossposts, destinations, messages, outbox, subscriptions
from storage.database import Database
from storage.models.destinations import Destination, PlaceKind
from storage.models.matches import Kind
from storage.models.posts import EventStatus, Message, Post
from storage.session import Session

log = logging.getLogger(__name__)

CLOCK_MARGIN = timedelta(minutes=10)  # between our clock and Discord's


class Worker:
    """Serves one destination until it has nothing to send, or fails."""

    def __init__(self, db: Database, sender: Sender, backoff: Backoff, destination: int) -> None:
        self._db = db
        self._sender = sender
        self._backoff = backoff
        self._destination_id = destination
        self._refusals = Refusals()
        self._composer = Composer(db, sender, self._refusals)
        self._alerter = Alerter(db, sender, self._posted_links)

    async def step(self) -> bool:
        """Take one step towards an empty outbox. Return False if there is none to take now."""
        destination = await destinations.get(self._db.read, self._destination_id)
        if not destination or _is_ahead(destination.retry_at):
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
        return await self._plan_papers(destination) or await self._alerter.freeze_next(destination)

    async def _plan_papers(self, destination: Destination) -> bool:
        if _is_ahead(destination.digest_due) and not destination.series:
            return False
        if since := await outbox.in_doubt_since(self._db.read, destination.id):
            await self._resolve_restored(destination, since)
            return True
        return await self._composer.freeze_next(destination)

    async def _resolve_restored(self, destination: Destination, since: datetime) -> None:
        """Settle the events of a restored backup that the original database went on to post."""
        links = await self._posted_links(destination, since)
        while events := await outbox.in_doubt(self._db.read, destination.id):
            posted = {event.id: links[event.url] for event in events if event.url in links}
            async with self._db.transaction() as tx:
                await _settle_posted(tx, destination, posted)
                await outbox.clear_doubt(tx, [event.id for event in events])

    async def _deliver(self, destination: Destination, message: Message) -> None:
        post = message.post
        if message.attempted_at:
            links = await self._posted_links(destination, message.attempted_at)
            if any(link in links for link in post.links):
                await self._record_sent(destination, message, links)
                return
        elif post.alerts and not await self._alerter.is_wanted(post.alerts):
            await self._unfreeze(message)
            return
        async with self._db.transaction() as tx:
            attempted_at = message.attempted_at or clock.now()
            still_wanted = await messages.update(tx, message.id, attempted_at, plain=message.plain)
        if still_wanted:
            await self._send(destination, message)

    async def _send(self, destination: Destination, message: Message) -> None:
        members = await _members(self._db.read, message.post)
        try:
            sent = await self._sender.send(destination, replace(message, members=members))
        except (RejectedError, UnexplainedError) as error:
            log.warning("Discord rejected a post to %s: %s", destination.place.id, error)
            await self._handle_rejection(destination, message, error)
        except ClosedError:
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
        """Try the plain form next. If that was refused, give the post up or try others first."""
        post = message.post
        if post.alerts and message.plain:
            await self._handle_refused_links(destination, message, error)
            return
        async with self._db.transaction() as tx:
            if not message.plain:
                await messages.update(tx, message.id, message.attempted_at, plain=True)
                return
            await messages.remove(tx, message.id)
            if not isinstance(error, UnexplainedError) or self._refusals.blames_paper(post):
                await outbox.settle(tx, post.events, EventStatus.REJECTED, clock.now())
                return
            await outbox.reopen(
                tx,
                destination.id,
                post.style,
                clock.now(),
                continued=post.continued,
            )
        self._composer.forget_plan()
        self._refusals.note_refusal(post, error)
        if self._refusals.blames_channel:
            raise error

    async def _handle_refused_links(
        self,
        destination: Destination,
        message: Message,
        error: SendError,
    ) -> None:
        """Blame a link of the alerts, unless the channel may be to blame."""
        if isinstance(error, UnexplainedError) and not self._refusals.has_succeeded:
            await self._unfreeze(message)
            raise error
        await self._alerter.note_rejection(destination, message)

    async def _take_back(self, destination: Destination, message: Message) -> None:
        """Undo an attempt that certainly failed.

        While few events wait, the message's own are requeued, to be batched with later ones.
        Otherwise it stays frozen, so that a retry costs the same however many wait. Alerts are
        always requeued, so that however long a place is closed, they take two messages at most.
        """
        if message.post.alerts and not message.attempted_at:
            await self._unfreeze(message)
            return
        async with self._db.transaction() as tx:
            await messages.update(tx, message.id, message.attempted_at, plain=message.plain)
            if message.plain or message.attempted_at or message.post.continued:
                return
            if not await outbox.has_more_than(tx, destination.id, MAX_LIST_LENGTH):
                await outbox.unbatch(tx, destination.id, clock.now())

    async def _record_sent(
        self,
        destination: Destination,
        message: Message,
        links: Mapping[str, int | None],
    ) -> None:
        """Settle what the links show to have arrived. They give Discord's id of its message.

        Only part is among them if the original of a restored backup divided its posts otherwise.
        """
        post = message.post
        posted = {each.event: links[each.url] for each in post.notices if each.url in links}
        async with self._db.transaction() as tx:
            await _settle_posted(tx, destination, posted)
            if post.alerts and all(link in links for link in post.links):
                await alerts.settle(tx, destination.id, post.alerts)
                await _queue_crossposts(tx, destination, [links[post.links[0]]])
            await messages.remove(tx, message.id)
            if destination.failures:
                await destinations.clear_failures(tx, destination.id)
        self._refusals.note_success()
        if post.alerts:
            await self._alerter.remove_settled(destination)

    async def _unfreeze(self, message: Message) -> None:
        async with self._db.transaction() as tx:
            await messages.remove(tx, message.id)

    async def _posted_links(self, destination: Destination, since: datetime) -> dict[str, int]:
        destination = await self._with_dm_channel(destination)
        links = await self._sender.posted_links(destination, since - CLOCK_MARGIN)
        # A restored copy sees as new a paper that the original first posted for an added author.
        as_new = {link.partition(f"#{Kind.ADDED}")[0]: message for link, message in links.items()}
        return as_new | links

    async def _with_dm_channel(self, destination: Destination) -> Destination:
        if destination.place.kind is not PlaceKind.DM or destination.dm_channel:
            return destination
        channel = await self._sender.open_dm(destination.place.id)
        async with self._db.transaction() as tx:
            await destinations.set_dm_channel(tx, destination.id, channel)
        return replace(destination, dm_channel=channel)

    async def _postpone(self, destination: Destination, error: SendError) -> None:
        wait = self._backoff.wait(destination.failures + 1, jitter=random.random())
        place = destination.place.id
        log.warning("Cannot post to %s: %s. Trying again in %.3g s.", place, error, wait)
        paused = str(error) if isinstance(error, ClosedError) else ""
        retry_at = clock.now() + timedelta(seconds=wait)
        async with self._db.transaction() as tx:
            await destinations.record_failure(tx, destination.id, paused, retry_at)


async def _members(db: Session, post: Post) -> tuple[int, ...]:
    """The users to congratulate, as of now, so that /forget also holds for a frozen message."""
    congratulated = ranking.congratulated(post.notices)
    if not congratulated:
        return ()
    members = [
        subscription.options.member
        for subscription in (await subscriptions.get(db, congratulated)).values()
        if subscription.options.member and following.is_one_person(subscription)
    ]
    return tuple(dict.fromkeys(members))


async def _settle_posted(
    tx: Session,
    destination: Destination,
    posted: Mapping[int, int | None],
) -> None:
    """Mark events as sent. `posted` gives Discord's id of the message that holds each."""
    await outbox.settle(tx, posted, EventStatus.SENT, clock.now())
    await _queue_crossposts(tx, destination, posted.values())


async def _queue_crossposts(
    tx: Session,
    destination: Destination,
    sent: Iterable[int | None],
) -> None:
    if destination.preferences.publish:
        for message in filter(None, set(sent)):
            await crossposts.add(tx, destination.id, message)


def _is_ahead(moment: datetime | None) -> bool:
    return moment is not None and moment > clock.now()
