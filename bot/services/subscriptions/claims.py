"""Recording what users say about a person, in the places where each user has a say.

A server's channels share one row for a person, and so they share the answers and the names. If a
user has a say in only some of those channels, the row is copied, and that user's channels go on
with the copy.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from more_itertools import map_reduce

from bot.errors import UserError
from bot.rules.names import signatures
from bot.rules.people.authors import also_known, lone_initials
from bot.services.papers import store
from bot.services.viewer import Right, Viewer
from storage.models.destinations import Place
from storage.models.people import MAX_OTHER_NAMES, Person
from storage.models.subscriptions import Subscription
from storage.session import Session
from storage.subscriptions import destinations, people, subscriptions

Answers = Mapping[int, bool | None]  # whether each paper is the person's; None takes an answer back


@dataclass(frozen=True)
class Reach:
    """Where one user's answers count."""

    places: set[Place]
    whole_server: bool  # they also count in channels that follow the person later

    @classmethod
    def of(cls, viewer: Viewer, place: Place, others: set[Place]) -> "Reach":
        return cls(others | {place}, viewer.manages_server or place.owner == viewer.user)

    @classmethod
    def only(cls, place: Place) -> "Reach":
        return cls({place}, whole_server=False)


async def reach_of(db: Session, viewer: Viewer, place: Place, needed: Right) -> Reach:
    """Where the viewer's answers count: in `place`, and wherever else they hold the right.

    The caller has checked `place`. This may ask Discord, so call it outside a transaction.
    """
    others = [destination.place for destination in await destinations.in_use(db, place.owner)]
    return Reach.of(viewer, place, await viewer.allowed(others, needed))


async def reach_over(
    db: Session, viewer: Viewer, subscription: Subscription, needed: Right
) -> Reach:
    """Where the viewer has a say about this person. Raises UserError if they have none here."""
    await require_say(viewer, subscription, needed)
    copies = await _following_copies(db, subscription.place.owner, subscription.author)
    places = {each.place for each in copies if await has_say(viewer, each, needed)}
    return Reach.of(viewer, subscription.place, places)


async def has_say(viewer: Viewer, subscription: Subscription, needed: Right) -> bool:
    """A linked member has a say about their own record, if they can see its place."""
    is_own = subscription.options.member == viewer.user
    return await viewer.right_in(subscription.place) >= (Right.SEE if is_own else needed)


async def require_say(viewer: Viewer, subscription: Subscription, needed: Right) -> None:
    if await has_say(viewer, subscription, needed):
        return
    held = await viewer.right_in(subscription.place)
    refusal = viewer.refusal(subscription.place, held)
    if held is Right.SEE:
        refusal += " If this author is you, ask a manager to link you with /track member."
    raise UserError(refusal)


async def following_anywhere(db: Session, owner: int, name: str) -> list[Subscription]:
    """The owner's subscriptions to this name, and to people who bear it."""
    named = await store.people_named(db, owner, name)
    return await subscriptions.to_people(db, [person.id for person in named]) if named else []


async def record(
    tx: Session,
    owner: int,
    person: Person,
    answers: Answers,
    reach: Reach,
    *,
    overrule: bool,
) -> list[Subscription]:
    """Store the answers, and return the subscriptions for which they count.

    An earlier answer about the same paper is replaced only if `overrule` is set.
    """
    following = await reached(tx, owner, person, reach)
    for inside in _by_copy(following):
        person_id = inside[0].author.id
        known = await people.claims_of(tx, person_id)
        news = {key: theirs for key, theirs in answers.items() if known.get(key) != theirs}
        if not overrule:
            news = {key: theirs for key, theirs in news.items() if key not in known}
        if news:
            await write_answers(tx, await own_person(tx, inside, reach), news)
    return following


async def amend(
    tx: Session, owner: int, person: Person, reach: Reach, amended: Callable[[Person], Person]
) -> None:
    """Change the names or the author id of each copy of the person within the reach."""
    for inside in _by_copy(await reached(tx, owner, person, reach)):
        new = amended(inside[0].author)
        if vars(new) != vars(inside[0].author):
            await write_person(tx, await own_person(tx, inside, reach), new)


async def add_names(
    tx: Session,
    owner: int,
    person: Person,
    reach: Reach,
    other_names: Collection[str],
    author_id: str = "",
) -> None:
    if other_names or author_id:
        await amend(tx, owner, person, reach, lambda each: also_known(each, other_names, author_id))


async def reached(db: Session, owner: int, person: Person, reach: Reach) -> list[Subscription]:
    """The subscriptions to any copy of the person, inside the reach."""
    copies = await _following_copies(db, owner, person)
    return [subscription for subscription in copies if subscription.place in reach.places]


def _by_copy(following: list[Subscription]) -> list[list[Subscription]]:
    return list(map_reduce(following, lambda each: each.author.id).values())


async def _following_copies(db: Session, owner: int, person: Person) -> list[Subscription]:
    following = await following_anywhere(db, owner, person.name)
    return [each for each in following if is_copy(person, each.author)]


def is_copy(person: Person, other: Person) -> bool:
    """Whether two rows stand for one person. "Ada K. Brandt" is not everyone named Ada Brandt."""
    if other.anchor != person.anchor or not signatures.is_same(person.name, other.name):
        return False
    return bool(person.anchor) or lone_initials(person.name) == lone_initials(other.name)


async def own_person(tx: Session, inside: list[Subscription], reach: Reach) -> int:
    """Return a row for their person that only these subscriptions use."""
    own = shared = inside[0].author.id
    # Undoing a choice would bring another subscription back to this row, and so to the change.
    is_kept = await people.is_kept_for_undo(tx, shared)
    if is_kept or len(await subscriptions.to_people(tx, [shared])) > len(inside):
        own = await people.copy(tx, shared)
        for subscription in inside:
            await subscriptions.set_person(tx, subscription.id, own)
        if reach.whole_server:
            await people.make_local(tx, shared)
    if not reach.whole_server:
        await people.make_local(tx, own)
    return own


async def write_person(tx: Session, row: int, person: Person) -> None:
    """Store the person's names and author id in that row."""
    if len(set(person.other_names)) > MAX_OTHER_NAMES:
        raise UserError(
            f"One person can have {MAX_OTHER_NAMES} other names, and this would be more. "
            "/person clear:also removes the ones they have.",
        )
    await people.set_names(tx, row, {name: store.follow_keys(name) for name in person.names})
    await people.set_author_id(tx, row, person.author_id)


async def write_answers(tx: Session, row: int, answers: Answers) -> None:
    for theirs in (False, True):
        keys = [key for key in answers if answers[key] is theirs]
        await people.claim(tx, row, keys, theirs=theirs)
    await people.unclaim(tx, row, [key for key in answers if answers[key] is None])
