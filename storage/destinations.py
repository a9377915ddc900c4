"""Channels and users that receive posts."""

import sqlite3
from datetime import datetime, time

from storage.models.destinations import DeliveryMode, Destination, Place, PlaceKind, Preferences
from storage.session import Session, optional_moment


async def ensure(tx: Session, place: Place) -> Destination:
    if not (found := await at_place(tx, place.id)):
        rows = await tx.all(
            "INSERT INTO destinations (owner, place, kind) VALUES (:owner, :id, :kind) RETURNING *", **vars(place)
        )
        found = _destination(rows[0])
    return found


async def get(db: Session, destination: int) -> Destination | None:
    rows = await db.all("SELECT * FROM destinations WHERE id = :id", id=destination)
    return _destination(rows[0]) if rows else None


async def at_place(db: Session, place: int) -> Destination | None:
    rows = await db.all("SELECT * FROM destinations WHERE place = :place", place=place)
    return _destination(rows[0]) if rows else None


async def of_owner(db: Session, owner: int | None) -> list[Destination]:
    """One server's or user's destinations; for None, everyone's."""
    rows = await db.all("SELECT * FROM destinations WHERE :owner IS NULL OR owner = :owner ORDER BY id", owner=owner)
    return [_destination(row) for row in rows]


async def in_use(db: Session, owner: int | None) -> list[Destination]:
    """The same, less those that keep only their settings and their record of posts."""
    rows = await db.all(
        """
        SELECT * FROM destinations WHERE (:owner IS NULL OR owner = :owner)
        AND EXISTS (SELECT 1 FROM subscriptions WHERE destination = destinations.id) ORDER BY id
        """,
        owner=owner,
    )
    return [_destination(row) for row in rows]


async def with_work(db: Session) -> list[tuple[int, int, float]]:
    """Each destination with something to do: its id, its owner, and from when in seconds."""
    rows = await db.all(
        """
        SELECT id, owner, max(coalesce(retry_at, 0),
                              iif(id IN (SELECT destination FROM messages), 0, coalesce(digest_due, 0)))
        FROM destinations WHERE id IN (SELECT destination FROM events WHERE status = 'waiting'
                                       UNION SELECT id FROM destinations WHERE digest_due IS NOT NULL)
        """
    )
    return [tuple(row) for row in rows]


async def configure(tx: Session, destination: int, preferences: Preferences, digest_due: datetime | None) -> None:
    await tx.run(
        """
        UPDATE destinations SET delivery = :delivery, at = :at, weekday = :weekday, timezone = :timezone,
                                updates = :updates, digest_due = :digest_due
        WHERE id = :id
        """,
        **vars(preferences) | {"at": f"{preferences.at:%H:%M}"},
        id=destination,
        digest_due=digest_due,
    )


async def set_dm_channel(tx: Session, destination: int, channel: int) -> None:
    await tx.run("UPDATE destinations SET dm_channel = :channel WHERE id = :id", id=destination, channel=channel)


async def record_failure(tx: Session, destination: int, paused: str, retry_at: datetime) -> None:
    await tx.run(
        "UPDATE destinations SET paused = :paused, failures = failures + 1, retry_at = :retry_at WHERE id = :id",
        id=destination,
        paused=paused,
        retry_at=retry_at,
    )


async def clear_failures(tx: Session, destination: int) -> None:
    await tx.run(
        "UPDATE destinations SET paused = '', failures = 0, retry_at = NULL WHERE id = :id AND failures", id=destination
    )


async def remove(tx: Session, destination: int) -> None:
    await tx.run("DELETE FROM destinations WHERE id = :id", id=destination)


def _destination(row: sqlite3.Row) -> Destination:
    return Destination(
        id=row["id"],
        place=Place(row["owner"], row["place"], PlaceKind(row["kind"])),
        preferences=Preferences(
            DeliveryMode(row["delivery"]),
            time.fromisoformat(row["at"]),
            row["weekday"],
            row["timezone"],
            row["updates"] > 0,
        ),
        dm_channel=row["dm_channel"],
        digest_due=optional_moment(row["digest_due"]),
        paused=row["paused"],
        failures=row["failures"],
        retry_at=optional_moment(row["retry_at"]),
    )
