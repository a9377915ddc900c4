"""Following words."""

from dataclasses import dataclass

from bot.errors import UserError
from bot.rules import words
from bot.services import clock
from bot.services.papers.lookup import Lookup, Rate
from bot.services.subscriptions import subscribing
from storage import destinations, subscriptions
from storage.database import Database
from storage.models.destinations import Destination, Place
from storage.models.subscriptions import Options, Subscription
from storage.session import Session

MAX_TOPIC_LENGTH = 100


@dataclass(frozen=True)
class FollowedTopic:
    added: bool  # otherwise the place had it in this category, and only its ping was replaced
    rate: Rate | None


class Topics:
    def __init__(self, db: Database, lookup: Lookup) -> None:
        self._db = db
        self._lookup = lookup

    async def add(self, place: Place, topic: str, options: Options) -> FollowedTopic:
        async with self._db.transaction() as tx:
            destination = await destinations.ensure(tx, place)
            added = await subscribe(tx, destination, topic, options)
            if not added:
                for subscription in await _following(tx, place, topic):
                    if subscription.options.category == options.category:
                        await subscriptions.set_options(tx, subscription.id, options)
            await subscribing.check_limits(tx, place)
        return FollowedTopic(added, await self._lookup.rate(topic, options.category))

    async def remove(self, place: Place, topic: str) -> list[Subscription]:
        async with self._db.transaction() as tx:
            removed = await _following(tx, place, topic)
            if not removed:
                raise UserError("That topic is not followed there. /tracked shows which are, and where.")
            await subscribing.unsubscribe(tx, removed)
        return removed


async def subscribe(tx: Session, destination: Destination, typed: str, options: Options) -> bool:
    """Return False if the destination already has this topic in this category."""
    topic = " ".join(typed.split())
    if len(topic) > MAX_TOPIC_LENGTH:
        raise UserError(f"That topic is too long: the limit is {MAX_TOPIC_LENGTH} characters.")
    expression = words.expression(topic)
    return await subscriptions.add_topic(tx, destination.id, topic, expression, options, clock.now())


async def _following(db: Session, place: Place, topic: str) -> list[Subscription]:
    """The place's topics that mean the same as this one, in any category."""
    expression = words.expression(topic)
    following = await subscriptions.at_place(db, place.id)
    return [s for s in following if not s.person and words.expression(s.subject) == expression]
