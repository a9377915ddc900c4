"""Which topics are followed, and which papers have their words."""

import json
from collections.abc import Collection

from storage.papers import prefixes
from storage.session import Session


async def papers_matching(db: Session, expression: str, papers: Collection[int]) -> list[int]:
    """Those of these stored papers that have a topic's words. All do, if it has none."""
    if not papers or not expression:
        return list(papers)
    if prefixes.of(expression):
        keys_by_expression = await prefixes.matching(db, [expression], papers)
        return list(keys_by_expression[expression])
    # The range keeps the search short in a large index. The plus sign stops SQLite from
    # running it once for each paper.
    keys = await db.value(
        """
        SELECT json_group_array(rowid) FROM search
        WHERE search MATCH :expression AND rowid BETWEEN :first AND :last
        AND +rowid IN (SELECT value FROM json_each(:papers))
        """,
        expression=expression,
        first=min(papers),
        last=max(papers),
        papers=list(papers),
    )
    return list(json.loads(keys))


async def matching_at(db: Session, place: int, paper: int) -> list[int]:
    """The ids of a place's topics whose words a stored paper has, whatever their category."""
    rows = await db.all(
        """
        SELECT subscriptions.id, expression
        FROM destinations JOIN subscriptions ON destination = destinations.id
        WHERE place = :place AND person IS NULL
        """,
        place=place,
    )
    return [row["id"] for row in rows if await papers_matching(db, row["expression"], [paper])]


async def texts(db: Session) -> dict[int, str]:
    """Each topic's text, by its id. A whole category has none, and is left out."""
    rows = await db.all("SELECT id, topic FROM subscriptions WHERE person IS NULL AND topic <> ''")
    return {row["id"]: row["topic"] for row in rows}


async def reword(tx: Session, subscription: int, topic: str, expression: str) -> None:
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
