"""Giving a person another name, and making one person of two that a place follows."""

from more_itertools import first, partition

from bot.rules.people.authors import Author, bears
from bot.services.subscriptions import claims, removals, subscribing
from bot.services.subscriptions.claims import Reach
from bot.services.subscriptions.erasure import Eraser
from bot.services.subscriptions.journal import Journal
from bot.services.subscriptions.other_names import OtherName
from bot.services.subscriptions.subscribing import SubscribeRequest
from storage.models.destinations import Place
from storage.models.subscriptions import Options, Subscription
from storage.session import Session
from storage.subscriptions import changes, people, subscriptions


async def add_name(tx: Session, subscription_id: int, also: OtherName, reach: Reach) -> None:
    """Give the person the name and its papers. Earlier answers about those papers stay."""
    subscription = await subscriptions.one(tx, subscription_id)
    place, author = subscription.place, also.author
    removals.check(author.name, removals.of_name(place, author.name))
    person = subscription.author
    if also.anchor and not person.anchor:
        request = SubscribeRequest(Author(person.name, (also.anchor,)), None, Options())
        for each in await claims.reached(tx, place.owner, person, reach):
            await subscribing.narrow(tx, each, request, reach)
        person = (await subscriptions.one(tx, subscription_id)).author
    await claims.add_names(tx, place.owner, person, reach, [author.name], author.author_id)
    theirs = dict.fromkeys(also.papers, True)
    await claims.record(tx, place.owner, person, theirs, reach, overrule=False)


async def same_under(
    db: Session, place: Place, name: str, other_name: str, papers: set[int]
) -> tuple[Subscription, Subscription] | None:
    """The person who has both names, and another subscription to `other_name` that means them.

    Someone who was chosen by none of the person's `papers` may be a namesake. "Everyone of this
    name" is a choice too.
    """
    bearers = [
        each
        for each in await subscribing.following_name(db, place, other_name)
        if each.author.anchor is None or each.author.anchor in papers
    ]
    others, with_both = partition(lambda each: bears(each.author, name), bearers)
    return first(zip(with_both, (each for each in others if not each.everyone), strict=False), None)


async def join(
    eraser: Eraser,
    journal: Journal,
    kept: int,
    other: Subscription,
    reach: Reach,
    other_reach: Reach,
) -> None:
    """Give `kept` the names and answers of `other`, and remove that wherever both are followed.

    Each reach is where the user has a say about that one of the two.
    """
    tx = eraser.tx
    owner = other.place.owner
    person = (await subscriptions.one(tx, kept)).author
    reached = {each.place: each for each in await claims.reached(tx, owner, person, reach)}
    twins = await claims.reached(tx, owner, other.author, other_reach)
    await _inherit(tx, kept, other, reach)
    for twin in twins:
        heir = reached.get(twin.place)
        if heir and heir.id != twin.id:
            await _inherit(tx, heir.id, twin, Reach.only(twin.place))
            await subscriptions.set_options(tx, heir.id, _joined(heir.options, twin.options))
            await changes.hand_over_matches(tx, twin.id, heir.id)
            await journal.unsubscribe(eraser, [twin])
            await subscriptions.set_heir(tx, twin.id, heir.id)


async def _inherit(tx: Session, heir: int, other: Subscription, reach: Reach) -> None:
    """If the two disagree about a paper, the heir's answer stays, except on the other's anchor."""
    owner = other.place.owner
    person = (await subscriptions.one(tx, heir)).author
    giver = other.author
    answers = await people.claims_of(tx, giver.id)
    await claims.record(tx, owner, person, answers, reach, overrule=False)
    if giver.anchor and answers.get(giver.anchor):
        await claims.record(tx, owner, person, {giver.anchor: True}, reach, overrule=True)
    await claims.add_names(
        tx, owner, person, reach, giver.names, person.author_id or giver.author_id
    )


def _joined(kept: Options, other: Options) -> Options:
    """The kept options, with those of the other that add something. A filter would take away."""
    return Options(ping=other.ping, member=other.member, citations=other.citations).updated(kept)
