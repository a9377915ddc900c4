"""Writing and reading papers, with their authorships and full-text entries."""

import asyncio
import json
import sqlite3
from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from storage.models import ids
from storage.models.paper import Paper, Source
from storage.session import Session, optional_moment

NameKeys = Callable[[str], tuple[str, str]]  # a printed name's key and family key

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Rules(NamedTuple):
    """What storing needs from the layer above."""

    name_keys: NameKeys
    accented: Callable[[str], str]


async def put(tx: Session, papers: Collection[Paper], rules: Rules, now: datetime, *, pinned: bool) -> None:
    """Insert the papers, or replace the stored ones. Those stay as pinned as they were."""
    if not papers:
        return
    rows = await asyncio.to_thread(lambda: [_row(paper, rules, now, pinned) for paper in papers])
    keys = [row[0] for row in rows]
    replaced = await _unindex(tx, keys)
    await tx.insert(
        """
        INSERT INTO papers (key, submitted, published, updated, version, source, categories, title, authors,
                            abstract, comment, journal_ref, doi, stored_at, pinned, accented_title, accented_abstract)
        VALUES {rows}
        ON CONFLICT (key) DO UPDATE SET
            submitted = excluded.submitted, published = excluded.published, updated = excluded.updated,
            version = excluded.version, source = excluded.source, categories = excluded.categories,
            title = excluded.title, authors = excluded.authors, abstract = excluded.abstract,
            comment = excluded.comment, journal_ref = excluded.journal_ref, doi = excluded.doi,
            stored_at = excluded.stored_at,
            accented_title = excluded.accented_title, accented_abstract = excluded.accented_abstract
        """,
        rows,
    )
    await _add_names(tx, {name for paper in papers for name in paper.authors}, rules.name_keys)
    await _index(tx, keys)
    await tx.run("UPDATE totals SET papers = papers + :added", added=len(keys) - replaced)


async def remove(tx: Session, keys: list[int]) -> None:
    removed = await _unindex(tx, keys)
    await tx.run("DELETE FROM papers WHERE key IN (SELECT value FROM json_each(:keys))", keys=keys)
    await tx.run("UPDATE totals SET papers = papers - :removed", removed=removed)


async def _add_names(tx: Session, printed: set[str], name_keys: NameKeys) -> None:
    """Working out a name's keys costs more than looking it up, and most names are known."""
    unknown = await tx.value(
        "SELECT json_group_array(value) FROM json_each(:printed) WHERE value NOT IN (SELECT printed FROM names)",
        printed=printed,
    )
    rows = await asyncio.to_thread(lambda: [(name, *name_keys(name)) for name in sorted(json.loads(unknown))])
    await tx.insert("INSERT OR IGNORE INTO names (printed, key, family_key) VALUES {rows}", rows)


async def _index(tx: Session, keys: list[int]) -> None:
    await tx.run(
        """
        INSERT OR IGNORE INTO authorships (name, paper, position, submitted)
        SELECT names.id, papers.key, author.key, submitted
        FROM papers CROSS JOIN json_each(papers.authors) AS author CROSS JOIN names ON printed = author.value
        WHERE papers.key IN (SELECT value FROM json_each(:keys)) ORDER BY 1, 2
        """,
        keys=keys,
    )
    await tx.run(
        """
        INSERT INTO search (rowid, title, abstract)
        SELECT key, title, abstract FROM searchable WHERE key IN (SELECT value FROM json_each(:keys))
        """,
        keys=keys,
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


def _row(p: Paper, rules: Rules, now: datetime, pinned: bool) -> tuple[Any, ...]:
    return (
        *(p.key, _seconds(p.submitted), _seconds(p.published), _seconds(p.updated), p.version, int(p.source)),
        *(" ".join(p.categories), p.title, _encode(p.authors), p.abstract, p.comment, p.journal_ref, p.doi),
        *(_seconds(now), int(pinned)),
        *(accented if (accented := rules.accented(text)) != text else None for text in (p.title, p.abstract)),
    )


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
