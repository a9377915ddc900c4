"""What each destination follows."""

import sqlite3
from collections.abc import Collection, Iterable
from datetime import datetime

from storage.models.destinations import Place, PlaceKind
from storage.models.subscriptions import Options, Subscription
from storage.session import Session, moment
from storage.subscriptions.people import PERSON_COLUMNS, read_person

# Whether a row of `subscriptions` gets citation alerts. Its own option comes first.
WANTS_CITATIONS = """
    coalesce(subscriptions.citations,
             (SELECT citations FROM destinations WHERE id = subscriptions.destination))
"""
_SELECT = f"""
    SELECT subscriptions.*, d.owner, d.place, d.kind, d.updates, {PERSON_COLUMNS},
           {WANTS_CITATIONS} AS wants_citations
    FROM subscriptions JOIN destinations AS d ON d.id = destination
    LEFT JOIN people ON people.id = person
"""
# Each field of `Options` has a column of the same name.
_DEFAULT_OPTIONS = vars(Options())
_OPTIONS = ", ".join(f'"{name}"' for name in _DEFAULT_OPTIONS)
_OPTION_VALUES = ", ".join(f":{name}" for name in _DEFAULT_OPTIONS)
# Buttons on old posts carry these ids, so none may be given out twice. A restored backup has
# forgotten the ids that were given out after it was made, so ids are taken from the clock.
_NEXT_ID = """
    max(CAST(:now * 1000 AS INTEGER),
        (SELECT coalesce(max(seq), 0) + 1 FROM sqlite_sequence WHERE name = 'subscriptions'))
"""


async def add_person(
    tx: Session,
    destination: int,
    person: int,
    options: Options,
    now: datetime,
) -> int:
    """Return the new subscription's id."""
    subscription: int = await tx.value(
        f"""
        INSERT INTO subscriptions (id, destination, person, created_at, {_OPTIONS})
        VALUES ({_NEXT_ID}, :destination, :person, :now, {_OPTION_VALUES})
        RETURNING id
        """,
        destination=destination,
        person=person,
        now=now,
        **vars(options),
    )
    return subscription


async def add_topic(
    tx: Session,
    destination: int,
    topic: str,
    expression: str,
    options: Options,
    now: datetime,
) -> None:
    """Does nothing if the destination already has this topic in this category."""
    await tx.run(
        f"""
        INSERT INTO subscriptions (id, destination, topic, expression, category, ping, created_at)
        VALUES ({_NEXT_ID}, :destination, :topic, :expression, :category, :ping, :now)
        ON CONFLICT DO NOTHING
        """,
        destination=destination,
        topic=topic,
        expression=expression,
        now=now,
        **vars(options),
    )


async def set_options(tx: Session, subscription: int, options: Options) -> None:
    await tx.run(
        f"UPDATE subscriptions SET ({_OPTIONS}) = ({_OPTION_VALUES}) WHERE id = :id",
        id=subscription,
        **vars(options),
    )


async def forget_member(tx: Session, user: int) -> None:
    await tx.run("UPDATE subscriptions SET member = NULL WHERE member = :user", user=user)


async def set_person(tx: Session, subscription: int, person: int) -> None:
    await tx.run(
        "UPDATE subscriptions SET person = :person WHERE id = :id",
        id=subscription,
        person=person,
    )


async def narrow(tx: Session, subscription: int, person: int) -> None:
    """Follow one person in place of a name, which is kept for `undo_choice`."""
    await tx.run(
        """
        UPDATE subscriptions SET former_person = person, person = :person, everyone = 0
        WHERE id = :id
        """,
        id=subscription,
        person=person,
    )


async def choose_everyone(tx: Session, subscription: int) -> None:
    await tx.run("UPDATE subscriptions SET everyone = 1 WHERE id = :id", id=subscription)


async def undo_choice(tx: Session, subscription: int) -> None:
    """Follow the unchosen name again. A person who was never followed by name stays."""
    await tx.run(
        """
        UPDATE subscriptions
        SET person = coalesce(former_person, person), former_person = NULL, everyone = 0
        WHERE id = :id
        """,
        id=subscription,
    )


async def forget_choice(tx: Session, subscription: int, *, everyone: bool) -> None:
    await tx.run(
        "UPDATE subscriptions SET former_person = NULL, everyone = :everyone WHERE id = :id",
        id=subscription,
        everyone=everyone,
    )


async def get(db: Session, subscriptions: Iterable[int]) -> dict[int, Subscription]:
    """Those of the subscriptions that exist, by id."""
    existing = await _where(
        db,
        "subscriptions.id IN (SELECT value FROM json_each(:ids))",
        ids=list(subscriptions),
    )
    return {subscription.id: subscription for subscription in existing}


async def one(db: Session, subscription: int) -> Subscription:
    """A subscription that is known to exist."""
    return (await get(db, [subscription]))[subscription]


async def set_heir(tx: Session, former: int, heir: int) -> None:
    """Note that a removed subscription lives on in another, as do any that had lived on in it."""
    await tx.run(
        """
        INSERT OR REPLACE INTO heirs
        SELECT :former, :heir UNION SELECT former, :heir FROM heirs WHERE subscription = :former
        """,
        former=former,
        heir=heir,
    )


async def heirs(db: Session, ids: Collection[int]) -> dict[int, int]:
    """For those of the subscriptions that were joined to another, the id of that one."""
    rows = await db.all(
        "SELECT former, subscription FROM json_each(:ids) CROSS JOIN heirs ON former = value",
        ids=list(ids),
    )
    return {row[0]: row[1] for row in rows}


async def of_owner(db: Session, owner: int) -> list[Subscription]:
    """By destination, with authors before topics."""
    return await _where(
        db,
        "d.owner = :owner ORDER BY destination, person IS NULL, name, topic",
        owner=owner,
    )


async def at_place(db: Session, place: int) -> list[Subscription]:
    """Authors before topics."""
    return await _where(db, "d.place = :place ORDER BY person IS NULL, name, topic", place=place)


async def place_meant(db: Session, place: Place, enclosing: Place | None) -> Place:
    """A thread that gets no posts stands for its `enclosing` channel or forum, if that does."""
    sql = """
        SELECT 1 FROM destinations WHERE place = :place AND (picks <> 'off'
            OR EXISTS (SELECT 1 FROM subscriptions WHERE destination = destinations.id))
    """
    if not enclosing or await db.value(sql, place=place.id):
        return place
    return enclosing if await db.value(sql, place=enclosing.id) else place


async def to_topic(db: Session, place: int, topic: str) -> list[Subscription]:
    """The place's topics with exactly this text."""
    condition = "d.place = :place AND person IS NULL AND topic = :topic"
    return await _where(db, condition, place=place, topic=topic)


async def to_expression(db: Session, place: int, expression: str) -> list[Subscription]:
    """The place's topics with this FTS5 query, however they are worded."""
    condition = "d.place = :place AND person IS NULL AND expression = :expression"
    return await _where(db, condition, place=place, expression=expression)


async def to_people(db: Session, people: Iterable[int]) -> list[Subscription]:
    return await _where(db, "person IN (SELECT value FROM json_each(:people))", people=list(people))


async def count(db: Session, owner: int | None) -> int:
    """One server's or user's subscriptions; for None, everyone's."""
    if owner is None:
        return int(await db.value("SELECT count(*) FROM subscriptions"))
    sql = """
        SELECT count(*) FROM destinations AS d JOIN subscriptions ON destination = d.id
        WHERE owner = :owner
    """
    return int(await db.value(sql, owner=owner))


async def count_topics(db: Session, place: int) -> int:
    sql = """
        SELECT count(topic) FROM destinations AS d JOIN subscriptions ON destination = d.id
        WHERE place = :place
    """
    return int(await db.value(sql, place=place))


async def _where(db: Session, condition: str, /, **parameters: object) -> list[Subscription]:
    rows = await db.all(f"{_SELECT} WHERE {condition}", **parameters)
    return [_subscription(row) for row in rows]


def _subscription(row: sqlite3.Row) -> Subscription:
    person = read_person(row, row["person"]) if row["person"] else None
    return Subscription(
        id=row["id"],
        destination=row["destination"],
        place=Place(row["owner"], row["place"], PlaceKind(row["kind"])),
        person=person,
        subject=row["name"] or row["topic"],
        options=_options(row),
        updates=bool(row["updates"]),
        created_at=moment(row["created_at"]),
        everyone=bool(row["everyone"]),
        narrowed=row["former_person"] is not None,
        wants_citations=bool(row["wants_citations"]),
    )


def _options(row: sqlite3.Row) -> Options:
    values = {name: row[name] for name in _DEFAULT_OPTIONS}
    if values["citations"] is not None:  # SQLite keeps a switch as 0 or 1
        values["citations"] = bool(values["citations"])
    return Options(**values)
