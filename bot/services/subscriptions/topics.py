"""Following a query, or a whole category."""

from contextlib import suppress
from dataclasses import dataclass

from bot.errors import UserError
from bot.rules import words
from bot.services import clock
from bot.services.papers.searching import PaperSearch, TopicRate
from bot.services.subscriptions import removals, subscribing
from bot.services.subscriptions.erasure import erasing
from bot.services.viewer import Viewer
from storage.database import Database
from storage.models.destinations import Destination, Place
from storage.models.subscriptions import Options, Subscription
from storage.session import Session
from storage.subscriptions import subscriptions

MAX_TOPIC_LENGTH = 100


@dataclass(frozen=True)
class FollowedTopic:
    topic: str  # "" for a whole category
    place: Place
    options: Options
    added: bool  # otherwise the place had it in this category, and only its ping was replaced
    rate: TopicRate | None


class Topics:
    def __init__(self, db: Database, search: PaperSearch) -> None:
        self._db = db
        self._search = search

    async def add(self, place: Place, typed: str, options: Options) -> FollowedTopic:
        """Follow a query, or with none the whole category of the options."""
        topic = _checked(typed, options.category)
        expression = words.expression(topic) if topic else ""
        rate = await self._search.rate(expression, options.category)
        async with self._db.transaction() as tx:
            destination = await subscribing.destination_for(tx, place)
            existing = await _meaning(tx, place, expression, options.category)
            for subscription in existing:
                await subscriptions.set_options(tx, subscription.id, options)
            if not existing:
                await _store(tx, destination, topic, expression, options)
            await subscribing.check_limits(tx, place)
        return FollowedTopic(topic, place, options, added=not existing, rate=rate)

    async def remove(
        self, viewer: Viewer, place: Place, typed: str, category: str = ""
    ) -> list[Subscription]:
        """Remove the topic as typed, or else those that mean the same.

        A query without a category is removed in every category.
        """
        topic = _checked(typed, category)
        within = category or None
        expression = topic  # a stored topic can be removed even if it would be refused today
        with suppress(UserError):
            expression = words.expression(topic)
        async with erasing(self._db, removals.of_topic(place, expression, within)) as eraser:
            removed = await _worded(eraser.tx, place, topic, within)
            if not removed and topic:
                removed = await _meaning(eraser.tx, place, words.expression(topic), within)
            if not removed:
                raise UserError(
                    f"That topic is not {viewer.followed_in(place.id)}. /tracked shows which are."
                )
            await eraser.unsubscribe(removed)
        return removed

    async def categories(self, viewer: Viewer, place: Place, typed: str) -> list[str]:
        """The categories of a place's topics with this query, for autocomplete."""
        if not await viewer.may_see(place):
            return []
        topics = await _worded(self._db.read, place, " ".join(typed.split()), None)
        # A channel option that is still being typed can be any id, of another server or of a user.
        own = [topic for topic in topics if topic.place.owner == place.owner]
        return sorted(topic.options.category for topic in own if topic.options.category)


async def subscribe(tx: Session, destination: Destination, typed: str, options: Options) -> bool:
    """Follow an imported topic. Return False if the destination has it in this category.

    Only the same text counts as the same topic here, so that an export comes back whole.
    """
    topic = _checked(typed, options.category)
    expression = words.expression(topic) if topic else ""
    if await _worded(tx, destination.place, topic, options.category):
        return False
    await _store(tx, destination, topic, expression, options)
    return True


async def _store(
    tx: Session,
    destination: Destination,
    topic: str,
    expression: str,
    options: Options,
) -> None:
    for category in (options.category, None):
        removals.check("That topic", removals.of_topic(destination.place, expression, category))
    await subscriptions.add_topic(tx, destination.id, topic, expression, options, clock.now())


def _checked(typed: str, category: str) -> str:
    """The topic with single spaces."""
    topic = " ".join(typed.split())
    if not topic and not category:
        raise UserError("A topic needs a query, a category or both.")
    if len(topic) > MAX_TOPIC_LENGTH:
        raise UserError(f"That topic is too long: the limit is {MAX_TOPIC_LENGTH} characters.")
    return topic


async def _worded(
    db: Session,
    place: Place,
    topic: str,
    category: str | None,
) -> list[Subscription]:
    """The place's topics with exactly this text. A category of None is any."""
    return _in_category(await subscriptions.to_topic(db, place.id, topic), category)


async def _meaning(
    db: Session,
    place: Place,
    expression: str,
    category: str | None,
) -> list[Subscription]:
    """The place's topics with this FTS5 query. A category of None is any."""
    return _in_category(await subscriptions.to_expression(db, place.id, expression), category)


def _in_category(topics: list[Subscription], category: str | None) -> list[Subscription]:
    return [topic for topic in topics if category in (None, topic.options.category)]
