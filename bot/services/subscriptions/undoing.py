"""Undo: taking back one change to people's records, and nothing that was done since."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.errors import UserError
from bot.rules.people.following import check_tenure, verb
from bot.services import clock
from bot.services.papers import store
from bot.services.subscriptions import claims, feedback, removals, subscribing
from bot.services.subscriptions.claims import Reach
from bot.services.subscriptions.erasure import erasing
from bot.services.viewer import Right, Viewer
from storage.database import Database
from storage.models.changes import Change, Record, Remains, Step
from storage.models.subscriptions import Options, Subscription
from storage.polling import matches
from storage.session import Session
from storage.subscriptions import changes, people, subscriptions

T = TypeVar("T")


@dataclass(frozen=True)
class Undone:
    """The subscriptions of the place where the change was made, as they are now."""

    reverted: list[Subscription]
    restored: list[Subscription]  # these had been removed


class Undoing:
    def __init__(
        self, db: Database, wake_backlog: asyncio.Event, wake_delivery: asyncio.Event
    ) -> None:
        self._db = db
        self._wake_backlog = wake_backlog
        self._wake_delivery = wake_delivery

    async def undo(self, viewer: Viewer, change_id: int) -> Undone:
        """Take a change back, in each place where the viewer could have made it."""
        reach = await self._reach(viewer, await _named_change(self._db.read, viewer, change_id))
        async with erasing(self._db) as eraser:
            tx = eraser.tx
            # It is read again, since /forget may have taken a member out of it.
            change = await _named_change(tx, viewer, change_id)
            steps = [step for step in change.steps if step.place in reach.places]
            kept = [step for step in steps if isinstance(step.after, Record)]
            still_followed = await subscriptions.get(tx, [step.subscription for step in kept])
            if kept and not still_followed:
                raise removals.RemovedError(
                    "That author has been removed. /tracked shows who is left."
                )
            await _revert(tx, kept, reach)
            for step in sorted(steps, key=lambda step: step.subscription):
                if isinstance(step.after, Remains):
                    await _restore(tx, step, step.after, kept)
            await subscribing.check_limits(tx, change.place)
            await eraser.remove_unfollowed(change.place.owner)
            await changes.remove(tx, change_id)
            here = [step.subscription for step in steps if step.place == change.place]
            following = (await subscriptions.get(tx, here)).values()
        self._wake_backlog.set()
        self._wake_delivery.set()
        return Undone(
            reverted=[each for each in following if each.id in still_followed],
            restored=[each for each in following if each.id not in still_followed],
        )

    async def _reach(self, viewer: Viewer, change: Change) -> Reach:
        """Raises UserError unless the viewer may undo the change where it was made."""
        places = await viewer.allowed([step.place for step in change.steps], Right.POST)
        if change.open_to_member:
            touched = [step.subscription for step in change.steps]
            for subscription in (await subscriptions.get(self._db.read, touched)).values():
                if await claims.has_say(viewer, subscription, Right.POST):
                    places.add(subscription.place)
        if change.place not in places:
            await viewer.require(change.place, Right.POST)
        return Reach.of(viewer, change.place, places)


async def _named_change(db: Session, viewer: Viewer, change_id: int) -> Change:
    change = await changes.get(db, change_id)
    if not change or change.place.owner not in (viewer.owner, viewer.user):
        raise UserError("That change is undone already, or Byline no longer keeps it.")
    return change


async def _revert(tx: Session, steps: list[Step], reach: Reach) -> None:
    """Undo the steps of the subscriptions that the change did not remove."""
    records = {
        step.subscription: (step.before, step.after)
        for step in steps
        if isinstance(step.after, Record)
    }
    # Subscriptions that shared a person before the change, and still do, go on sharing one.
    alike = defaultdict(list)
    for now in (await subscriptions.get(tx, records)).values():
        before, after = records[now.id]
        options = _old_options(before, after, now.options)
        check_tenure(options)
        await subscriptions.set_options(tx, now.id, options)
        if before.person.anchor == after.person.anchor:
            alike[before.person.id, now.author.id].append(now)
        elif now.author.anchor == after.person.anchor:
            await _unchoose(tx, now, before, after, reach)
    for following in alike.values():
        await _revert_person(tx, following, *records[following[0].id], reach)


async def _unchoose(
    tx: Session, subscription: Subscription, before: Record, after: Record, reach: Reach
) -> None:
    """Follow the whole name again, and keep what has been said about it since the choice."""
    own = await claims.own_person(tx, [subscription], Reach.only(subscription.place))
    await people.drop_anchor(tx, own)
    if before.person.has_namesakes:
        await people.note_namesakes(tx, [own])
    await subscriptions.forget_choice(tx, subscription.id, everyone=before.everyone)
    following = [await subscriptions.one(tx, subscription.id)]
    await _revert_person(tx, following, before, after, reach)


async def _revert_person(
    tx: Session, following: list[Subscription], before: Record, after: Record, reach: Reach
) -> None:
    """The subscriptions all follow one row of `people`."""
    old, new, now = before.person, after.person, following[0].author
    added = set(new.other_names) - set(old.other_names)
    dropped = [name for name in old.other_names if name not in new.other_names]
    person = replace(
        now,
        name=_reverted(old.name, new.name, now.name),
        other_names=(*(name for name in now.other_names if name not in added), *dropped),
        author_id=_reverted(old.author_id, new.author_id, now.author_id),
    )
    given = await people.claims_of(tx, now.id)
    answers = {
        key: before.answers.get(key)
        for key in before.answers | after.answers
        if given.get(key) == after.answers.get(key)
    }
    if answers or vars(person) != vars(now):
        own = await claims.own_person(tx, following, reach)
        await claims.write_person(tx, own, person)
        await claims.write_answers(tx, own, answers)
        await feedback.correct_quietly(tx, following, answers)


def _old_options(before: Record, after: Record, now: Options) -> Options:
    old, new = vars(before.options), vars(after.options)
    return Options(**{name: _reverted(old[name], new[name], vars(now)[name]) for name in old})


def _reverted(before: T, after: T, now: T) -> T:
    """The value from before the change, unless something else has changed it since."""
    return before if now == after else now


async def _restore(tx: Session, step: Step, remains: Remains, kept: list[Step]) -> None:
    """Bring back a removed subscription. Its place keeps its events, so no post is repeated."""
    person = step.before.person
    removals.check(person.name, step.place.id, removals.of_name(step.place, person.name))
    following = await subscribing.following_name(tx, step.place, person.name)
    if any(_is_in_the_way(each, step) for each in following):
        raise UserError(
            f"{person.name} has been {verb(step.place)}ed again since. "
            "To get the earlier record back, remove the new one and press Undo again.",
        )
    owner = step.place.owner
    former = await _add_person(tx, owner, remains.former) if remains.former else None
    await changes.restore(tx, remains, await _add_person(tx, owner, step.before), former)
    await subscriptions.set_options(tx, step.subscription, step.before.options)
    for taker in kept:
        if taker.place == step.place:
            await changes.take_back_matches(tx, step.subscription, taker.subscription)
    pruned = await changes.drop_pruned_matches(tx, step.subscription)
    waiting = [match for match in remains.waiting if match.paper not in pruned]
    await matches.add(tx, waiting, clock.now())


def _is_in_the_way(other: Subscription, removed: Step) -> bool:
    """Whether a subscription to the same name follows the person of a removed one."""
    if other.id < removed.subscription:  # they were followed side by side before
        return False
    anchors = {other.author.anchor, removed.before.person.anchor}
    return None in anchors or len(anchors) == 1


async def _add_person(tx: Session, owner: int, record: Record) -> int:
    person = record.person
    added = await people.add(tx, owner, person.name, person.anchor, store.follow_keys(person.name))
    await claims.write_person(tx, added.id, person)
    await claims.write_answers(tx, added.id, record.answers)
    if person.local:
        await people.make_local(tx, added.id)
    if person.has_namesakes:
        await people.note_namesakes(tx, [added.id])
    return added.id
