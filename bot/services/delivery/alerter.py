"""Posts about citations, as the worker sees them."""

import asyncio
import logging
from datetime import datetime

from bot.rules.citations import alerting
from bot.rules.delivery import posting
from bot.services import clock
from bot.services.delivery.kind import PostKind
from bot.services.delivery.sender import Links, Sender, SendError, UnexplainedError
from storage.citations import citing_lists
from storage.database import Database
from storage.delivery import alerts, messages, restores
from storage.models.alerts import CITES, COUNTED, Alert, AlertList, AlertPost, AlertQueue
from storage.models.destinations import Destination
from storage.models.messages import Due
from storage.session import Session
from storage.subscriptions import destinations

log = logging.getLogger(__name__)

MAX_REJECTIONS = 4  # in a row, after which the place is taken to refuse every alert's link


class Alerter(PostKind[AlertPost]):
    """It plans with no lock held, so each transaction is small however many alerts wait."""

    post_type = AlertPost

    def __init__(self, db: Database, sender: Sender) -> None:
        super().__init__(db, sender)
        # how many plain forms Discord has rejected since alerts were last sent
        self._rejections = 0
        self._has_settled = False  # whether there may be settled alerts to delete

    @staticmethod
    async def due_times(db: Session) -> list[Due]:
        return await alerts.due_times(db)

    @staticmethod
    async def waiting_counts(db: Session) -> dict[int, int]:
        return await alerts.waiting_counts(db)

    async def freeze_next(self, destination: Destination) -> bool:
        while self._has_settled:
            async with self._db.transaction() as tx:
                self._has_settled = await alerts.remove_settled(tx, destination.id)
        queue = await alerts.queue(self._db.read, destination.id)
        if not queue:
            return False
        restore = await restores.unread(self._db.read, destination.id)
        if restore and restore.may_find_again(clock.now()):
            async with self._db.transaction() as tx:
                all_due = AlertList((), queue.due)
                await alerts.set_aside(tx, destination.id, all_due, restore.unknown_since)
            return True
        untold = await self._untold(destination, queue)
        if untold and self._rejections:
            await self._freeze(destination, alerting.brief_post(untold, queue))
        elif untold:
            post = await asyncio.to_thread(alerting.next_post, untold, queue, self._sender.fits)
            await self._freeze(destination, post)
        else:
            async with self._db.transaction() as tx:
                await self._settle(tx, destination, AlertList((), queue.due))
        return True

    async def refreshed(
        self, tx: Session, destination: Destination, post: AlertPost
    ) -> AlertPost | None:
        planned = {alert.id: alert.cited for alert in post.alerts.named}
        return post if await alerts.cited_papers(tx, planned) == planned else None

    async def settle(
        self, tx: Session, destination: Destination, post: AlertPost, links: Links
    ) -> None:
        if all(link in links for link in post.links):
            await self._settle(tx, destination, post.alerts)
            self._rejections = 0
            if post.alerts.older:
                await alerts.note_older_count_sent(tx, destination.id, post.alerts.older_url)

    async def requeue(self, tx: Session, destination: Destination, post: AlertPost) -> None:
        """Alerts stay in their queue until they are settled."""

    async def stays_frozen(self, tx: Session, destination: Destination, post: AlertPost) -> bool:
        """Never. Planned anew, all the alerts take two messages at most after a long closure."""
        return False

    async def handle_rejection(
        self,
        tx: Session,
        destination: Destination,
        post: AlertPost,
        error: SendError,
        *,
        others_got_through: bool,
    ) -> bool:
        """Give up as little as possible, since Discord may object to just one link.

        After a rejection, the next message names one alert and counts the rest. If Discord rejects
        that too, the named alert is given up.
        """
        if isinstance(error, UnexplainedError) and not others_got_through:
            return False
        self._rejections += 1
        listed = post.alerts
        if len(listed.named) > 1:
            return True
        counts_others = listed.remainder or listed.older
        if listed.named and counts_others and self._rejections < MAX_REJECTIONS:
            listed = AlertList(listed.named, through=listed.named[0].id)
        await self._settle(tx, destination, listed)
        given_up = post.total if listed.remainder else 1
        log.warning("Citations given up for %s: %d.", destination.place.id, given_up)
        return True

    async def set_aside(
        self, tx: Session, destination: Destination, post: AlertPost, since: datetime
    ) -> None:
        await alerts.set_aside(tx, destination.id, post.alerts, since)

    async def set_aside_since(self, destination: Destination) -> datetime | None:
        return await alerts.set_aside_since(self._db.read, destination.id)

    async def resolve(self, destination: Destination, links: Links) -> None:
        """Keep the history's links, so that `freeze_next` passes over the alerts that they show."""
        of_alerts = {link for link in links if CITES in link or COUNTED in link}
        async with self._db.transaction() as tx:
            await alerts.add_links_found(tx, destination.id, of_alerts)
            await alerts.note_older_counts_found(tx, destination.id, alerting.older_counts(links))
            await alerts.requeue_set_aside(tx, destination.id)

    async def _untold(self, destination: Destination, queue: AlertQueue) -> list[Alert]:
        """The due alerts that no message found in the history has named or counted.

        A citing paper's link changes when it gains a DOI, so it is recognised by any of its marks.
        """
        links = await alerts.links_found(self._db.read, destination.id)
        named = await citing_lists.with_other_marks(self._db.read, alerting.named_marks(links))
        untold = alerting.untold(await self._wanted(destination, queue), named, links)
        older = [alert.id for alert in untold if alert.is_older]
        if not links or not older:
            return untold
        async with self._db.transaction() as tx:
            counted = await alerts.remove_counted(tx, destination.id, older)
        return [alert for alert in untold if alert.id not in counted]

    async def _wanted(self, destination: Destination, queue: AlertQueue) -> list[Alert]:
        wanted = []
        after = queue.settled
        while page := await alerts.between(self._db.read, destination.id, after, queue.due):
            wanted += [alert for alert in page if alert.cited]
            after = page[-1].id
        return wanted

    async def _freeze(self, destination: Destination, post: AlertPost) -> None:
        async with self._db.transaction() as tx:
            if await destinations.get(tx, destination.id):
                await messages.add(tx, destination.id, posting.nonce(destination, post), post)

    async def _settle(self, tx: Session, destination: Destination, listed: AlertList) -> None:
        await alerts.settle(tx, destination.id, listed)
        self._has_settled = True
