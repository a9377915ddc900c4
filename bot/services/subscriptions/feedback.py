"""“Yes” and “Not them”: what users say about a paper overrules Byline's judgement."""

from dataclasses import dataclass, replace

from bot.errors import UserError
from bot.rules import subjects
from bot.rules.identity import ANSWERED
from bot.services import clock
from storage import matches, outbox, papers, people, subscriptions
from storage.database import Database
from storage.models.matches import Outcome
from storage.models.paper import Paper
from storage.models.subscriptions import Subscription
from storage.session import Session

LOOK_BACK = 200  # withheld matches


@dataclass(frozen=True)
class Withheld:
    subscription: Subscription
    paper: Paper
    reason: str


async def subscription_of(db: Session, subscription: int, owners: set[int]) -> Subscription:
    """The subscription that a button names, if it still exists and belongs to one of these owners."""
    found = (await subscriptions.get(db, [subscription])).get(subscription)
    if not found or found.place.owner not in owners:
        raise UserError("That author is no longer followed here.")
    return found


async def answer(db: Database, subscription: Subscription, key: int, *, theirs: bool) -> None:
    """The answer holds for all channels of the server. A paper that was withheld is posted now."""
    async with db.transaction() as tx:
        person = (await subscription_of(tx, subscription.id, {subscription.place.owner})).person
        assert person, "only authors have buttons"
        await people.claim(tx, person.id, [key], theirs=theirs)
        following = {found.id: found for found in await subscriptions.to_people(tx, [person.id])}
        if not (paper := (await papers.get(tx, [key])).get(key)):
            return
        corrected = []
        for match in await matches.of_papers(tx, [key]):
            if found := following.get(match.subscription):
                wanted = (
                    Outcome.THEIRS if subjects.covers(found.options.category, paper.categories) else Outcome.FILTERED
                )
                corrected.append(replace(match, outcome=wanted if theirs else Outcome.NOT, reason=ANSWERED))
        await matches.add(tx, corrected, clock.now())
        for found in following.values():
            await outbox.withdraw_unwanted(tx, found.destination, clock.now())


async def withheld(db: Session, following: list[Subscription], limit: int) -> list[Withheld]:
    """The latest papers judged someone else's, unless the place got them for a namesake or another reason."""
    by_id = {subscription.id: subscription for subscription in following}
    found = await matches.withheld(db, list(by_id), LOOK_BACK)
    posted = {
        (by_id[match.subscription].destination, match.paper)
        for match in await matches.of_papers(db, {match.paper for match in found})
        if match.subscription in by_id and match.outcome in (Outcome.THEIRS, Outcome.UNSURE)
    }
    found = [match for match in found if (by_id[match.subscription].destination, match.paper) not in posted]
    stored = await papers.get(db, {match.paper for match in found})
    unique = {(by_id[match.subscription].person, match.paper): match for match in found if match.paper in stored}
    return [Withheld(by_id[m.subscription], stored[m.paper], m.reason) for m in unique.values()][:limit]
