"""Forgetting what nobody uses. Reported ids and events stay, so nothing can be posted twice."""

from datetime import datetime

from storage.session import Session


async def expire_notes(tx: Session, before: datetime) -> None:
    await tx.run("DELETE FROM baselines WHERE at < :before", before=before)
    await tx.run("DELETE FROM rechecks WHERE at < :before", before=before)
    await tx.run("DELETE FROM gaps WHERE asked_at < :before", before=before)
    await tx.run("DELETE FROM matches WHERE at < :before AND outcome IN ('not', 'filtered')", before=before)


async def expire_catalogues(tx: Session, before: datetime) -> None:
    """Forget the lists of names that nobody follows and nobody has looked at since then."""
    await tx.run(
        "DELETE FROM catalogues WHERE read_at < :before AND name_key NOT IN (SELECT name_key FROM people)",
        before=before,
    )
    await tx.run(
        """
        DELETE FROM attributions
        WHERE name_key NOT IN (SELECT name_key FROM catalogues UNION SELECT name_key FROM people)
        """
    )


async def unused_papers(db: Session, before: datetime, after_key: int, limit: int) -> list[int]:
    return await db.column(
        """
        SELECT key FROM papers INDEXED BY papers_prunable WHERE NOT pinned AND key > :after AND stored_at < :before
        AND NOT EXISTS (
            SELECT 1 FROM json_each(papers.authors) AS author CROSS JOIN names ON printed = author.value
            WHERE names.key IN (SELECT name_key FROM people) OR names.key IN (SELECT name_key FROM catalogues))
        AND key NOT IN (SELECT paper FROM attributions) AND key NOT IN (SELECT paper FROM claims)
        AND key NOT IN (SELECT paper FROM events WHERE status = 'waiting')
        AND NOT EXISTS (SELECT 1 FROM matches WHERE paper = papers.key AND printed <> '')
        ORDER BY key LIMIT :limit
        """,
        before=before,
        after=after_key,
        limit=limit,
    )
