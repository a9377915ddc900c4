"""The FTS5 query that is stored with each topic."""

from storage.session import Session


async def topics_meaning(db: Session, place: int, expression: str) -> list[int]:
    """The ids of the place's topics that have this query, in any category."""
    return await db.column(
        """
        SELECT subscriptions.id
        FROM destinations JOIN subscriptions ON destination = destinations.id
        WHERE place = :place AND person IS NULL AND expression = :expression
        """,
        place=place,
        expression=expression,
    )


async def topic_texts(db: Session) -> dict[int, str]:
    """Each topic's text, by its id. A whole category has none, and is left out."""
    rows = await db.all("SELECT id, topic FROM subscriptions WHERE person IS NULL AND topic <> ''")
    return {row["id"]: row["topic"] for row in rows}


async def replace(tx: Session, subscription: int, topic: str, expression: str) -> None:
    """If the place already has a topic with this text, only the expression changes."""
    await tx.run(
        "UPDATE subscriptions SET expression = :expression WHERE id = :id",
        id=subscription,
        expression=expression,
    )
    await tx.run(
        "UPDATE OR IGNORE subscriptions SET topic = :topic WHERE id = :id",
        id=subscription,
        topic=topic,
    )
