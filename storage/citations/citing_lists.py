"""The papers that cite each watched paper, and how far each such list has been read."""

import json
import sqlite3
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

from storage.models.citations import CitingList, CitingRecord
from storage.session import Session, optional_moment

_WATCHED = """
    SELECT paper, citations, listed, coalesce(next_offset, 0) AS next_offset, whole_at
    FROM figures LEFT JOIN citing_lists USING (paper)
    WHERE citations IS NOT NULL AND paper IN (SELECT paper FROM citation_watches)
"""


async def changed(db: Session) -> list[CitingList]:
    """The lists that are unread, unfinished, or behind their paper's count; the shortest first."""
    rows = await db.all(
        f"{_WATCHED} AND (listed IS NOT citations OR next_offset > 0) ORDER BY citations",
    )
    return [_list(row) for row in rows]


async def least_recent(db: Session, before: datetime, longest: int, limit: int) -> list[CitingList]:
    """Lists last read whole before then, the least recent first. Empty ones are left out."""
    rows = await db.all(
        f"""
        {_WATCHED} AND whole_at < :before AND citations BETWEEN 1 AND :longest
        ORDER BY whole_at LIMIT :limit
        """,
        before=before,
        longest=longest,
        limit=limit,
    )
    return [_list(row) for row in rows]


async def begin(tx: Session, counts: Mapping[int, int], now: datetime) -> None:
    """Note that a fetch of each paper's list has begun, at this citation count."""
    await tx.run(
        """
        INSERT INTO citing_lists (paper, listed, next_offset, read_at)
        SELECT value ->> 0, value ->> 1, 0, :now FROM json_each(:counts) WHERE true
        ON CONFLICT (paper) DO UPDATE SET listed = excluded.listed, next_offset = 0, read_at = :now
        """,
        counts=list(counts.items()),
        now=now,
    )


async def advance(tx: Session, paper: int, next_offset: int, now: datetime) -> None:
    """Note where a fetch goes on. An offset of 0 means that it has read as much as it needs."""
    await tx.run(
        "UPDATE citing_lists SET next_offset = :next_offset, read_at = :now WHERE paper = :paper",
        paper=paper,
        next_offset=next_offset,
        now=now,
    )


async def finish(tx: Session, papers: list[int], now: datetime) -> None:
    """Note that the lists have been read to their end."""
    await tx.run(
        """
        UPDATE citing_lists SET next_offset = 0, read_at = :now, whole_at = :now
        WHERE paper IN (SELECT value FROM json_each(:papers))
        """,
        papers=papers,
        now=now,
    )


async def count_links(db: Session, paper: int) -> int:
    sql = "SELECT count(*) FROM citation_links WHERE paper = :paper"
    return int(await db.value(sql, paper=paper))


async def add_links(tx: Session, citing: Mapping[int, Sequence[CitingRecord]]) -> None:
    """Store who cites each paper."""
    records = [record for of_paper in citing.values() for record in of_paper]
    await register(tx, records)
    links = [(paper, record.marks[0]) for paper in citing for record in citing[paper]]
    newest = await tx.value("SELECT coalesce(max(id), 0) FROM citation_links")
    await tx.run(
        """
        INSERT OR IGNORE INTO citation_links (paper, citing)
        SELECT value ->> 0, citing
        FROM json_each(:links) CROSS JOIN citing_marks ON mark = value ->> 1
        """,
        links=links,
    )
    await _describe_news(tx, records, newest)


async def with_other_marks(db: Session, marks: Collection[int]) -> set[int]:
    """These marks, and every other mark of the citing papers that bear them."""
    others = await db.column(
        """
        SELECT mark FROM citing_marks WHERE citing IN (
            SELECT citing FROM citing_marks WHERE mark IN (SELECT value FROM json_each(:marks)))
        """,
        marks=list(marks),
    )
    return {*marks, *others}


async def remove_unwatched(tx: Session, limit: int) -> int:
    """Remove lists that nobody watches, with the papers found only there. Return how many."""
    papers = await tx.column(
        """
        DELETE FROM citing_lists WHERE paper IN (
            SELECT paper FROM citing_lists
            WHERE paper NOT IN (SELECT paper FROM citation_watches) LIMIT :limit)
        RETURNING paper
        """,
        limit=limit,
    )
    unlinked = await tx.column(
        """
        DELETE FROM citation_links WHERE paper IN (SELECT value FROM json_each(:papers))
        RETURNING citing
        """,
        papers=papers,
    )
    await remove_unlinked(tx, unlinked)
    return len(papers)


async def remove_unlinked(tx: Session, citing: list[int]) -> None:
    """Remove those of the citing papers that are on no list."""
    await tx.run(
        """
        DELETE FROM citing_papers WHERE id IN (SELECT value FROM json_each(:citing))
        AND NOT EXISTS (SELECT 1 FROM citation_links WHERE citing = citing_papers.id)
        AND NOT EXISTS (SELECT 1 FROM shown_links WHERE citing = citing_papers.id)
        """,
        citing=citing,
    )


async def register(tx: Session, records: Sequence[CitingRecord]) -> None:
    """Make all marks of each record lead to one citing paper, a known one if possible."""
    rows = await tx.all(
        "SELECT mark, citing FROM citing_marks WHERE mark IN (SELECT value FROM json_each(:marks))",
        marks={mark for record in records for mark in record.marks},
    )
    known: dict[int, int] = {row["mark"]: row["citing"] for row in rows}
    last_id = await tx.value("SELECT seq FROM sqlite_sequence WHERE name = 'citing_papers'") or 0
    new_papers = []
    new_marks = []
    bridges = []  # records that show two known papers to be one
    for record in records:
        bearers = {known[mark] for mark in record.marks if mark in known}
        if len(bearers) > 1:
            bridges.append(record)
        if not bearers:
            last_id += 1
            bearers.add(last_id)
            new_papers.append((last_id,))
        for mark in record.marks:
            if mark not in known:
                known[mark] = min(bearers)
                new_marks.append((mark, known[mark]))
    await tx.insert("INSERT INTO citing_papers (id) VALUES {rows}", new_papers)
    await tx.insert("INSERT INTO citing_marks VALUES {rows}", sorted(new_marks))
    for record in bridges:
        await _merge_bearers(tx, record)


async def _merge_bearers(tx: Session, record: CitingRecord) -> None:
    """Merge all citing papers that bear the record's marks. Their links and alerts still count."""
    kept, *others = await tx.column(
        """
        SELECT DISTINCT citing FROM citing_marks
        WHERE mark IN (SELECT value FROM json_each(:marks)) ORDER BY citing
        """,
        marks=record.marks,
    )
    steps = [
        # Of two links to one paper the older stays, so that the merged one is no news.
        """
        DELETE FROM citation_links WHERE citing IN (:kept, :other) AND id NOT IN (
            SELECT min(id) FROM citation_links WHERE citing IN (:kept, :other) GROUP BY paper)
        """,
        "UPDATE citation_links SET citing = :kept WHERE citing = :other",
        "UPDATE OR IGNORE shown_links SET citing = :kept WHERE citing = :other",
        "UPDATE citing_marks SET citing = :kept WHERE citing = :other",
        "UPDATE OR IGNORE citations_told SET citing = :kept WHERE citing = :other",
        """
        UPDATE citing_papers SET (title, url, authors, published) = (
            SELECT title, url, authors, published FROM citing_papers WHERE id = :other)
        WHERE id = :kept AND title IS NULL
        """,
        "DELETE FROM citing_papers WHERE id = :other",
    ]
    for other in others:
        for sql in steps:
            await tx.run(sql, kept=kept, other=other)


async def _describe_news(tx: Session, records: Sequence[CitingRecord], after_link: int) -> None:
    """Store the title and authors of the citing papers that somebody may be told of.

    Those are the papers with a link newer than `after_link` to a paper whose watch has started.
    """
    rows = await tx.all(
        """
        SELECT mark, citing FROM citing_marks WHERE citing IN (
            SELECT citing FROM citation_links AS link WHERE id > :after AND EXISTS (
                SELECT 1 FROM citation_watches WHERE paper = link.paper AND heard IS NOT NULL))
        """,
        after=after_link,
    )
    await describe(tx, records, {row["mark"]: row["citing"] for row in rows})


async def describe(tx: Session, records: Sequence[CitingRecord], wanted: Mapping[int, int]) -> None:
    """Store the text of the `wanted` citing papers, which are given by mark, if they lack it."""
    described = [
        (wanted[record.marks[0]], *_description(record))
        for record in records
        if record.marks[0] in wanted
    ]
    await tx.insert(
        """
        INSERT INTO citing_papers (id, title, url, authors, published) VALUES {rows}
        ON CONFLICT (id) DO UPDATE SET
            title = excluded.title, url = excluded.url, authors = excluded.authors,
            published = excluded.published
        WHERE title IS NULL
        """,
        described,
    )


def _description(record: CitingRecord) -> tuple[str, str, str, str | None]:
    published = record.published.isoformat() if record.published else None
    return record.title, record.url, json.dumps(record.authors), published


def _list(row: sqlite3.Row) -> CitingList:
    return CitingList(
        paper=row["paper"],
        citations=row["citations"],
        listed=row["listed"],
        next_offset=row["next_offset"],
        whole_at=optional_moment(row["whole_at"]),
    )
