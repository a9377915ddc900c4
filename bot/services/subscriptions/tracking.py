"""Following authors, and no longer following them."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from bot.errors import UserError
from bot.rules import names
from bot.rules.people.authors import Author
from bot.services.authors.namesakes import Namesakes
from bot.services.authors.resolving import Resolver
from bot.services.subscriptions import claims, removals, subscribing
from bot.services.subscriptions.erasure import erasing
from bot.services.subscriptions.subscribing import SubscribeRequest
from bot.services.viewer import Right, Viewer
from storage.database import Database
from storage.models.destinations import Place
from storage.models.subscriptions import Options, Subscription
from storage.subscriptions import destinations, subscriptions


@dataclass(frozen=True)
class Tracked:
    subscription: Subscription
    added: bool  # otherwise the name was followed there already


class Tracking:
    def __init__(
        self, db: Database, resolver: Resolver, namesakes: Namesakes, wake_delivery: asyncio.Event
    ) -> None:
        self._db = db
        self._resolver = resolver
        self._namesakes = namesakes
        self._wake_delivery = wake_delivery

    async def track(
        self,
        viewer: Viewer,
        place: Place,
        author: Author,
        options: Options | None = None,
        *,
        if_new: Options | None = None,
    ) -> Tracked:
        """Follow an author. If they are followed already, any `options` replace the old ones.

        `if_new` are the options of a new subscription, for when no `options` are given.
        """
        await viewer.require(place, Right.CHANGE)
        # Calling a paper theirs brings more posts, as Yes does.
        reach = await claims.reach_of(self._db.read, viewer, place, Right.POST)
        known = await self._namesakes.known_person(author, viewer.within(place.owner))
        request = SubscribeRequest(author, known, options, if_new)
        async with self._db.transaction() as tx:
            destination = await subscribing.destination_for(tx, place)
            subscription_id, added = await subscribing.subscribe(tx, destination, request, reach)
            await subscribing.check_limits(tx, place)
            # Whoever tracks has just seen that the place is open.
            await destinations.clear_failures(tx, destination.id)
            subscription = (await subscriptions.get(tx, [subscription_id]))[subscription_id]
        self._wake_delivery.set()
        return Tracked(subscription, added)

    async def untrack(self, viewer: Viewer, place: Place, typed: str) -> list[Subscription]:
        """Return what was removed. A bare name removes every person of that name."""
        await viewer.require(place, Right.CHANGE)
        followed = await self._followed_as_typed(place, typed)
        author = followed or await self._resolver.read(typed, viewer.user)
        known = await self._namesakes.known_person(author, viewer.within(place.owner))
        async with erasing(self._db, removals.of_name(place, author.name)) as eraser:
            tx = eraser.tx
            removed = await subscribing.following_name(tx, place, author.name)
            if author.papers:
                removed = [s for s in removed if known and s.author.anchor == known.anchor]
            if not removed:
                raise UserError(
                    _not_followed(author.name, await subscriptions.at_place(tx, place.id)),
                )
            await eraser.unsubscribe(removed)
        return removed

    async def _followed_as_typed(self, place: Place, typed: str) -> Author | None:
        """The author, if the place follows exactly this text.

        A name that was followed earlier can thus be removed, even if Byline would refuse it or
        parse it differently today.
        """
        with suppress(UserError):
            author = Author.literal(typed)
            if await subscribing.following_name(self._db.read, place, author.name):
                return author
        return None


def _not_followed(name: str, following: list[Subscription]) -> str:
    others = [subscription.subject for subscription in following if subscription.person]
    guess = "".join(f" Did you mean {other}?" for other in names.suggest(name, others, 1))
    return f"{name} is not followed there.{guess} /tracked shows who is, and where."
