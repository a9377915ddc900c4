"""Whether this database is a restored backup, whose original may have gone on to post."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from storage.session import Session, optional_moment
from storage.state import Slot

# A restored backup finds the citations that its original found within a day. They may then wait a
# week for a digest.
FOUND_AGAIN_WITHIN = timedelta(days=8)


@dataclass(frozen=True)
class Restore:
    copied_at: datetime
    # When the restored database had read all that its original can have read. None: not yet.
    caught_up_at: datetime | None
    # If this backup was made soon after an earlier restore: the date of that one's backup.
    earlier_copied_at: datetime | None = None

    @property
    def unknown_since(self) -> datetime:
        """What was posted from then on may be missing from this database."""
        return self.earlier_copied_at or self.copied_at

    def may_find_again(self, now: datetime) -> bool:
        """Whether the alerts that are due then may still be ones that the original sent."""
        return not self.caught_up_at or now < self.caught_up_at + FOUND_AGAIN_WITHIN


_COPIED_AT = Slot("copied_at", float)  # `schema.copy` writes it into a backup
_CAUGHT_UP = Slot("restore", Restore)


async def latest(db: Session) -> Restore | None:
    earlier = await _CAUGHT_UP.get(db)
    copied_at = optional_moment(await _COPIED_AT.get(db))
    if not copied_at:
        return earlier
    if earlier and earlier.may_find_again(copied_at):
        return Restore(copied_at, None, earlier.unknown_since)
    return Restore(copied_at, None)


async def note_caught_up(tx: Session, now: datetime) -> None:
    restore = await latest(tx)
    if restore and not restore.caught_up_at:
        await _CAUGHT_UP.set(tx, replace(restore, caught_up_at=now))
        await _COPIED_AT.clear(tx)


async def unread(db: Session, destination: int) -> Restore | None:
    """The latest restore, unless the destination's history has been read since."""
    restore = await latest(db)
    is_read = restore and await db.value(
        "SELECT history_read_for = :copied_at FROM destinations WHERE id = :id",
        id=destination,
        copied_at=restore.copied_at,
    )
    return None if is_read else restore


async def note_read(tx: Session, destination: int, restore: Restore) -> None:
    await tx.run(
        "UPDATE destinations SET history_read_for = :copied_at WHERE id = :id",
        id=destination,
        copied_at=restore.copied_at,
    )
