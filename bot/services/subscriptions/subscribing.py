"""Adding subscriptions in a caller's transaction, for commands and imports."""

from dataclasses import dataclass, replace

from bot.errors import UserError
from bot.rules.people.authors import Author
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
    options: Options | None  # None leaves those of an existing subscription
    if_new: Options | None = None  # for a new subscription, if `options` is None
    # An older file lacks some columns, so a file never clears a member, max_authors or citations.
    from_file: bool = False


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
    removals.check(request.author.name, removals.of_name(destination.place, request.author.name))
    if request.options and request.options.member and removals.has_happened(request.options.member):
        # The member has run /forget since the command began.
        request = replace(request, options=replace(request.options, member=None))
    owner = destination.place.owner
    following = await following_name(tx, destination.place, request.author.name)
    by_name = next((s for s in following if s.author.anchor is None), None)
    answers = dict.fromkeys(request.author.not_papers, False)
    answers |= dict.fromkeys(request.author.papers, True)
    if following and not request.author.papers:
        if len(following) > 1 and request.options and request.options.member:
            raise UserError(
                "Several of that name are followed there. Give a paper of the one you mean.",
            )
        await _set_options(tx, following, request.options, carry_over=request.from_file)
        if by_name and answers:
            await claims.record(tx, owner, by_name.author, answers, reach, overrule=False)
        return following[0].id, False

    if request.known and request.known.local and request.known not in [s.author for s in following]:
        # That person was identified by answers which count only in other channels.
        request = replace(request, known=None)
    existing = next((s for s in following if _is_meant(s.author, request)), None)
    person = existing.author if existing else await _person_for(tx, owner, request)
    if by_name and not existing:
        answers |= (await people.claims(tx, [by_name.author.id]))[by_name.author.id]
        await subscriptions.narrow(tx, by_name.id, person.id)
        existing = by_name
    if existing:
        subscription_id = existing.id
        # On a shared name, `member` and `citations` do nothing until a person is chosen. So the
        # choice must keep them.
        carry_over = request.from_file or existing is by_name
        await _set_options(tx, [existing], request.options, carry_over=carry_over)
    else:
        options = request.options or request.if_new or Options()
        subscription_id = await subscriptions.add_person(
            tx,
            destination.id,
            person.id,
            options,
            clock.now(),
        )

    if answers:
        await claims.record(tx, owner, person, answers, reach, overrule=False)
    if person.anchor and person.anchor == request.author.anchor:
        await claims.record(tx, owner, person, {person.anchor: True}, reach, overrule=True)
    return subscription_id, existing is None


def _carried_over(given: Options, former: Options) -> Options:
    """The given options, with the former value of each that they leave unset.

    The category and the ping are the exceptions: they are always replaced.
    """
    kept = replace(former, category=given.category, ping=given.ping)
    return replace(kept, **{name: value for name, value in vars(given).items() if value})


def _is_meant(person: Person, request: SubscribeRequest) -> bool:
    if request.known and person.anchor == request.known.anchor:
        return True
    return person.anchor == request.author.anchor


async def _person_for(tx: Session, owner: int, request: SubscribeRequest) -> Person:
    """The server's own row for the author, with its answers, or else a new one."""
    author = request.author
    for person in await store.people_named(tx, owner, author.name):
        if _is_meant(person, request) and not person.local:
            return person
    return await people.add(tx, owner, author.name, author.anchor, store.follow_keys(author.name))


async def _set_options(
    tx: Session,
    following: list[Subscription],
    given: Options | None,
    *,
    carry_over: bool,
) -> None:
    if not given:
        return
    for subscription in following:
        options = _carried_over(given, subscription.options) if carry_over else given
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
    who = "user" if place.kind is PlaceKind.DM else "server"
    limit = MAX_PER_USER if place.kind is PlaceKind.DM else MAX_PER_SERVER
    if count > limit:
        raise UserError(
            f"One {who} can follow {limit:,} authors and topics, and this would be more. "
            "Remove some.",
        )
    if await subscriptions.count_topics(db, place.id) + more_topics > MAX_TOPICS:
        raise UserError(
            f"One place can follow {MAX_TOPICS} topics, and this would be more. Remove some.",
        )


async def following_name(db: Session, place: Place, name: str) -> list[Subscription]:
    """The place's subscriptions to this name, and to people who bear it."""
    named = await store.people_named(db, place.owner, name)
    if not named:
        return []
    following = await subscriptions.to_people(db, [person.id for person in named])
    return [subscription for subscription in following if subscription.place.id == place.id]
