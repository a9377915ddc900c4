"""“Yes” and “Not them”: what users say about a paper overrules Byline's judgement."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace

from bot.rules.identity import ANSWERED
from bot.rules.people import following
from bot.services import clock
from bot.services.subscriptions import claims
from bot.services.subscriptions.removals import RemovedError
from bot.services.viewer import Right, Viewer
from storage.database import Database
from storage.delivery import outbox
from storage.models.matches import Match, Outcome
from storage.models.paper import Paper
from storage.models.subscriptions import Subscription
from storage.papers import papers
from storage.polling import matches
from storage.session import Session
from storage.subscriptions import review, subscriptions

TAKEN_BACK = "an answer about it was taken back"


async def named_subscriptions(
    db: Session,
    viewer: Viewer,
    subscription_ids: Iterable[int],
) -> dict[int, Subscription]:
    """The subscriptions that a button or menu names, if they are the viewer's or their server's.

    Raises RemovedError if none of them exists any more.
    """
    existing = await subscriptions.get(db, subscription_ids)
    owners = (viewer.owner, viewer.user)
    own = {each.id: each for each in existing.values() if each.place.owner in owners}
    if not own:
        raise RemovedError("That author has been removed. /tracked shows who is left.")
    return own


async def named_subscription(db: Session, viewer: Viewer, subscription_id: int) -> Subscription:
    return (await named_subscriptions(db, viewer, [subscription_id]))[subscription_id]


def right_to_answer(theirs: bool | None) -> Right:
    """The right that an answer needs. Yes can post a paper, and so can taking an answer back."""
    return Right.CHANGE if theirs is False else Right.POST


class Feedback:
    def __init__(self, db: Database, wake_delivery: asyncio.Event) -> None:
        self._db = db
        self._wake_delivery = wake_delivery

    async def answer(
        self,
        viewer: Viewer,
        subscription_id: int,
        key: int,
        *,
        theirs: bool | None,
    ) -> Subscription:
        """Say whether a paper is the followed person's, or with None take that back.

        The answer holds in each of the server's channels where the viewer has a say.
        Yes posts a paper that was held back there.
        """
        heirs = await subscriptions.heirs(self._db.read, [subscription_id])
        subscription_id = heirs.get(subscription_id, subscription_id)
        subscription = await named_subscription(self._db.read, viewer, subscription_id)
        reach = await claims.reach_over(
            self._db.read, viewer, subscription, right_to_answer(theirs)
        )
        async with self._db.transaction() as tx:
            person = (await named_subscription(tx, viewer, subscription_id)).author
            is_anchor_restored = theirs is None and key == person.anchor
            answers = {key: True if is_anchor_restored else theirs}
            reached = await claims.record(
                tx,
                subscription.place.owner,
                person,
                answers,
                reach,
                overrule=True,
            )
            for each in reached:
                await _correct_matches(tx, each, key, theirs)
        self._wake_delivery.set()
        return subscription


async def correct_quietly(
    tx: Session, reached: list[Subscription], answers: claims.Answers
) -> None:
    """Bring the outbox in line with answers, but post no paper that Byline had held back."""
    for subscription in reached:
        matched = await matches.of_subscription(tx, subscription.id, list(answers))
        for key in sorted({match.paper for match in matched}):
            theirs = answers[key]
            if theirs and not await outbox.events_of(tx, subscription.destination, key):
                theirs = None
            await _correct_matches(tx, subscription, key, theirs)


async def _correct_matches(
    tx: Session, subscription: Subscription, key: int, theirs: bool | None
) -> None:
    """Bring the outbox in line with an answer."""
    paper = (await papers.get(tx, [key])).get(key)
    if not paper:
        return
    own = await matches.of_subscription(tx, subscription.id, [key])
    if theirs is None:
        corrected = await _restored(tx, subscription, paper, own)
    else:
        corrected = await _overruled(tx, subscription, paper, own, theirs)
    await matches.add(tx, corrected, clock.now())
    await outbox.withdraw_unwanted(tx, subscription.destination, paper=key)


async def _overruled(
    tx: Session,
    subscription: Subscription,
    paper: Paper,
    own: list[Match],
    theirs: bool,
) -> list[Match]:
    for match in own:
        if match.reason != ANSWERED:
            await review.keep_verdict(tx, match)
    outcome = Outcome.NOT
    if theirs:
        outcome = following.unless_filtered(Outcome.THEIRS, subscription.options, paper)
    return [replace(match, outcome=outcome, reason=ANSWERED) for match in own]


async def _restored(
    tx: Session,
    subscription: Subscription,
    paper: Paper,
    own: list[Match],
) -> list[Match]:
    """The matches as Byline had judged them before the answer.

    If the answer came before Byline had judged the paper, they become doubtful.
    """
    kept = await review.take_verdict(tx, subscription.id, paper.key)
    doubtful = following.unless_filtered(Outcome.UNSURE, subscription.options, paper)
    outcome, reason = kept or (doubtful, TAKEN_BACK)
    answered = [match for match in own if match.reason == ANSWERED]
    return [replace(match, outcome=outcome, reason=reason) for match in answered]
