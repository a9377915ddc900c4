"""Adding subscriptions in a caller's transaction, for commands and imports."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from bot.errors import UserError
from bot.rules.names import signatures
from bot.rules.people.authors import Author, lone_initials
from bot.rules.people.following import verb
from bot.services import clock
from bot.services.papers import store
from bot.services.subscriptions import claims, removals
from bot.services.subscriptions.claims import Reach
from storage.models.destinations import Destination, Place, PlaceKind
from storage.models.people import Person
from storage.models.subscriptions import Options, Subscription
from storage.session import Session
from storage.subscriptions import destinations, people, subscriptions

MAX_PER_SERVER = 5000
MAX_PER_USER = 1000
MAX_TOPICS = 100  # for each place; every topic is one query on every page of the stream


@dataclass(frozen=True)
class SubscribeRequest:
    """Whom a place is to follow."""

    author: Author
    known: Person | None  # the same person, if this server or user has chosen them before
    options: Options  # one that is not set keeps the value that an existing subscription has
    clear: Collection[str] = ()  # the options that lose that value instead
    if_new: Options | None = None  # replaces `options` for a new subscription
    # Only a file gives these.
    other_names: tuple[str, ...] = ()
    added_papers: tuple[int, ...] = ()  # theirs, but they choose no person
    everyone: bool = False


async def destination_for(tx: Session, place: Place) -> Destination:
    """The place's destination, which is created unless it was removed during this command."""
    removals.check_place(place)
    return await destinations.ensure(tx, place)


async def subscribe(
    tx: Session,
    destination: Destination,
    request: SubscribeRequest,
    reach: Reach,
) -> tuple[int, bool]:
    """Follow the author. Return the subscription's id, and whether it is new.

    If the place follows the bare name, a request with papers narrows that subscription to their
    author. A request for the bare name never widens a subscription again.
    """
    author = request.author
    place = destination.place
    removals.check(author.name, removals.of_name(place, author.name))
    if request.options.member and removals.has_happened(request.options.member):
        # The member has run /forget since the command began.
        request = replace(request, options=replace(request.options, member=None))
    following = await following_name(tx, place, author.name)
    by_name = next((s for s in following if s.author.anchor is None), None)
    if following and not author.papers:
        if len(following) > 1 and request.options.member:
            raise UserError(
                f"Several of that name are {verb(place)}ed. Give a paper of the one you mean.",
            )
        for subscription in following:
            await _set_options(tx, subscription, request)
        if by_name:
            await _record(tx, by_name.id, place, by_name.author, request, reach)
        return following[0].id, False

    if request.known and request.known.local and request.known not in [s.author for s in following]:
        # That person was identified by answers which count only in other channels.
        request = replace(request, known=None)
    existing = next((s for s in following if _is_meant(s.author, request)), None)
    if existing:
        person = existing.author
    elif by_name:
        existing = by_name
        person = await narrow(tx, by_name, request, reach)
    else:
        person = await _person_for(tx, place.owner, author.name, request)
    if existing:
        subscription_id = existing.id
        await _set_options(tx, existing, request)
    else:
        options = request.if_new or request.options
        now = clock.now()
        subscription_id = await subscriptions.add_person(
            tx, destination.id, person.id, options, now
        )
    await _record(tx, subscription_id, place, person, request, reach)
    return subscription_id, existing is None


async def narrow(
    tx: Session, subscription: Subscription, request: SubscribeRequest, reach: Reach
) -> Person:
    """Follow one person in place of a whole name. What was said about the name holds for them."""
    owner = subscription.place.owner
    unchosen = subscription.author
    name = request.author.name
    if not signatures.is_same(name, unchosen.name) or not lone_initials(name):
        name = unchosen.name
    person = await _person_for(tx, owner, name, request)
    answers = await people.claims_of(tx, unchosen.id)
    await subscriptions.narrow(tx, subscription.id, person.id)
    await claims.record(tx, owner, person, answers, reach, overrule=False)
    await claims.add_names(tx, owner, person, reach, unchosen.other_names, unchosen.author_id)
    return person


async def widen(tx: Session, subscription: Subscription) -> None:
    """Follow the name as before a choice. Other names that were added since then stay."""
    await subscriptions.undo_choice(tx, subscription.id)
    place = subscription.place
    widened = await subscriptions.one(tx, subscription.id)
    other_names = subscription.author.other_names
    await claims.add_names(tx, place.owner, widened.author, Reach.only(place), other_names)


async def _record(
    tx: Session,
    subscription: int,
    place: Place,
    person: Person,
    request: SubscribeRequest,
    reach: Reach,
) -> None:
    """Store what the request says. Earlier answers stay, except one about the anchor."""
    author = request.author
    answers = dict.fromkeys(author.not_papers, False)
    answers |= dict.fromkeys((*author.papers, *request.added_papers), True)
    if answers:
        await claims.record(tx, place.owner, person, answers, reach, overrule=False)
    if person.anchor and person.anchor == author.anchor:
        await claims.record(tx, place.owner, person, {person.anchor: True}, reach, overrule=True)
    await claims.add_names(tx, place.owner, person, reach, request.other_names, author.author_id)
    if request.everyone and not person.anchor:
        await subscriptions.choose_everyone(tx, subscription)


def _is_meant(person: Person, request: SubscribeRequest) -> bool:
    if request.known and person.anchor == request.known.anchor:
        return True
    return person.anchor == request.author.anchor


async def _person_for(tx: Session, owner: int, name: str, request: SubscribeRequest) -> Person:
    """The server's own row for the author, with its answers, or else a new one.

    The name keeps the middle initials that it was given with, whatever other channels follow.
    """
    meant = [
        person
        for person in await store.people_named(tx, owner, name)
        if _is_meant(person, request) and not person.local and signatures.is_same(name, person.name)
    ]
    for person in meant:
        if lone_initials(person.name) == lone_initials(name):
            return person
    if meant and meant[0].anchor:
        renamed = replace(meant[0], id=await people.copy(tx, meant[0].id), name=name)
        await claims.write_person(tx, renamed.id, renamed)
        return renamed
    return await people.add(tx, owner, name, request.author.anchor, store.follow_keys(name))


async def _set_options(tx: Session, subscription: Subscription, request: SubscribeRequest) -> None:
    options = subscription.options.without(request.clear).updated(request.options)
    if options != subscription.options:
        await subscriptions.set_options(tx, subscription.id, options)


async def check_limits(
    db: Session,
    place: Place,
    more_authors: int = 0,
    more_topics: int = 0,
) -> None:
    """Raise UserError if the place follows too much, or would with that many more.

    Call it after adding, in the same transaction, which the error then undoes.
    """
    count = await subscriptions.count(db, place.owner) + more_authors + more_topics
    count += await people.count_other_names(db, place.owner)
    who = "user" if place.kind is PlaceKind.DM else "server"
    limit = MAX_PER_USER if place.kind is PlaceKind.DM else MAX_PER_SERVER
    if count > limit:
        raise UserError(
            f"One {who} can {verb(place)} {limit:,} authors and topics, and this would be more. "
            f"Remove some with /un{verb(place)}.",
        )
    if await subscriptions.count_topics(db, place.id) + more_topics > MAX_TOPICS:
        raise UserError(
            f"One place can {verb(place)} {MAX_TOPICS} topics, and this would be more. "
            "Remove some with /topic remove.",
        )


async def following_name(db: Session, place: Place, name: str) -> list[Subscription]:
    """The place's subscriptions to this name, and to people who bear it."""
    following = await claims.following_anywhere(db, place.owner, name)
    return [subscription for subscription in following if subscription.place.id == place.id]
