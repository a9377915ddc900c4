"""What each destination follows."""

import sqlite3
from collections.abc import Iterable
from datetime import datetime

from storage.models.destinations import Place, PlaceKind
from storage.models.people import Person
from storage.models.subscriptions import Options, Subscription
from storage.session import Session, moment

_SELECT = """
    SELECT subscriptions.*, d.owner, d.place, d.kind, d.updates, people.name, people.anchor
    FROM subscriptions JOIN destinations AS d ON d.id = destination LEFT JOIN people ON people.id = person
"""


async def add_person(tx: Session, destination: int, person: int, options: Options, now: datetime) -> int:
    return int(
        await tx.value(
            """
            INSERT INTO subscriptions (destination, person, category, ping, created_at)
            VALUES (:destination, :person, :category, :ping, :now) RETURNING id
            """,
            destination=destination,
            person=person,
            now=now,
            **vars(options),
        )
    )


async def add_topic(
    tx: Session, destination: int, topic: str, expression: str, options: Options, now: datetime
) -> bool:
    """Return False if the destination already has this topic in this category."""
    added = await tx.value(
        """
        INSERT INTO subscriptions (destination, topic, expression, category, ping, created_at)
        VALUES (:destination, :topic, :expression, :category, :ping, :now) ON CONFLICT DO NOTHING RETURNING id
        """,
        destination=destination,
        topic=topic,
        expression=expression,
        now=now,
        **vars(options),
    )
    return added is not None


async def change(tx: Session, subscription: int, person: int | None, options: Options) -> None:
    await tx.run(
        "UPDATE subscriptions SET person = :person, category = :category, ping = :ping WHERE id = :id",
        id=subscription,
        person=person,
        **vars(options),
    )


async def remove(tx: Session, subscriptions: Iterable[int]) -> None:
    await tx.run("DELETE FROM subscriptions WHERE id IN (SELECT value FROM json_each(:ids))", ids=list(subscriptions))


async def get(db: Session, subscriptions: Iterable[int]) -> dict[int, Subscription]:
    found = await _where(db, "subscriptions.id IN (SELECT value FROM json_each(:ids))", ids=list(subscriptions))
    return {subscription.id: subscription for subscription in found}


async def of_owner(db: Session, owner: int) -> list[Subscription]:
    return await _where(db, "d.owner = :owner ORDER BY destination, person IS NULL, name, topic", owner=owner)


async def at_place(db: Session, place: int) -> list[Subscription]:
    return await _where(db, "d.place = :place ORDER BY person IS NULL, name, topic", place=place)


async def to_people(db: Session, people: Iterable[int]) -> list[Subscription]:
    return await _where(db, "person IN (SELECT value FROM json_each(:people))", people=list(people))


async def count(db: Session, owner: int | None) -> int:
    """One server's or user's subscriptions; for None, everyone's."""
    if owner is None:
        return int(await db.value("SELECT count(*) FROM subscriptions"))
    return int(
        await db.value(
            "SELECT count(*) FROM destinations AS d JOIN subscriptions ON destination = d.id WHERE owner = :owner",
            owner=owner,
        )
    )


async def count_topics(db: Session, place: int) -> int:
    sql = "SELECT count(topic) FROM destinations AS d JOIN subscriptions ON destination = d.id WHERE place = :place"
    return int(await db.value(sql, place=place))


async def topics_matching(db: Session, papers: list[int]) -> list[tuple[Subscription, int]]:
    """Each topic subscription, paired with each of these stored papers that has its words."""
    if not papers:
        return []
    pairs = await db.all(
        """
        SELECT subscriptions.id, search.rowid FROM subscriptions CROSS JOIN search
        WHERE person IS NULL AND search MATCH expression AND search.rowid BETWEEN :first AND :last
        AND +search.rowid IN (SELECT value FROM json_each(:papers))
        """,
        first=min(papers),
        last=max(papers),
        papers=papers,
    )
    found = await get(db, {subscription for subscription, _ in pairs})
    return [(found[subscription], paper) for subscription, paper in pairs]


async def _where(db: Session, condition: str, /, **parameters: object) -> list[Subscription]:
    return [_subscription(row) for row in await db.all(f"{_SELECT} WHERE {condition}", **parameters)]


def _subscription(row: sqlite3.Row) -> Subscription:
    return Subscription(
        id=row["id"],
        destination=row["destination"],
        place=Place(row["owner"], row["place"], PlaceKind(row["kind"])),
        person=Person(row["person"], row["name"], row["anchor"]) if row["person"] else None,
        subject=row["name"] or row["topic"],
        options=Options(row["category"], row["ping"]),
        updates=bool(row["updates"]),
        created_at=moment(row["created_at"]),
    )
