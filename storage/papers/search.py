"""The full-text index. Every `expression` is an FTS5 query built by bot.rules.words."""

import asyncio
import json
import sqlite3
from bisect import bisect_left
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import aiosqlite

from storage import schema
from storage.errors import translated
from storage.session import Session

Spell = Callable[[str], tuple[str, str]]  # a text as it is indexed, and the extra words for it

RANKED = 2000  # ranking costs time for every match, so of more than this only the newest are ranked


class IndexedText(NamedTuple):
    title: str | None  # None: as it is stored
    abstract: str | None  # only the stretch that differs from the stored one; None: none does
    same_start: int  # characters of the stored abstract before that stretch
    same_end: int  # and after it
    extra_words: str | None  # indexed after the abstract; None: there are none


class StoredText(NamedTuple):
    key: int
    title: str
    abstract: str
    indexed: IndexedText


@asynccontextmanager
async def time_limited(path: Path, seconds: float) -> AsyncIterator[Session]:
    """A reader of its own, which holds up no other. It stops with TimeoutError after that long."""
    with translated(path):
        connection = await aiosqlite.connect(schema.address(path, "ro"), uri=True)
    try:
        connection.row_factory = sqlite3.Row
        async with asyncio.timeout(seconds):
            yield Session(connection, path)
    finally:
        await connection.interrupt()
        await connection.close()


async def best(db: Session, expression: str) -> list[int]:
    """Up to RANKED matches, the best first. A word in the title counts most."""
    return await db.column(
        """
        SELECT rowid FROM (
            SELECT rowid, bm25(search, 8, 1) AS score FROM search WHERE search MATCH :expression
            ORDER BY rowid DESC LIMIT :ranked)
        ORDER BY score, rowid DESC
        """,
        expression=expression,
        ranked=RANKED,
    )


async def recent_categories(
    db: Session,
    expression: str,
    first_key: int,
    since: datetime,
) -> list[list[str]]:
    """The categories of each matching paper submitted since then. Every paper matches ""."""
    if expression:
        sql = """
            SELECT json_group_array(categories)
            FROM search CROSS JOIN papers INDEXED BY papers_listing ON key = search.rowid
            WHERE search MATCH :expression AND search.rowid >= :first_key AND submitted >= :since
        """
    else:
        sql = """
            SELECT json_group_array(categories) FROM papers INDEXED BY papers_listing
            WHERE key >= :first_key AND submitted >= :since
        """
    listed = await db.value(sql, expression=expression, first_key=first_key, since=since)
    return [categories.split() for categories in json.loads(listed)]


def indexed_text(title: str, abstract: str, spell: Spell) -> IndexedText:
    """What to store beside a paper for the index. The view `searchable` puts it together."""
    indexed_title = "".join(spell(title))
    indexed_abstract, extra_words = spell(abstract)
    changed_title = indexed_title if indexed_title != title else None
    if indexed_abstract == abstract:
        return IndexedText(changed_title, None, 0, 0, extra_words or None)
    same_start = _shared_start(abstract, indexed_abstract)
    same_end = _shared_start(abstract[same_start:][::-1], indexed_abstract[same_start:][::-1])
    stretch = indexed_abstract[same_start : len(indexed_abstract) - same_end]
    return IndexedText(changed_title, stretch, same_start, same_end, extra_words or None)


def _shared_start(a: str, b: str) -> int:
    """How many characters two texts start with alike. A search by halves beats a loop here."""
    positions = range(min(len(a), len(b)))
    return bisect_left(positions, True, key=lambda last: not a.startswith(b[: last + 1]))


async def index(tx: Session, keys: list[int]) -> None:
    await tx.run(
        """
        INSERT INTO search (rowid, title, abstract)
        SELECT key, title, abstract FROM searchable
        WHERE key IN (SELECT value FROM json_each(:keys))
        """,
        keys=keys,
    )


async def unindex(tx: Session, keys: list[int]) -> None:
    """Call this before the papers change: FTS5 reads their texts to learn what to remove.

    https://www.sqlite.org/fts5.html#external_content_tables
    """
    await tx.run(
        "DELETE FROM search WHERE rowid IN (SELECT value FROM json_each(:keys))",
        keys=keys,
    )


async def texts_after(db: Session, key: int, limit: int) -> list[StoredText]:
    """The texts of the next papers, in the order of their keys."""
    rows = await db.all(
        """
        SELECT key, title, abstract,
               indexed_title, indexed_abstract, same_start, same_end, extra_words
        FROM papers WHERE key > :key ORDER BY key LIMIT :limit
        """,
        key=key,
        limit=limit,
    )
    return [
        StoredText(key, title, abstract, IndexedText(*indexed))
        for key, title, abstract, *indexed in rows
    ]


async def reindex(tx: Session, texts: Mapping[int, IndexedText]) -> None:
    """Replace the entries of stored papers."""
    keys = list(texts)
    await unindex(tx, keys)
    await tx.insert(
        """
        WITH new (paper, title, abstract, same_start, same_end, extra_words) AS (VALUES {rows})
        UPDATE papers SET
            indexed_title = new.title, indexed_abstract = new.abstract,
            same_start = new.same_start, same_end = new.same_end, extra_words = new.extra_words
        FROM new WHERE key = new.paper
        """,
        [(key, *text) for key, text in texts.items()],
    )
    await index(tx, keys)
