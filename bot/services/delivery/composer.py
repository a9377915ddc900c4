"""Freezing a destination's waiting events into its next message."""

import asyncio
from dataclasses import replace
from datetime import datetime

from bot.rules.delivery import digests, posting
from bot.rules.delivery.posting import Batch, Candidate
from bot.services import clock
from bot.services.delivery.refusals import Refusals
from bot.services.delivery.sender import Sender
from storage import state
from storage.database import Database
from storage.delivery import alerts, causes, messages, outbox
from storage.models.destinations import Destination
from storage.models.posts import Event, PaperPost, PostStyle, Series
from storage.session import Session
from storage.subscriptions import destinations

FIRST_PAGE = 25  # events; most queues are shorter, and a forum needs only its start


async def gathered_until(db: Session) -> datetime:
    """The time up to which doubtful papers may be sent.

    Later ones wait for the end of their poll, so that they go out in one list.
    """
    return posting.gathered_until(await state.POLL_ENDED.get(db), clock.now())


async def has_same_causes(db: Session, post: PaperPost) -> bool:
    """Whether the subscriptions that the post names still ask for it, and no others do."""
    planned = {notice.event: notice.causes for notice in post.notices}
    return await causes.of_waiting(db, post.events) == planned


class Composer:
    """Plans with no lock held, and freezes one message in each transaction."""

    def __init__(self, db: Database, sender: Sender, refusals: Refusals) -> None:
        self._db = db
        self._sender = sender
        self._refusals = refusals
        # the rest of the series, kept so that it is ranked only once
        self._rest: Batch | None = None

    async def freeze_next(self, destination: Destination) -> bool:
        """Freeze the next message, or take a step towards it. Return False if nothing is due."""
        batch = self._rest if destination.series else None
        self._rest = None
        batch = batch or await self._next_batch(destination)
        if not batch:
            return await self._finish(destination)

        first_events = batch.events[: self._refusals.list_length]
        notices = await outbox.notices(self._db.read, first_events)
        if len(notices) < len(first_events):
            return True  # some were withdrawn meanwhile, so plan again
        continued = destination.series is not None
        post = await asyncio.to_thread(
            posting.first_post,
            batch,
            notices,
            self._sender.fits,
            continued=continued,
        )
        rest = batch.events[len(post.notices) :]
        if await self._freeze(destination, batch, post) and rest:
            self._rest = replace(batch, events=rest)
        return True

    def forget_plan(self) -> None:
        """Call it when the events of a frozen message wait again."""
        self._rest = None

    async def _next_batch(self, destination: Destination) -> Batch | None:
        gathered = await gathered_until(self._db.read)
        events = await outbox.waiting(self._db.read, destination.id, None, FIRST_PAGE)
        candidates = await self._candidates(events, gathered)
        if len(events) == FIRST_PAGE and not posting.decides_alone(destination, candidates):
            while events:
                last = events[-1]
                events = await outbox.waiting(self._db.read, destination.id, last, outbox.PAGE)
                candidates += await self._candidates(events, gathered)
        return posting.next_batch(destination, candidates)

    async def _candidates(self, events: list[Event], gathered: datetime) -> list[Candidate]:
        """The events that may be sent. Those that nothing asks for any more are dropped."""
        if not events:
            return []
        wanted = await causes.of_waiting(self._db.read, [event.id for event in events])
        if unwanted := [event.id for event in events if event.id not in wanted]:
            async with self._db.transaction() as tx:
                await outbox.drop_unwanted(tx, unwanted)
        return [
            posting.candidate(event, wanted[event.id], gathered)
            for event in events
            if event.id in wanted and event.id not in self._refusals.skipped
        ]

    async def _freeze(self, destination: Destination, batch: Batch, post: PaperPost) -> bool:
        """Return False if a setting or a cause has changed since the post was planned."""
        async with self._db.transaction() as tx:
            if await destinations.get(tx, destination.id) != destination:
                return False
            if not await has_same_causes(tx, post):
                return False
            message = await messages.add(tx, destination.id, posting.nonce(destination, post), post)
            await outbox.attach(tx, post.events, message)
            if post.continued:
                return True
            all_events = [*batch.events, *self._refusals.skipped]
            if post.style is not PostStyle.CARD and len(all_events) > len(post.notices):
                series = Series(post.style, last_event=max(all_events))
                await destinations.start_series(tx, destination.id, series)
            await _schedule_next_digest(tx, destination)
        return True

    async def _finish(self, destination: Destination) -> bool:
        """End a series, or skip an empty digest. Return True if more may follow."""
        if self._refusals.error and not destination.series:
            raise self._refusals.error  # all that could be sent has been refused
        if not destination.series and not destination.digest_due:
            return False
        async with self._db.transaction() as tx:
            if await destinations.get(tx, destination.id) != destination:
                return True
            if destination.series:
                await destinations.end_series(tx, destination.id)
            else:
                await _schedule_next_digest(tx, destination)
        return True


async def _schedule_next_digest(tx: Session, destination: Destination) -> None:
    if destination.digest_due:
        due = digests.next_due(destination.preferences, clock.now())
        await destinations.set_digest_due(tx, destination.id, due)
        await alerts.release(tx, destination.id)
