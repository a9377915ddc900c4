"""Noting what a transaction does to people's records, so that it can be undone.

The records are read before and after, and the difference is stored. So the code that makes a
change needs no counterpart that takes it back.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.services import clock
from bot.services.subscriptions import claims
from bot.services.subscriptions.erasure import Eraser
from storage.models.changes import Change, Record, Remains, Step
from storage.models.destinations import Place
from storage.models.subscriptions import Options, Subscription
from storage.session import Session
from storage.subscriptions import changes, people, subscriptions


class Journal:
    def __init__(self, tx: Session, place: Place) -> None:
        self._tx = tx
        self._place = place
        self._places: dict[int, Place] = {}  # these three are by subscription
        self._before: dict[int, Record] = {}
        self._removed: dict[int, Remains] = {}

    async def watch(self, names: Iterable[str]) -> None:
        """Read the records of these names in all the owner's places. Call it before any write."""
        for name in names:
            following = await claims.following_anywhere(self._tx, self._place.owner, name)
            self._places |= {each.id: each.place for each in following}
            self._before |= await _records_of(self._tx, following)

    async def unsubscribe(self, eraser: Eraser, removed: Sequence[Subscription]) -> None:
        """Remove watched subscriptions of one place."""
        tx = self._tx
        for subscription in removed:
            former = None
            if person := await people.before_choice(tx, subscription.id):
                former = Record(person, await people.claims_of(tx, person.id), Options())
            rows = await changes.rows_of(tx, subscription.id)
            waiting = await changes.waiting_matches(tx, subscription.id)
            self._removed[subscription.id] = Remains(rows, waiting, former)
        await eraser.unsubscribe(removed)

    async def save(self, *, open_to_member: bool = False) -> int | None:
        """Return the change's id, or None if no record has changed."""
        staying = await subscriptions.get(self._tx, self._before)
        steps = []
        for subscription, after in (await _records_of(self._tx, list(staying.values()))).items():
            before = self._before[subscription]
            if _facts(before) != _facts(after):
                place = self._places[subscription]
                steps.append(Step(subscription, place, _less(before, after), _less(after, before)))
        for subscription, remains in self._removed.items():
            place = self._places[subscription]
            steps.append(Step(subscription, place, self._before[subscription], remains))
        if not steps:
            return None
        return await changes.add(self._tx, Change(self._place, steps, open_to_member), clock.now())


async def _records_of(db: Session, following: Sequence[Subscription]) -> dict[int, Record]:
    answers = await people.claims(db, [each.author.id for each in following])
    return {
        each.id: Record(each.author, answers[each.author.id], each.options, each.everyone)
        for each in following
    }


def _facts(record: Record) -> tuple[object, ...]:
    """All of a record that a user can tell. A copy of a person has the same."""
    person = record.person
    return person.names, person.anchor, person.author_id, record.answers, record.options


def _less(record: Record, other: Record) -> Record:
    """The record without the answers that the other has too."""
    return replace(record, answers=dict(record.answers.items() - other.answers.items()))
