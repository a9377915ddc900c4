"""Posts about papers, as the worker sees them."""

from dataclasses import replace
from datetime import datetime

from more_itertools import chunked

from bot.rules.delivery import ranking
from bot.rules.delivery.posting import MAX_LIST_LENGTH
from bot.rules.people import following
from bot.rules.polling import audience
from bot.services import clock
from bot.services.delivery import composer
from bot.services.delivery.composer import Composer
from bot.services.delivery.kind import PostKind
from bot.services.delivery.refusals import Refusals
from bot.services.delivery.sender import Links, Sender, SendError, UnexplainedError
from storage.database import Database
from storage.delivery import crossposts, outbox, redraws
from storage.models.destinations import Destination
from storage.models.matches import Kind
from storage.models.messages import Due
from storage.models.posts import PaperPost, read_event_url
from storage.session import Session
from storage.subscriptions import subscriptions


class Announcements(PostKind[PaperPost]):
    post_type = PaperPost

    def __init__(self, db: Database, sender: Sender) -> None:
        super().__init__(db, sender)
        self._refusals = Refusals()
        self._composer = Composer(db, sender, self._refusals)

    @staticmethod
    async def due_times(db: Session) -> list[Due]:
        return await outbox.due_times(db, await composer.gathered_until(db))

    @staticmethod
    async def waiting_counts(db: Session) -> dict[int, int]:
        return await outbox.waiting_counts(db)

    async def freeze_next(self, destination: Destination) -> bool:
        digest_due = destination.digest_due
        if digest_due and digest_due > clock.now() and not destination.series:
            return False
        return await self._composer.freeze_next(destination)

    async def refreshed(
        self, tx: Session, destination: Destination, post: PaperPost
    ) -> PaperPost | None:
        if not await composer.has_same_causes(tx, post):
            return None
        return replace(post, members=await _members(tx, post))

    async def settle(
        self, tx: Session, destination: Destination, post: PaperPost, links: Links
    ) -> None:
        """Mark as sent the papers whose links have arrived.

        After a restore some may be missing, because the original database may have divided the same
        papers among its messages differently.
        """
        arrived = {each.event: links[each.url] for each in post.notices if each.url in links}
        is_outdated = not await composer.has_same_causes(tx, post)
        await outbox.mark_sent(tx, arrived, clock.now())
        if is_outdated:
            await redraws.add_answered(tx, arrived)
        self._refusals.note_success()

    async def requeue(self, tx: Session, destination: Destination, post: PaperPost) -> None:
        await outbox.reopen(tx, destination.id, post.style, clock.now(), continued=post.continued)
        self._composer.forget_plan()

    async def stays_frozen(self, tx: Session, destination: Destination, post: PaperPost) -> bool:
        """Keep the message only if it continues a list, or if many events wait.

        A few events are better batched anew with those that come later. With many, planning again
        would make each retry cost more the longer the place is closed.
        """
        return post.continued or await outbox.has_more_than(tx, destination.id, MAX_LIST_LENGTH)

    async def handle_rejection(
        self,
        tx: Session,
        destination: Destination,
        post: PaperPost,
        error: SendError,
        *,
        others_got_through: bool,
    ) -> bool:
        if not isinstance(error, UnexplainedError) or self._refusals.blames_paper(post):
            await outbox.mark_rejected(tx, post.events, clock.now())
            return True
        await self.requeue(tx, destination, post)
        self._refusals.note_refusal(post, error)
        return not self._refusals.blames_channel

    async def set_aside(
        self, tx: Session, destination: Destination, post: PaperPost, since: datetime
    ) -> None:
        await outbox.set_aside(tx, post.events, since)

    async def set_aside_since(self, destination: Destination) -> datetime | None:
        return await outbox.maybe_sent_since(self._db.read, destination.id)

    async def resolve(self, destination: Destination, links: Links) -> None:
        """Every post in the history becomes a sent event, so that nothing can repeat it later."""
        posted = {key: links[link] for link in links if (key := read_event_url(link))}
        additions = {key.paper: posted[key] for key in posted if key.kind is Kind.ADDED}
        for papers in chunked(additions, outbox.PAGE):
            # A cross-list may have been queued before it was known that the paper had come already.
            async with self._db.transaction() as tx:
                await outbox.set_announcements_aside(tx, destination.id, papers, clock.now())
        while events := await outbox.maybe_sent(self._db.read, destination.id):
            arrived = {}
            for event in events:
                if event.key in posted:
                    arrived[event.id] = posted[event.key]
                # A restored backup sees only a paper's latest version. What its original posted
                # for an added author may then look like a new paper, or like a later addition.
                elif event.kind in audience.INTRODUCTIONS and event.paper in additions:
                    arrived[event.id] = additions[event.paper]
            async with self._db.transaction() as tx:
                await outbox.mark_sent(tx, arrived, clock.now())
                await redraws.add_answered(tx, arrived)
                await crossposts.add(tx, destination.id, arrived.values())
                await outbox.clear_maybe_sent(tx, [event.id for event in events])
        for some in chunked(posted.items(), outbox.PAGE):
            async with self._db.transaction() as tx:
                await outbox.record_sent(tx, destination.id, dict(some), clock.now())


async def _members(db: Session, post: PaperPost) -> tuple[int, ...]:
    """The users to congratulate."""
    congratulated = ranking.congratulated(post.notices)
    if not congratulated:
        return ()
    members = [
        subscription.options.member
        for subscription in (await subscriptions.get(db, congratulated)).values()
        if subscription.options.member and following.is_one_person(subscription)
    ]
    return tuple(dict.fromkeys(members))
