"""Making one person of two that a place follows."""

from bot.rules.people.authors import Author, also_known
from bot.services.subscriptions import claims, subscribing
from bot.services.subscriptions.claims import Reach
from bot.services.subscriptions.erasure import Eraser
from bot.services.subscriptions.journal import Journal
from bot.services.subscriptions.subscribing import SubscribeRequest
from storage.models.subscriptions import Options, Subscription
from storage.session import Session
from storage.subscriptions import changes, people, subscriptions


async def join(
    eraser: Eraser,
    journal: Journal,
    kept: Subscription,
    other: Subscription,
    reach: Reach,
    other_reach: Reach,
) -> None:
    """Give `kept` the names and answers of `other`, and remove that wherever both are followed.

    Each reach is where the user has a say about that one of the two.
    """
    tx = eraser.tx
    owner = kept.place.owner
    reached = {each.place: each for each in await claims.reached(tx, owner, kept.author, reach)}
    twins = await claims.reached(tx, owner, other.author, other_reach)
    if other.author.anchor and not kept.author.anchor:
        # Otherwise the chosen person's namesakes would be followed too.
        request = SubscribeRequest(Author(kept.subject, (other.author.anchor,)), None, Options())
        for subscription in reached.values():
            await subscribing.narrow(tx, subscription, request, reach)
    await _inherit(tx, kept.id, other, reach)
    for twin in twins:
        if heir := reached.get(twin.place):
            await _inherit(tx, heir.id, twin, Reach.only(twin.place))
            await subscriptions.set_options(tx, heir.id, _joined(heir.options, twin.options))
            await changes.hand_over_matches(tx, twin.id, heir.id)
            await journal.unsubscribe(eraser, [twin])


async def _inherit(tx: Session, heir: int, other: Subscription, reach: Reach) -> None:
    """If the two disagree about a paper, the heir's answer stays, except on the other's anchor."""
    owner = other.place.owner
    person = (await subscriptions.get(tx, [heir]))[heir].author
    giver = other.author
    answers = (await people.claims(tx, [giver.id]))[giver.id]
    await claims.record(tx, owner, person, answers, reach, overrule=False)
    if giver.anchor and answers.get(giver.anchor):
        await claims.record(tx, owner, person, {giver.anchor: True}, reach, overrule=True)
    await claims.amend(
        tx,
        owner,
        person,
        reach,
        lambda each: also_known(each, giver.names, each.author_id or giver.author_id),
    )


def _joined(kept: Options, other: Options) -> Options:
    """The kept options, with those of the other that add something. A filter would take away."""
    return Options(ping=other.ping, member=other.member, citations=other.citations).updated(kept)
