"""What each channel or user follows, and how they want it delivered."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from bot.errors import UserError
from bot.rules import digests, names, words
from bot.rules.authors import Author
from bot.services import clock
from bot.services.authors.namesakes import Namesakes
from bot.services.papers import store
from storage import destinations, outbox, people, subscriptions
from storage.database import Database
from storage.models.destinations import Destination, Place, PlaceKind, Preferences
from storage.models.people import Person
from storage.models.subscriptions import Options, Subscription
from storage.session import Session

MAX_PER_SERVER, MAX_PER_USER = 5000, 1000
MAX_TOPICS = 100  # for each place; every topic is one query on every page of the stream
MAX_TOPIC_LENGTH = 100


@dataclass(frozen=True)
class Tracked:
    subscription: Subscription
    added: bool  # otherwise the name was followed there already


class Tracking:
    def __init__(self, db: Database, namesakes: Namesakes, wake_delivery: asyncio.Event) -> None:
        self._db, self._namesakes, self._wake_delivery = db, namesakes, wake_delivery

    async def track(self, place: Place, author: Author, options: Options | None = None) -> Tracked:
        """Follow an author. If they are followed already, `options` replace the old ones unless they are None."""
        known = await self._namesakes.known_person(author, place.owner)
        async with self._db.transaction() as tx:
            destination = await destinations.ensure(tx, place)
            subscription, added = await subscribe(tx, destination, author, known, options)
            await check_limits(tx, place)
            await destinations.clear_failures(tx, destination.id)  # whoever tracks has just seen that it is open
            found = (await subscriptions.get(tx, [subscription]))[subscription]
        self._wake_delivery.set()
        return Tracked(found, added)

    async def untrack(self, place: Place, author: Author) -> list[Subscription]:
        """A bare name removes every person of that name."""
        known = await self._namesakes.known_person(author, place.owner)
        async with self._db.transaction() as tx:
            named = await _named(tx, place, author.name)
            found = [s for s in named if not author.papers or s.person == known]
            if not found:
                others = [s.subject for s in await subscriptions.at_place(tx, place.id) if s.person]
                guess = "".join(f" Did you mean {name}?" for name in names.suggest(author.name, others, 1))
                raise UserError(f"{author.name} is not followed there.{guess} /tracked shows who is, and where.")
            await _remove(tx, found)
        return found

    async def add_topic(self, place: Place, topic: str, options: Options) -> bool:
        """Return False if the place has this topic in this category already. Its ping is then replaced."""
        async with self._db.transaction() as tx:
            if not (added := await subscribe_topic(tx, await destinations.ensure(tx, place), topic, options)):
                for found in await _topics(tx, place, topic):
                    if found.options.category == options.category:
                        await subscriptions.change(tx, found.id, None, options)
            await check_limits(tx, place)
        return added

    async def remove_topic(self, place: Place, topic: str) -> list[Subscription]:
        async with self._db.transaction() as tx:
            if not (found := await _topics(tx, place, topic)):
                raise UserError("That topic is not followed there. /tracked shows which are, and where.")
            await _remove(tx, found)
        return found

    async def configure(self, place: Place, **changes: Any) -> tuple[Preferences, datetime | None]:
        """Change some of a place's `Preferences`. Return them all, and when the next digest is due.

        Waiting posts stay, and go out by the new preferences.
        """
        if not changes:  # looking stores nothing
            found = await destinations.at_place(self._db.read, place.id)
            return (found.preferences, found.digest_due) if found else (Preferences(), None)
        async with self._db.transaction() as tx:
            destination = await destinations.ensure(tx, place)
            old, new = destination.preferences, replace(destination.preferences, **changes)
            same_schedule = replace(new, updates=old.updates) == old
            due = destination.digest_due if same_schedule else digests.next_due(new, clock.now())
            await destinations.configure(tx, destination.id, new, due)
        self._wake_delivery.set()
        return new, due

    async def note_dm(self, user: int, channel: int) -> None:
        async with self._db.transaction() as tx:
            await destinations.set_dm_channel(tx, (await destinations.ensure(tx, Place.dm(user))).id, channel)


async def subscribe(
    tx: Session, destination: Destination, author: Author, known: Person | None, options: Options | None
) -> tuple[int, bool]:
    """Return the subscription's id, and whether it is new. `known` is the chosen person who is this author.

    Choosing a person narrows a subscription by name. Giving the bare name again never widens one.
    """
    place = destination.place
    named = await _named(tx, place, author.name)
    by_name = next((s for s in named if s.person and s.person.anchor is None), None)
    if named and not author.papers:
        for subscription in named:
            assert subscription.person
            await subscriptions.change(tx, subscription.id, subscription.person.id, options or subscription.options)
        if by_name and by_name.person and author.not_papers:
            await _remember(tx, by_name.person, author, None)
        return named[0].id, False
    person = await _person(tx, place.owner, author, known)
    await _remember(tx, person, author, by_name.person if by_name else None)
    if not (existing := next((s for s in named if s.person == person), by_name)):
        return await subscriptions.add_person(tx, destination.id, person.id, options or Options(), clock.now()), True
    await subscriptions.change(tx, existing.id, person.id, options or existing.options)
    await people.remove_unfollowed(tx, place.owner)
    return existing.id, False


async def _person(tx: Session, owner: int, author: Author, known: Person | None) -> Person:
    candidates = await store.people_named(tx, owner, author.name)
    person = next((p for p in candidates if p == known or p.anchor == author.anchor), None)
    return person or await people.add(tx, owner, author.name, author.anchor, store.follow_keys(author.name))


async def _remember(tx: Session, person: Person, author: Author, narrowed: Person | None) -> None:
    """Add the author's papers to what is known of the person. Answers stand, also those given under the bare name."""
    claims = dict.fromkeys(author.not_papers, False) | dict.fromkeys(author.papers, True)
    if not claims:
        return
    for answers in (await people.claims(tx, [found.id for found in (narrowed, person) if found])).values():
        claims |= answers
    if author.anchor and author.anchor == person.anchor:
        claims[author.anchor] = True
    for theirs in (False, True):
        await people.claim(tx, person.id, [key for key in claims if claims[key] is theirs], theirs=theirs)


async def subscribe_topic(tx: Session, destination: Destination, topic: str, options: Options) -> bool:
    if len(topic := " ".join(topic.split())) > MAX_TOPIC_LENGTH:
        raise UserError(f"That topic is too long: the limit is {MAX_TOPIC_LENGTH} characters.")
    return await subscriptions.add_topic(tx, destination.id, topic, words.expression(topic), options, clock.now())


async def check_limits(tx: Session, place: Place) -> None:
    """Call it after adding, in the same transaction, which the error then undoes."""
    limit, who = (MAX_PER_USER, "user") if place.kind is PlaceKind.DM else (MAX_PER_SERVER, "server")
    if await subscriptions.count(tx, place.owner) > limit:
        raise UserError(f"One {who} can follow {limit:,} authors and topics, and this would be more. Remove some.")
    if await subscriptions.count_topics(tx, place.id) > MAX_TOPICS:
        raise UserError(f"One place can follow {MAX_TOPICS} topics, and this would be more. Remove some.")


async def _named(db: Session, place: Place, name: str) -> list[Subscription]:
    found = await store.people_named(db, place.owner, name)
    following = await subscriptions.to_people(db, (person.id for person in found)) if found else []
    return [subscription for subscription in following if subscription.place.id == place.id]


async def _topics(db: Session, place: Place, topic: str) -> list[Subscription]:
    expression, following = words.expression(topic), await subscriptions.at_place(db, place.id)
    return [s for s in following if not s.person and words.expression(s.subject) == expression]


async def _remove(tx: Session, found: Sequence[Subscription]) -> None:
    await subscriptions.remove(tx, (subscription.id for subscription in found))
    await outbox.withdraw_unwanted(tx, found[0].destination, clock.now())
    await people.remove_unfollowed(tx, found[0].place.owner)
