"""Whether this database is a restored backup, whose original may have gone on to post."""

from dataclasses import dataclass
from datetime import datetime

from storage.session import Session, moment
from storage.state import Slot


@dataclass(frozen=True)
class Restore:
    copied_at: datetime
    caught_up_at: datetime | None  # when it had read all that the original can have; None: not yet


_COPIED_AT = Slot("copied_at", float)  # `schema.copy` writes it into a backup
_CAUGHT_UP = Slot("restore", Restore)


async def latest(db: Session) -> Restore | None:
    if copied_at := await _COPIED_AT.get(db):
        return Restore(moment(copied_at), None)
    return await _CAUGHT_UP.get(db)


async def note_caught_up(tx: Session, now: datetime) -> None:
    if copied_at := await _COPIED_AT.get(tx):
        await _CAUGHT_UP.set(tx, Restore(moment(copied_at), now))
        await _COPIED_AT.clear(tx)
