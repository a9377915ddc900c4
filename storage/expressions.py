"""The FTS5 query that is stored with each topic.

A place can have each query once in a category. Where new rules make two of its topics mean the
same, both stay: their queries then end in different numbers of spaces, which FTS5 ignores.
"""

from collections import Counter
from collections.abc import Callable

from storage.session import Session


async def topics_meaning(db: Session, place: int, expression: str) -> list[int]:
    """The ids of the place's topics that have this query, in any category."""
    return await db.column(
        """
        SELECT subscriptions.id
        FROM destinations JOIN subscriptions ON destination = destinations.id
        WHERE place = :place AND person IS NULL AND rtrim(expression) = :expression
        """,
        place=place,
        expression=expression,
    )


async def unused(db: Session, destination: int, expression: str, category: str) -> str:
    """The query, with as many spaces as set it apart from the destination's others."""
    longest = await db.value(
        """
        SELECT max(expression) FROM subscriptions
        WHERE destination = :destination AND category = :category
        AND rtrim(expression) = :expression
        """,
        destination=destination,
        category=category,
        expression=expression,
    )
    return expression if longest is None else f"{longest} "


async def destinations_with_topics(db: Session) -> list[int]:
    return await db.column("SELECT DISTINCT destination FROM subscriptions WHERE person IS NULL")


async def reread(tx: Session, destination: int, read: Callable[[str], str | None]) -> None:
    """Give a destination's topics the queries that `read` makes of them. None keeps the old one."""
    rows = await tx.all(
        """
        SELECT id, topic, expression, category FROM subscriptions
        WHERE destination = :destination AND person IS NULL ORDER BY id
        """,
        destination=destination,
    )
    # One topic's new query may be another's old one.
    await tx.run(
        "UPDATE subscriptions SET expression = NULL WHERE destination = :id AND person IS NULL",
        id=destination,
    )
    seen: Counter[tuple[str, str]] = Counter()
    for row in rows:
        expression = read(row["topic"])
        if expression is None:
            expression = row["expression"].rstrip()
        meaning = (expression, row["category"])
        await tx.run(
            "UPDATE subscriptions SET expression = :expression WHERE id = :id",
            id=row["id"],
            expression=expression + " " * seen[meaning],
        )
        seen[meaning] += 1
