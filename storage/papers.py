"""Writing and reading papers, with their authorships and full-text entries."""

import json
import sqlite3
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime

from storage import ids
from storage.paper import Paper, Source
from storage.session import Session, optional_moment

NameKeys = Callable[[str], tuple[str, str]]  # a printed name's key and family key


@dataclass(frozen=True)
class Batch:
    """Papers encoded for `put`."""

    keys: list[int]
    rows: str
    names: str


def encode(papers: Collection[Paper], name_keys: NameKeys) -> Batch:
    """The costly half of a write, which needs no connection and so can run in a thread."""
    keys = [paper.key for paper in papers]
    rows = [
        (
            *(key, _seconds(p.submitted), _seconds(p.published), _seconds(p.updated), p.version, p.source),
            *(" ".join(p.categories), p.title, p.authors, p.abstract, p.comment, p.journal_ref, p.doi),
        )
        for key, p in zip(keys, papers, strict=True)
    ]
    printed = dict.fromkeys(name for paper in papers for name in paper.authors)
    names = [(name, *name_keys(name)) for name in printed]
    return Batch(keys, json.dumps(rows, ensure_ascii=False), json.dumps(names, ensure_ascii=False))


async def put(tx: Session, batch: Batch, now: datetime, *, pinned: bool) -> None:
    """Insert the papers, or replace the stored ones. Those stay as pinned as they were."""
    if not batch.keys:
        return
    replaced = await _unindex(tx, batch.keys)
    await tx.run(
        """
        INSERT INTO papers (key, submitted, published, updated, version, source, categories, title, authors,
                            abstract, comment, journal_ref, doi, stored_at, pinned)
        SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4, value ->> 5, value ->> 6, value ->> 7,
               value ->> 8, value ->> 9, value ->> 10, value ->> 11, value ->> 12, :now, :pinned
        FROM json_each(:rows) WHERE true
        ON CONFLICT (key) DO UPDATE SET
            submitted = excluded.submitted, published = excluded.published, updated = excluded.updated,
            version = excluded.version, source = excluded.source, categories = excluded.categories,
            title = excluded.title, authors = excluded.authors, abstract = excluded.abstract,
            comment = excluded.comment, journal_ref = excluded.journal_ref, doi = excluded.doi, stored_at = :now
        """,
        rows=batch.rows,
        now=_seconds(now),
        pinned=pinned,
    )
    await _index(tx, batch)
    await tx.run("UPDATE totals SET papers = papers + :added", added=len(batch.keys) - replaced)


async def remove(tx: Session, keys: list[int]) -> None:
    removed = await _unindex(tx, keys)
    await tx.run("DELETE FROM papers WHERE key IN (SELECT value FROM json_each(:keys))", keys=keys)
    await tx.run("UPDATE totals SET papers = papers - :removed", removed=removed)


async def _index(tx: Session, batch: Batch) -> None:
    await tx.run(
        """
        INSERT OR IGNORE INTO names (printed, key, family_key)
        SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each(:names)
        """,
        names=batch.names,
    )
    await tx.run(
        """
        INSERT OR IGNORE INTO authorships (name, paper, position)
        SELECT names.id, papers.key, author.key
        FROM papers CROSS JOIN json_each(papers.authors) AS author CROSS JOIN names ON printed = author.value
        WHERE papers.key IN (SELECT value FROM json_each(:keys)) ORDER BY 1, 2
        """,
        keys=batch.keys,
    )
    await tx.run(
        """
        INSERT INTO search (rowid, title, abstract)
        SELECT key, title, abstract FROM papers WHERE key IN (SELECT value FROM json_each(:keys))
        """,
        keys=batch.keys,
    )


async def _unindex(tx: Session, keys: list[int]) -> int:
    """Undo `_index` for those of the papers that are stored, and count them."""
    stored = await tx.column("SELECT key FROM papers WHERE key IN (SELECT value FROM json_each(:keys))", keys=keys)
    if not stored:
        return 0
    await tx.run("DELETE FROM search WHERE rowid IN (SELECT value FROM json_each(:keys))", keys=stored)
    names = await tx.column(
        """
        DELETE FROM authorships WHERE (name, paper) IN (
            SELECT names.id, papers.key
            FROM papers CROSS JOIN json_each(papers.authors) AS author CROSS JOIN names ON printed = author.value
            WHERE papers.key IN (SELECT value FROM json_each(:keys)))
        RETURNING name
        """,
        keys=stored,
    )
    await tx.run(
        """
        DELETE FROM names WHERE id IN (SELECT value FROM json_each(:names))
        AND NOT EXISTS (SELECT 1 FROM authorships WHERE name = names.id)
        """,
        names=names,
    )
    return len(stored)


async def get(db: Session, keys: Iterable[int]) -> dict[int, Paper]:
    """Those of the papers that are stored, in the order asked for."""
    wanted = list(keys)
    found: dict[int, Paper] = {}
    for start in range(0, len(wanted), 500):  # in slices, so that decoding never holds up the event loop
        rows = await db.all(
            "SELECT papers.* FROM json_each(:keys) AS wanted CROSS JOIN papers ON papers.key = wanted.value",
            keys=wanted[start : start + 500],
        )
        found.update((row["key"], _paper(row)) for row in rows)
    return found


async def count(db: Session) -> int:
    return int(await db.value("SELECT papers FROM totals"))


async def pin(tx: Session, keys: list[int]) -> None:
    await tx.run(
        "UPDATE papers SET pinned = 1 WHERE key IN (SELECT value FROM json_each(:keys)) AND NOT pinned", keys=keys
    )


async def stream_hashes(db: Session, keys: list[int]) -> dict[int, int | None]:
    """An entry for each of the papers that is stored."""
    rows = await db.all("SELECT key, stream_hash FROM papers WHERE key IN (SELECT value FROM json_each(:k))", k=keys)
    return {row["key"]: row["stream_hash"] for row in rows}


async def set_stream_hashes(tx: Session, hashes: Mapping[int, int]) -> None:
    await tx.run(
        "UPDATE papers SET stream_hash = new.value ->> 1 FROM json_each(:pairs) new WHERE papers.key = new.value ->> 0",
        pairs=list(hashes.items()),
    )


def _seconds(when: datetime | None) -> int | None:
    return int(when.timestamp()) if when else None


def _paper(row: sqlite3.Row) -> Paper:
    return Paper(
        id=ids.id_of(row["key"]),
        title=row["title"],
        authors=tuple(json.loads(row["authors"])),
        abstract=row["abstract"],
        categories=tuple(row["categories"].split()),
        published=optional_moment(row["published"]),
        updated=optional_moment(row["updated"]),
        version=row["version"],
        comment=row["comment"],
        journal_ref=row["journal_ref"],
        doi=row["doi"],
        source=Source(row["source"]),
    )
