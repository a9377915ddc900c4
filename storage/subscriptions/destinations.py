"""Channels and users that receive posts."""

import sqlite3
from collections import defaultdict
from datetime import datetime, time

from storage.models.destinations import (
    DeliveryMode,
    Destination,
    DoubtfulMode,
    PicksMode,
    Place,
    PlaceKind,
    Preferences,
)
from storage.models.posts import PostStyle, Series
from storage.session import Session, optional_moment


async def ensure(tx: Session, place: Place) -> Destination:
    """The place's destination, which is created if it has none."""
    if destination := await at_place(tx, place.id):
        return destination
    (row,) = await tx.all(
        "INSERT INTO destinations (owner, place, kind) VALUES (:owner, :place, :kind) RETURNING *",
        owner=place.owner,
        place=place.id,
        kind=place.kind,
    )
    return _destination(row)


async def get(db: Session, destination: int) -> Destination | None:
    rows = await db.all("SELECT * FROM destinations WHERE id = :id", id=destination)
    return _destination(rows[0]) if rows else None


async def at_place(db: Session, place: int) -> Destination | None:
    rows = await db.all("SELECT * FROM destinations WHERE place = :place", place=place)
    return _destination(rows[0]) if rows else None


async def of_owner(db: Session, owner: int | None) -> list[Destination]:
    """One server's or user's destinations; for None, everyone's."""
    rows = await db.all(
        "SELECT * FROM destinations WHERE :owner IS NULL OR owner = :owner ORDER BY id",
        owner=owner,
    )
    return [_destination(row) for row in rows]


async def in_use(db: Session, owner: int | None) -> list[Destination]:
    """One server's or user's destinations that may get posts; for None, everyone's."""
    rows = await db.all(
        """
        SELECT * FROM destinations WHERE (:owner IS NULL OR owner = :owner)
        AND (picks <> 'off'
             OR EXISTS (SELECT 1 FROM subscriptions WHERE destination = destinations.id)
             OR EXISTS (SELECT 1 FROM prepared_posts WHERE destination = destinations.id))
        ORDER BY id
        """,
        owner=owner,
    )
    return [_destination(row) for row in rows]


async def pinged_roles(db: Session, owner: int) -> dict[Place, set[int]]:
    """The roles that a server's subscriptions ping, by place."""
    rows = await db.all(
        """
        SELECT DISTINCT owner, place, kind, ping
        FROM destinations JOIN subscriptions ON destination = destinations.id
        WHERE owner = :owner AND ping IS NOT NULL
        """,
        owner=owner,
    )
    roles = defaultdict(set)
    for row in rows:
        roles[_place(row)].add(row["ping"])
    return dict(roles)


async def configure(
    tx: Session,
    destination: int,
    preferences: Preferences,
    digest_due: datetime | None,
) -> None:
    await tx.run(
        """
        UPDATE destinations
        SET delivery = :delivery, at = :at, weekday = :weekday, timezone = :timezone,
            updates = :updates, doubtful = :doubtful, publish = :publish, picks = :picks,
            citations = :citations, digest_due = :digest_due
        WHERE id = :id
        """,
        id=destination,
        delivery=preferences.delivery,
        at=f"{preferences.at:%H:%M}",
        weekday=preferences.weekday,
        timezone=preferences.timezone,
        updates=preferences.updates,
        doubtful=preferences.doubtful,
        publish=preferences.publish,
        picks=preferences.picks,
        citations=preferences.citations,
        digest_due=digest_due,
    )


async def set_digest_due(tx: Session, destination: int, due: datetime | None) -> None:
    await tx.run(
        "UPDATE destinations SET digest_due = :due WHERE id = :id",
        id=destination,
        due=due,
    )


async def with_picks(db: Session) -> list[Destination]:
    """The destinations that get picks, those whose next are due first at the front."""
    rows = await db.all("SELECT * FROM destinations WHERE picks_due IS NOT NULL ORDER BY picks_due")
    return [_destination(row) for row in rows]


async def set_picks_due(tx: Session, destination: int, due: datetime | None) -> None:
    await tx.run("UPDATE destinations SET picks_due = :due WHERE id = :id", id=destination, due=due)


async def set_picked_until(tx: Session, destination: int, until: datetime) -> None:
    sql = "UPDATE destinations SET picked_until = :until WHERE id = :id"
    await tx.run(sql, id=destination, until=until)


async def start_series(tx: Session, destination: int, series: Series) -> None:
    await tx.run(
        "UPDATE destinations SET series_style = :style, series_end = :last_event WHERE id = :id",
        id=destination,
        style=series.style,
        last_event=series.last_event,
    )


async def end_series(tx: Session, destination: int) -> None:
    await tx.run(
        "UPDATE destinations SET series_style = NULL, series_end = NULL WHERE id = :id",
        id=destination,
    )


async def set_dm_channel(tx: Session, destination: int, channel: int) -> None:
    await tx.run(
        "UPDATE destinations SET dm_channel = :channel WHERE id = :id",
        id=destination,
        channel=channel,
    )


async def record_failure(tx: Session, destination: int, paused: str, retry_at: datetime) -> None:
    await tx.run(
        """
        UPDATE destinations SET paused = :paused, failures = failures + 1, retry_at = :retry_at
        WHERE id = :id
        """,
        id=destination,
        paused=paused,
        retry_at=retry_at,
    )


async def postpone_history(tx: Session, destination: int, retry_at: datetime) -> None:
    await tx.run(
        "UPDATE destinations SET history_retry_at = :retry_at WHERE id = :id",
        id=destination,
        retry_at=retry_at,
    )


async def clear_failures(tx: Session, destination: int) -> None:
    await tx.run(
        """
        UPDATE destinations SET paused = '', failures = 0, retry_at = NULL
        WHERE id = :id AND failures
        """,
        id=destination,
    )


def _destination(row: sqlite3.Row) -> Destination:
    series = None
    if row["series_style"]:
        series = Series(PostStyle(row["series_style"]), row["series_end"])
    return Destination(
        id=row["id"],
        place=_place(row),
        preferences=_preferences(row),
        dm_channel=row["dm_channel"],
        digest_due=optional_moment(row["digest_due"]),
        paused=row["paused"],
        failures=row["failures"],
        retry_at=optional_moment(row["retry_at"]),
        series=series,
        picks_due=optional_moment(row["picks_due"]),
        picked_until=optional_moment(row["picked_until"]),
    )


def _place(row: sqlite3.Row) -> Place:
    return Place(row["owner"], row["place"], PlaceKind(row["kind"]))


def _preferences(row: sqlite3.Row) -> Preferences:
    return Preferences(
        delivery=DeliveryMode(row["delivery"]),
        at=time.fromisoformat(row["at"]),
        weekday=row["weekday"],
        timezone=row["timezone"],
        updates=bool(row["updates"]),
        doubtful=DoubtfulMode(row["doubtful"]),
        publish=bool(row["publish"]),
        picks=PicksMode(row["picks"]),
        citations=bool(row["citations"]),
    )
