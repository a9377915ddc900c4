"""The doubts that an author's own page on arXiv could settle, and when it is worth reading."""

from collections.abc import Collection
from datetime import datetime

from storage.models.matches import Match
from storage.polling import matches
from storage.session import Session

# The recent doubtful and held-back matches of people who have a page, less those answered Not them.
_DOUBTS = """
    people CROSS JOIN subscriptions AS s ON s.person = people.id
    CROSS JOIN matches AS m ON m.subscription = s.id AND m.outcome IN ('unsure', 'not')
    WHERE author_id <> '' AND m.at >= :since
    AND EXISTS (SELECT 1 FROM papers WHERE key = m.paper)
    AND NOT EXISTS (SELECT 1 FROM claims WHERE person = s.person AND paper = m.paper AND NOT theirs)
"""


async def due(
    db: Session, since: datetime, now: datetime, days: Collection[int], limit: int
) -> list[str]:
    """The author ids whose page is to be read, for the doubts that have arisen since then.

    A page is due each time that its newest doubt reaches one of the ages in `days`. New doubts come
    first, and servers and users take turns.
    """
    return await db.column(
        f"""
        WITH doubted AS (
            SELECT author_id, owner, page_asked_at AS asked_at, max(m.at) AS doubted_at
            FROM {_DOUBTS} GROUP BY people.id),
        waiting AS (
            SELECT author_id, doubted_at <= asked_at AS is_repeat, row_number() OVER (
                PARTITION BY owner, doubted_at <= asked_at ORDER BY asked_at) AS turn
            FROM doubted
            WHERE EXISTS (
                SELECT 1 FROM json_each(:days)
                WHERE doubted_at + value * 86400 BETWEEN asked_at AND :now))
        SELECT author_id FROM waiting GROUP BY author_id
        ORDER BY min(is_repeat), min(turn) LIMIT :limit
        """,
        since=since,
        now=now,
        days=list(days),
        limit=limit,
    )


async def note_asked(tx: Session, author_id: str, now: datetime) -> None:
    await tx.run(
        "UPDATE people SET page_asked_at = :now WHERE author_id = :author_id AND author_id <> ''",
        author_id=author_id,
        now=now,
    )


async def doubts(
    db: Session, author_id: str, papers: Collection[int], since: datetime, limit: int
) -> list[Match]:
    """The doubts about these papers, wherever the person with that id is followed."""
    rows = await db.all(
        f"""
        SELECT m.* FROM {_DOUBTS} AND author_id = :author_id
        AND +m.paper IN (SELECT value FROM json_each(:papers)) LIMIT :limit
        """,
        author_id=author_id,
        papers=list(papers),
        since=since,
        limit=limit,
    )
    return [matches.read_match(row) for row in rows]
