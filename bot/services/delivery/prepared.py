"""The queue of any kind of post that is written ahead and sent whole."""

import logging
from dataclasses import replace
from datetime import datetime
from typing import TypeVar

from bot.rules.delivery import posting
from bot.services import clock
from bot.services.delivery.kind import PostKind
from bot.services.delivery.sender import Links, SendError
from storage.delivery import messages, prepared, restores
from storage.models.destinations import Destination
from storage.models.messages import Due, PreparedPost
from storage.session import Session
from storage.subscriptions import destinations

log = logging.getLogger(__name__)

P = TypeVar("P", bound=PreparedPost)


class PreparedKind(PostKind[P]):
    """Sends each post that `prepared.add` has queued once, between its `due` and `expires`.

    A subclass names its `post_type`. If what a post says can stop being true while it waits, the
    subclass also overrides `updated`.
    """

    async def updated(self, tx: Session, destination: Destination, post: P) -> P | None:
        """The post as it is to be sent now, or None to drop it."""
        return post

    @classmethod
    async def due_times(cls, db: Session) -> list[Due]:
        return await prepared.due_times(db, cls.post_type.mark)

    @classmethod
    async def waiting_counts(cls, db: Session) -> dict[int, int]:
        return await prepared.waiting_counts(db, cls.post_type.mark, clock.now())

    async def freeze_next(self, destination: Destination) -> bool:
        now = clock.now()
        first = await prepared.next_due(self._db.read, destination.id, self.post_type.mark, now)
        if not first:
            return False
        async with self._db.transaction() as tx:
            taken = await prepared.take(tx, first)
            if not isinstance(taken, self.post_type):
                return True
            if not (post := await self.refreshed(tx, destination, taken)):
                return True
            if await prepared.is_maybe_sent(tx, destination.id, post):
                return True
            post = replace(post, members=())
            restore = await restores.unread(tx, destination.id)
            if restore and restore.may_find_again(now):
                await self.set_aside(tx, destination, post, restore.unknown_since)
            else:
                await messages.add(tx, destination.id, posting.nonce(destination, post), post)
        return True

    async def refreshed(self, tx: Session, destination: Destination, post: P) -> P | None:
        current = await destinations.get(tx, destination.id)
        if not current or post.expires <= clock.now():
            return None
        updated = await self.updated(tx, current, post)
        sent = await prepared.sent(tx, destination.id, post.mark)
        return updated if updated and sent.keys().isdisjoint(updated.links) else None

    async def settle(self, tx: Session, destination: Destination, post: P, links: Links) -> None:
        arrived = {link: clock.now() for link in post.links if link in links}
        await prepared.record_sent(tx, destination.id, arrived)

    async def requeue(self, tx: Session, destination: Destination, post: P) -> None:
        await prepared.add(tx, destination.id, post)

    async def stays_frozen(self, tx: Session, destination: Destination, post: P) -> bool:
        """Never, so that announcements go first when the destination opens again."""
        return False

    async def handle_rejection(
        self,
        tx: Session,
        destination: Destination,
        post: P,
        error: SendError,
        *,
        others_got_through: bool,
    ) -> bool:
        """Give the post up. Pausing the destination for it would delay announcements."""
        log.warning("A post (%s) is given up for %s.", post.mark, destination.place.id)
        return True

    async def set_aside(
        self, tx: Session, destination: Destination, post: P, since: datetime
    ) -> None:
        await prepared.add(tx, destination.id, post, maybe_sent_since=since)

    async def set_aside_since(self, destination: Destination) -> datetime | None:
        return await prepared.maybe_sent_since(self._db.read, destination.id, self.post_type.mark)

    async def resolve(self, destination: Destination, links: Links) -> None:
        mark = self.post_type.mark
        arrived = {
            link: posting.posted_at(message) if message else clock.now()
            for link, message in links.items()
            if mark in link
        }
        async with self._db.transaction() as tx:
            await prepared.record_sent(tx, destination.id, arrived)
            await prepared.clear_maybe_sent(tx, destination.id, mark)
