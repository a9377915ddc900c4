"""Posts of picks, as the worker sees them. `picks/picker.py` writes them."""

from dataclasses import replace

from bot.rules.papers import withdrawals
from bot.services.delivery.prepared import PreparedKind
from bot.services.delivery.sender import Links
from storage.delivery import outbox, prepared
from storage.models.destinations import Destination, PicksMode
from storage.models.picks import PickedPaper, PicksPost, pick_url
from storage.papers import papers
from storage.picks import reasons
from storage.session import Session
from storage.subscriptions import subscriptions


class PickPosts(PreparedKind[PicksPost]):
    post_type = PicksPost

    async def updated(
        self, tx: Session, destination: Destination, post: PicksPost
    ) -> PicksPost | None:
        if destination.preferences.picks is PicksMode.OFF:
            return None
        sent = await prepared.sent(tx, destination.id, post.mark)
        # That day's picks may be there already, such as from the original of a restored backup.
        if any(at >= post.due for at in sent.values()):
            return None
        unsent = [pick for pick in post.picks if pick_url(pick.paper.key) not in sent]
        picks = [pick for pick in unsent if await _still_holds(tx, destination, pick)]
        return replace(post, picks=tuple(picks)) if picks else None

    async def settle(
        self, tx: Session, destination: Destination, post: PicksPost, links: Links
    ) -> None:
        await super().settle(tx, destination, post, links)
        await reasons.add(tx, destination.id, post.picks)


async def _still_holds(db: Session, destination: Destination, pick: PickedPaper) -> bool:
    """False if it has been announced or withdrawn since, or its person is no longer followed."""
    key = pick.paper.key
    subscription = pick.reason.subscription
    if subscription and not await subscriptions.get(db, [subscription]):
        return False
    if await outbox.events_of(db, destination.id, key):
        return False
    stored = await papers.get(db, [key])
    return not withdrawals.is_withdrawn(stored.get(key, pick.paper))
