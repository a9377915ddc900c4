"""The citing papers that "Cited by" shows: those stored for alerts, and those read on request."""

import json
import sqlite3
from collections.abc import Sequence
from datetime import date, datetime

from storage.citations import citing_lists
from storage.models.citations import CitingRecord, ShownList
from storage.session import Session, moment

_CITING = """
    FROM citing_papers WHERE title IS NOT NULL AND id IN (
        SELECT citing FROM shown_links WHERE paper = :paper
        UNION SELECT citing FROM citation_links WHERE paper = :paper)
"""


async def get(db: Session, paper: int) -> ShownList | None:
    """How far the list is known, or None if it has not been read.

    A list that is kept for alerts serves if it is whole, up to date, and has every title.
    """
    rows = await db.all(
        f"""
        SELECT (SELECT count(*) {_CITING}), * FROM (
            SELECT next_offset, read_at FROM shown_lists WHERE paper = :paper
            UNION ALL
            SELECT NULL, figures.read_at FROM citing_lists CROSS JOIN figures USING (paper)
            WHERE paper = :paper AND whole_at AND next_offset = 0 AND listed = citations
            AND NOT EXISTS (
                SELECT 1 FROM citation_links CROSS JOIN citing_papers ON citing_papers.id = citing
                WHERE paper = :paper AND title IS NULL))
        ORDER BY read_at DESC LIMIT 1
        """,
        paper=paper,
    )
    if not rows:
        return None
    length, next_offset, read_at = rows[0]
    return ShownList(length, next_offset, moment(read_at))


async def newest(db: Session, paper: int, shown: slice) -> list[CitingRecord]:
    """That part of the citing papers, newest first and the undated last. They have no marks."""
    rows = await db.all(
        f"""
        SELECT title, url, authors, published FROM citing_papers WHERE id IN (
            SELECT id {_CITING} ORDER BY published DESC, id LIMIT :limit OFFSET :offset)
        ORDER BY published DESC, id
        """,
        paper=paper,
        offset=shown.start,
        limit=shown.stop - shown.start,
    )
    return [_record(row) for row in rows]


async def add(
    tx: Session, paper: int, citing: Sequence[CitingRecord], next_offset: int | None, now: datetime
) -> None:
    """Store a further part of the list."""
    await citing_lists.register(tx, citing)
    linked = await tx.all(
        "SELECT mark, citing FROM json_each(:marks) CROSS JOIN citing_marks ON mark = value",
        marks=[record.marks[0] for record in citing],
    )
    by_mark = {row["mark"]: row["citing"] for row in linked}
    await citing_lists.describe(tx, citing, by_mark)
    links = [(paper, each) for each in by_mark.values()]
    await tx.insert("INSERT OR IGNORE INTO shown_links VALUES {rows}", links)
    await tx.run(
        "INSERT OR REPLACE INTO shown_lists VALUES (:paper, :next_offset, :now)",
        paper=paper,
        next_offset=next_offset,
        now=now,
    )


async def read_before(db: Session, before: datetime, limit: int) -> list[int]:
    sql = "SELECT paper FROM shown_lists WHERE read_at < :before LIMIT :limit"
    return await db.column(sql, before=before, limit=limit)


async def remove(tx: Session, papers: list[int]) -> None:
    """Remove what was read on request for these papers."""
    of_papers = "WHERE paper IN (SELECT value FROM json_each(:papers))"
    await tx.run(f"DELETE FROM shown_lists {of_papers}", papers=papers)
    citing = await tx.column(f"DELETE FROM shown_links {of_papers} RETURNING citing", papers=papers)
    await citing_lists.remove_unlinked(tx, citing)


def _record(row: sqlite3.Row) -> CitingRecord:
    published = date.fromisoformat(row["published"]) if row["published"] else None
    return CitingRecord(row["title"], row["url"], tuple(json.loads(row["authors"])), (), published)
