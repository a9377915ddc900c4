"""Forgetting what nobody uses. Reported ids and events stay, so nothing can be posted twice."""

from datetime import datetime

from storage.models.meetings import MEETING
from storage.session import Session


async def expire_notes(tx: Session, before: datetime) -> None:
    await tx.run("DELETE FROM baselines WHERE at < :before", before=before)
    await tx.run("DELETE FROM rechecks WHERE at < :before", before=before)
    await tx.run("DELETE FROM gaps WHERE asked_at < :before", before=before)
    # The link of a pick stays, like an event. A reminder's is of no use after its meeting.
    sql = "DELETE FROM sent_links WHERE at < :before AND instr(link, :mark)"
    await tx.run(sql, before=before, mark=MEETING)


async def expired_matches(db: Session, before: datetime, limit: int) -> list[tuple[int, int]]:
    """The paper and subscription of old matches that led to no post."""
    rows = await db.all(
        """
        SELECT paper, subscription FROM matches
        WHERE at < :before AND outcome IN ('not', 'filtered') LIMIT :limit
        """,
        before=before,
        limit=limit,
    )
    return [(paper, subscription) for paper, subscription in rows]


async def remove_matches(tx: Session, expired: list[tuple[int, int]]) -> None:
    await tx.run(
        """
        DELETE FROM matches WHERE outcome IN ('not', 'filtered')
        AND (paper, subscription) IN (SELECT value ->> 0, value ->> 1 FROM json_each(:expired))
        """,
        expired=expired,
    )


async def expire_catalogues(tx: Session, before: datetime) -> None:
    """Forget the lists of names that nobody follows and nobody has looked at since then."""
    await tx.run(
        """
        DELETE FROM catalogues
        WHERE read_at < :before AND name_key NOT IN (SELECT name_key FROM followed_names)
        """,
        before=before,
    )
    await tx.run(
        """
        DELETE FROM attributions
        WHERE name_key NOT IN (
            SELECT name_key FROM catalogues UNION SELECT name_key FROM followed_names)
        """,
    )


async def unused_papers(db: Session, before: datetime, after_key: int, limit: int) -> list[int]:
    """Papers stored before then that no followed or looked-up name, answer or post needs."""
    return await db.column(
        """
        SELECT key FROM papers INDEXED BY papers_prunable
        WHERE NOT pinned AND key > :after AND stored_at < :before
        AND NOT EXISTS (
            SELECT 1 FROM json_each(papers.authors) AS author
            CROSS JOIN names ON printed = author.value
            WHERE names.key IN (SELECT name_key FROM followed_names)
            OR names.key IN (SELECT name_key FROM catalogues)
            OR names.key || '.' IN (SELECT key FROM watch_keys)) -- a followed name's initials
        AND key NOT IN (SELECT paper FROM attributions) AND key NOT IN (SELECT paper FROM claims)
        AND key NOT IN (SELECT paper FROM events WHERE status = 'waiting')
        AND key NOT IN (SELECT paper FROM occasions) AND key NOT IN (SELECT paper FROM readings)
        AND key NOT IN (SELECT paper FROM pick_answers)
        AND NOT EXISTS (SELECT 1 FROM matches WHERE paper = papers.key AND printed <> '')
        ORDER BY key LIMIT :limit
        """,
        before=before,
        after=after_key,
        limit=limit,
    )
