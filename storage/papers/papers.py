"""Writing and reading papers, with their authorships and full-text entries."""

import asyncio
import json
import sqlite3
from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from more_itertools import chunked

from storage.models import ids
from storage.models.paper import Paper, Source
from storage.papers import search
from storage.session import Session, optional_moment

NameKeys = Callable[[str], tuple[str, str]]  # a printed name's key and family key

READ_AT_ONCE = 500  # so that decoding never holds up the event loop

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Rules(NamedTuple):
    """What storing needs from the layer above."""

    name_keys: NameKeys
    spell: search.Spell


async def put(
    tx: Session,
    papers: Collection[Paper],
    rules: Rules,
    now: datetime,
    *,
    pinned: bool,
) -> None:
    """Insert the papers, or replace the stored ones. `pinned` applies only to those inserted."""
    if not papers:
        return
    rows = await asyncio.to_thread(lambda: [_row(paper, rules, now, pinned) for paper in papers])
    keys = [row[0] for row in rows]
    replaced = await _unindex(tx, keys)
    unknown = await _unknown_names(tx, {name for paper in papers for name in paper.authors})
    # Python works out the names' keys while SQLite indexes the texts.
    name_rows = asyncio.create_task(asyncio.to_thread(_name_rows, unknown, rules.name_keys))
    try:
        await _write_rows(tx, rows)
        await search.index(tx, keys)
        await _add_names(tx, await name_rows)
    finally:
        name_rows.cancel()
    await _add_authorships(tx, keys)
    await tx.run("UPDATE totals SET papers = papers + :added", added=len(keys) - replaced)


async def _write_rows(tx: Session, rows: list[tuple[Any, ...]]) -> None:
    await tx.insert(
        """
        INSERT INTO papers (
            key, submitted, published, updated, version, source, categories, title, authors,
            abstract, comment, journal_ref, doi, stored_at, pinned,
            indexed_title, indexed_abstract, same_start, same_end, extra_words)
        VALUES {rows}
        ON CONFLICT (key) DO UPDATE SET
            submitted = excluded.submitted, published = excluded.published,
            updated = excluded.updated, version = excluded.version, source = excluded.source,
            categories = excluded.categories, title = excluded.title, authors = excluded.authors,
            abstract = excluded.abstract, comment = excluded.comment,
            journal_ref = excluded.journal_ref, doi = excluded.doi, stored_at = excluded.stored_at,
            indexed_title = excluded.indexed_title, indexed_abstract = excluded.indexed_abstract,
            same_start = excluded.same_start, same_end = excluded.same_end,
            extra_words = excluded.extra_words
        """,
        rows,
    )


async def remove(tx: Session, keys: list[int]) -> None:
    removed = await _unindex(tx, keys)
    await tx.run("DELETE FROM papers WHERE key IN (SELECT value FROM json_each(:keys))", keys=keys)
    await tx.run("UPDATE totals SET papers = papers - :removed", removed=removed)


async def _unknown_names(tx: Session, printed: set[str]) -> list[str]:
    """Working out a name's keys costs more than looking it up, and most names are known."""
    unknown = await tx.value(
        """
        SELECT json_group_array(value) FROM json_each(:printed)
        WHERE value NOT IN (SELECT printed FROM names)
        """,
        printed=printed,
    )
    return list(json.loads(unknown))


def _name_rows(printed: list[str], name_keys: NameKeys) -> list[tuple[str, str, str]]:
    return [(name, *name_keys(name)) for name in sorted(printed)]


async def _add_names(tx: Session, rows: list[tuple[str, str, str]]) -> None:
    await tx.insert("INSERT OR IGNORE INTO names (printed, key, family_key) VALUES {rows}", rows)


async def _add_authorships(tx: Session, keys: list[int]) -> None:
    await tx.run(
        """
        INSERT OR IGNORE INTO authorships (name, paper, position, submitted)
        SELECT names.id, papers.key, author.key, submitted
        FROM papers CROSS JOIN json_each(papers.authors) AS author
        CROSS JOIN names ON printed = author.value
        WHERE papers.key IN (SELECT value FROM json_each(:keys)) ORDER BY 1, 2
        """,
        keys=keys,
    )


async def _unindex(tx: Session, keys: list[int]) -> int:
    """Remove the text entries and authorships of those papers that are stored, and count them."""
    stored = await tx.column(
        "SELECT key FROM papers WHERE key IN (SELECT value FROM json_each(:keys))",
        keys=keys,
    )
    if not stored:
        return 0
    await search.unindex(tx, stored)
    names = await tx.column(
        """
        DELETE FROM authorships WHERE (name, paper) IN (
            SELECT names.id, papers.key
            FROM papers CROSS JOIN json_each(papers.authors) AS author
            CROSS JOIN names ON printed = author.value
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
    stored: dict[int, Paper] = {}
    for some in chunked(keys, READ_AT_ONCE):
        rows = await db.all(
            """
            SELECT papers.* FROM json_each(:keys) AS wanted
            CROSS JOIN papers ON papers.key = wanted.value
            """,
            keys=some,
        )
        stored.update((row["key"], _paper(row)) for row in rows)
    return stored


async def count(db: Session) -> int:
    return int(await db.value("SELECT papers FROM totals"))


async def pin(tx: Session, keys: list[int]) -> None:
    """Keep the papers from being pruned."""
    await tx.run(
        """
        UPDATE papers SET pinned = 1
        WHERE key IN (SELECT value FROM json_each(:keys)) AND NOT pinned
        """,
        keys=keys,
    )


async def stream_hashes(db: Session, keys: list[int]) -> dict[int, int | None]:
    """The hash of each stored paper as the stream last sent it, or None if it never did."""
    rows = await db.all(
        "SELECT key, stream_hash FROM papers WHERE key IN (SELECT value FROM json_each(:keys))",
        keys=keys,
    )
    return {row["key"]: row["stream_hash"] for row in rows}


async def set_stream_hashes(tx: Session, hashes: Mapping[int, int]) -> None:
    await tx.run(
        """
        UPDATE papers SET stream_hash = new.value ->> 1
        FROM json_each(:pairs) AS new WHERE papers.key = new.value ->> 0
        """,
        pairs=list(hashes.items()),
    )


def _seconds(when: datetime | None) -> int | None:
    return int(when.timestamp()) if when else None


def _row(paper: Paper, rules: Rules, now: datetime, pinned: bool) -> tuple[Any, ...]:
    return (
        paper.key,
        _seconds(paper.submitted),
        _seconds(paper.published),
        _seconds(paper.updated),
        paper.version,
        int(paper.source),
        " ".join(paper.categories),
        paper.title,
        _encode(paper.authors),
        paper.abstract,
        paper.comment,
        paper.journal_ref,
        paper.doi,
        _seconds(now),
        int(pinned),
        *search.indexed_text(paper.title, paper.abstract, rules.spell),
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
