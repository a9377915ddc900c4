"""Freezing a destination's waiting citations into its next message."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from datetime import UTC, datetime

from bot.rules import alerting, posting
from bot.services.delivery.sender import Sender
from storage import alerts, destinations, messages
from storage.database import Database
from storage.models.alerts import CITES, COUNTED, Alert, AlertList, AlertQueue
from storage.models.destinations import Destination
from storage.models.posts import Message, Post

log = logging.getLogger(__name__)

MAX_REJECTIONS = 4  # in a row, after which the place is taken to refuse every alert's link

ReadHistory = Callable[[Destination, datetime], Awaitable[Iterable[str]]]


class Alerter:
    """Plans with no lock held. However many alerts wait, each transaction is small."""

    def __init__(self, db: Database, sender: Sender, links_since: ReadHistory) -> None:
        self._db = db
        self._sender = sender
        self._links_since = links_since
        self._rejections = 0  # of plain forms, since alerts were last settled

    async def freeze_next(self, destination: Destination) -> bool:
        """Return False if no alert is due."""
        queue = await alerts.queue(self._db.read, destination.id)
        if not queue:
            return False
        wanted = await self._wanted(destination, queue)
        untold = alerting.untold(wanted, await self._links_of_original(destination))
        if untold and self._rejections:
            await self._freeze(destination, alerting.brief_post(untold, queue))
        elif untold:
            post = await asyncio.to_thread(alerting.next_post, untold, queue, self._sender.fits)
            await self._freeze(destination, post)
        else:
            async with self._db.transaction() as tx:
                await alerts.settle(tx, destination.id, AlertList((), queue.due))
            await self.remove_settled(destination)
        return True

    async def note_rejection(self, destination: Destination, message: Message) -> None:
        """Take back a message whose plain form was refused, so that one link loses no others.

        The next names one alert and counts the rest. If that is refused, its alert is given up.
        """
        listed = message.post.alerts
        assert listed
        self._rejections += 1
        is_hopeless = self._rejections >= MAX_REJECTIONS
        async with self._db.transaction() as tx:
            await messages.remove(tx, message.id)
            if len(listed.named) > 1:
                return
            if listed.remainder and not is_hopeless:
                listed = AlertList(listed.named, through=listed.named[0].id)
            await alerts.settle(tx, destination.id, listed)
        given_up = message.post.total if listed.remainder else 1
        log.warning("Citations given up for %s: %d.", destination.place.id, given_up)

    async def remove_settled(self, destination: Destination) -> None:
        self._rejections = 0
        has_more = True
        while has_more:
            async with self._db.transaction() as tx:
                has_more = await alerts.remove_settled(tx, destination.id)

    async def is_wanted(self, listed: AlertList) -> bool:
        """Whether all that a message names is still followed as it was when it was planned."""
        planned = {alert.id: alert.cited for alert in listed.named}
        return await alerts.cited_papers(self._db.read, planned) == planned

    async def _wanted(self, destination: Destination, queue: AlertQueue) -> list[Alert]:
        wanted = []
        after = queue.settled
        while page := await alerts.between(self._db.read, destination.id, after, queue.due):
            wanted += [alert for alert in page if alert.cited]
            after = page[-1].id
        return wanted

    async def _links_of_original(self, destination: Destination) -> set[str]:
        """If this is a restored backup, what its original went on to tell. It is read once."""
        copied_at = await alerts.LAST_COPIED_AT.get(self._db.read)
        if copied_at is None:
            return set()
        links = await alerts.links_of_original(self._db.read, destination.id, copied_at)
        if links is None:
            posted = await self._links_since(destination, datetime.fromtimestamp(copied_at, UTC))
            links = {link for link in posted if CITES in link or COUNTED in link}
            async with self._db.transaction() as tx:
                await alerts.keep_links_of_original(tx, destination.id, copied_at, links)
        return links

    async def _freeze(self, destination: Destination, post: Post) -> None:
        async with self._db.transaction() as tx:
            if await destinations.get(tx, destination.id):
                await messages.add(tx, destination.id, posting.nonce(destination, post), post)
