"""Following authors, and no longer following them."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.errors import MisspeltError, UserError
from bot.rules import names
from bot.rules.names import signatures
from bot.rules.people.authors import Author, described, lone_initials, offered_label
from bot.rules.people.following import verb
from bot.services.authors.namesakes import Namesakes
from bot.services.authors.resolving import Resolver
from bot.services.subscriptions import claims, removals, subscribing
from bot.services.subscriptions.claims import Reach
from bot.services.subscriptions.erasure import erasing
from bot.services.subscriptions.feedback import named_subscription
from bot.services.subscriptions.journal import Journal
from bot.services.subscriptions.subscribing import SubscribeRequest
from bot.services.viewer import Right, Viewer
from storage.database import Database
from storage.models.destinations import Place
from storage.models.people import Person
from storage.models.subscriptions import Options, Subscription
from storage.session import Session
from storage.subscriptions import destinations, subscriptions

LABELS_IN_A_REFUSAL = 8


@dataclass(frozen=True)
class Tracked:
    subscription: Subscription
    added: bool  # otherwise the name was followed there already
    change: int | None = None  # for Undo, if tracking again has changed the record
    namesakes: tuple[Subscription, ...] = ()  # who bore a new person's name there already
    replaced: str = ""  # the mistyped name that was followed in its place


@dataclass(frozen=True)
class Untracked:
    removed: list[Subscription]
    change: int | None  # for Undo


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
        clear: Collection[str] = (),
        if_new: Options | None = None,
    ) -> Tracked:
        """Follow an author. If they are followed already, only the given options change.

        `clear` names the options to remove. `if_new` replaces `options` for a new subscription.
        """
        await viewer.require(place, Right.CHANGE)
        # Calling a paper theirs brings more posts, as Yes does.
        reach = await claims.reach_of(self._db.read, viewer, place, Right.POST)
        known = await self._namesakes.known_person(author, viewer.within(place.owner))
        request = SubscribeRequest(author, known, options or Options(), clear, if_new)
        async with self._db.transaction() as tx:
            destination = await subscribing.destination_for(tx, place)
            bearers = await subscribing.following_name(tx, place, author.name)
            journal = Journal(tx, place)
            await journal.watch({each.subject for each in bearers})
            subscription_id, added = await subscribing.subscribe(tx, destination, request, reach)
            if not added and len(bearers) == 1:
                await _keep_middle_initials(tx, subscription_id, author.name)
            await subscribing.check_limits(tx, place)
            # Whoever tracks has just seen that the place is open.
            await destinations.clear_failures(tx, destination.id)
            subscription = await subscriptions.one(tx, subscription_id)
            change = None if added else await journal.save()
        self._wake_delivery.set()
        return Tracked(subscription, added, change, tuple(bearers) if added else ())

    async def respell(self, viewer: Viewer, subscription_id: int, name: str) -> Tracked:
        """Follow another name in place of a mistyped one, with its options."""
        mistyped = await named_subscription(self._db.read, viewer, subscription_id)
        place = mistyped.place
        await viewer.require(place, Right.POST)
        reach = await claims.reach_of(self._db.read, viewer, place, Right.POST)
        async with erasing(self._db, removals.of_name(place, mistyped.subject)) as eraser:
            tx = eraser.tx
            mistyped = await named_subscription(tx, viewer, subscription_id)
            if mistyped.author.anchor or mistyped.author.other_names:
                raise UserError(
                    f"The record of {mistyped.subject} has been added to since, so it stays. "
                    "/person with also gives it another name."
                )
            destination = await subscribing.destination_for(tx, place)
            await eraser.unsubscribe([mistyped])
            request = SubscribeRequest(Author.literal(name), None, mistyped.options)
            new_id, added = await subscribing.subscribe(tx, destination, request, reach)
            return Tracked(await subscriptions.one(tx, new_id), added, replaced=mistyped.subject)

    async def untrack(self, viewer: Viewer, place: Place, typed: str) -> Untracked:
        """A bare name removes every person of that name."""
        await viewer.require(place, Right.CHANGE)
        author, known = await self._identify(viewer, place, typed)
        bearers = await _meant(self._db.read, place, author, known)
        all_names = {author.name, *(name for each in bearers for name in each.author.names)}
        gone = [removals.of_name(place, name) for name in all_names]
        async with erasing(self._db, *gone) as eraser:
            removed = await _meant(eraser.tx, place, author, known)
            if not removed:
                raise await _not_followed(eraser.tx, viewer, place, author.name)
            journal = Journal(eraser.tx, place)
            await journal.watch({each.subject for each in removed})
            await journal.unsubscribe(eraser, removed)
            return Untracked(removed, await journal.save())

    async def find(self, viewer: Viewer, place: Place, typed: str) -> Subscription:
        """The one subscription of a place that a user means. Raises UserError otherwise."""
        author, bearers = await self.bearers(viewer, place, typed)
        if not bearers:
            raise await _not_followed(self._db.read, viewer, place, author.name)
        return only_one([each for each in bearers if each.subject == author.name] or bearers)

    async def bearers(
        self, viewer: Viewer, place: Place, typed: str
    ) -> tuple[Author, list[Subscription]]:
        """The typed author, and the place's subscriptions that the text may mean."""
        author, known = await self._identify(viewer, place, typed)
        return author, await _meant(self._db.read, place, author, known)

    async def _identify(
        self, viewer: Viewer, place: Place, typed: str
    ) -> tuple[Author, Person | None]:
        """The typed author, and the chosen person whom that means if it names a paper."""
        followed = await self._followed_as_typed(place, typed)
        author = followed or await self._resolver.read(typed, viewer.user)
        return author, await self._namesakes.known_person(author, viewer.within(place.owner))

    async def _followed_as_typed(self, place: Place, typed: str) -> Author | None:
        """The author, if the place follows exactly this text.

        A name that was followed earlier can thus be removed, even if Byline would refuse it or
        parse it differently today. So can a person who is copied from /tracked.
        """
        if typed.endswith(")"):
            for each in await subscriptions.at_place(self._db.read, place.id):
                if each.person and each.person.anchor and described(each.person) == typed:
                    return Author(each.subject, (each.person.anchor,))
        with suppress(UserError):
            author = Author.literal(typed)
            if await subscribing.following_name(self._db.read, place, author.name):
                return author
        return None


async def _keep_middle_initials(tx: Session, subscription_id: int, typed: str) -> None:
    """Let "Ada K. Brandt" replace "Ada Brandt", in this one place."""
    subscription = await subscriptions.one(tx, subscription_id)
    person = subscription.author
    is_fuller = lone_initials(typed) and not lone_initials(person.name)
    if is_fuller and signatures.is_same(typed, person.name):
        own = await claims.own_person(tx, [subscription], Reach.only(subscription.place))
        await claims.write_person(tx, own, replace(person, name=typed))


async def _meant(
    db: Session, place: Place, author: Author, known: Person | None
) -> list[Subscription]:
    bearers = await subscribing.following_name(db, place, author.name)
    if author.papers:
        return [each for each in bearers if known and each.author.anchor == known.anchor]
    return bearers


def only_one(bearers: list[Subscription]) -> Subscription:
    if len(bearers) > 1:
        labels = [offered_label(each.author) for each in bearers[:LABELS_IN_A_REFUSAL]]
        raise UserError(
            f"Several of that name are {verb(bearers[0].place)}ed. "
            f"Pick one from the autocomplete: {'; '.join(labels)}.",
        )
    return bearers[0]


async def _not_followed(db: Session, viewer: Viewer, place: Place, name: str) -> UserError:
    following = await subscriptions.at_place(db, place.id)
    others = [other for each in following if each.person for other in each.person.names]
    near = names.suggest(name, others, 1)
    advice = f"Did you mean {near[0]}?" if near else "/tracked shows who is, and where."
    return MisspeltError(f"{name} is not {viewer.followed_in(place.id)}. {advice}", name, near)
