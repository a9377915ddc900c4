"""Recording users' answers about whose paper is whose, in the places that each user manages.

A server's channels share one row for a person, and so they share the answers. If a user manages
only some of those channels, the row is copied, and that user's channels go on with the copy.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from bot.services.papers import store
from bot.services.viewer import Right, Viewer
from storage.models.destinations import Place
from storage.models.people import Person
from storage.models.subscriptions import Subscription
from storage.session import Session
from storage.subscriptions import destinations, people, subscriptions

Answers = Mapping[int, bool | None]  # whether each paper is the person's; None takes an answer back


@dataclass(frozen=True)
class Reach:
    """Where one user's answers count."""

    places: set[Place]
    whole_server: bool  # they also count in channels that follow the person later


async def reach_of(db: Session, viewer: Viewer, place: Place, needed: Right) -> Reach:
    """Where the viewer's answers count: in `place`, and wherever else they hold the right.

    The caller has checked `place`. This may ask Discord, so call it outside a transaction.
    """
    others = [destination.place for destination in await destinations.in_use(db, place.owner)]
    allowed = await viewer.allowed(others, needed)
    return Reach(allowed | {place}, viewer.manages_server or place.owner == viewer.user)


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
    named = await store.people_named(tx, owner, person.name)
    copies = [other.id for other in named if other.anchor == person.anchor]
    by_person = defaultdict(list)
    for subscription in await subscriptions.to_people(tx, copies):
        by_person[subscription.author.id].append(subscription)

    reached = []
    for person_id, following in by_person.items():
        inside = [subscription for subscription in following if subscription.place in reach.places]
        reached += inside
        known = (await people.claims(tx, [person_id]))[person_id]
        news = {key: theirs for key, theirs in answers.items() if known.get(key) != theirs}
        if not overrule:
            news = {key: theirs for key, theirs in news.items() if key not in known}
        if inside and news:
            # Undo would bring another subscription back to this row, and so to the new answers.
            is_kept = await people.is_kept_for_undo(tx, person_id)
            has_others = is_kept or len(inside) < len(following)
            own = await _detach(tx, person_id, inside, has_others, reach)
            await _write(tx, own, news)
    return reached


async def _detach(
    tx: Session,
    person: int,
    inside: list[Subscription],
    has_others: bool,
    reach: Reach,
) -> int:
    """Return a row for the person that only the subscriptions `inside` the reach use."""
    own = person
    if has_others:
        own = await people.copy(tx, person)
        for subscription in inside:
            await subscriptions.set_person(tx, subscription.id, own)
        if reach.whole_server:
            await people.make_local(tx, person)
    if not reach.whole_server:
        await people.make_local(tx, own)
    return own


async def _write(tx: Session, person: int, answers: Answers) -> None:
    for theirs in (False, True):
        keys = [key for key in answers if answers[key] is theirs]
        await people.claim(tx, person, keys, theirs=theirs)
    await people.unclaim(tx, person, [key for key in answers if answers[key] is None])
