"""Queries with a star.

For a prefix, FTS5 reads every entry of every matching word, however few papers are asked about:
https://www.sqlite.org/fts5.html#prefix_indexes. An index of prefixes would take too much disk.
"""

import asyncio
import re
import sqlite3
from array import array
from collections.abc import Collection, Sequence
from contextlib import closing

from storage.papers.authors import AFTER_ALL
from storage.session import Session

_PREFIX = re.compile(r'(\w+)"\*')


def of(expression: str) -> set[str]:
    """The prefixes in an FTS5 query: its words that end in a star."""
    return set(_PREFIX.findall(expression))


async def occurrences(db: Session, prefix: str, limit: int) -> int:
    """How often words with this prefix occur in the index. Counting stops at the limit."""
    await db.run(
        "CREATE VIRTUAL TABLE IF NOT EXISTS temp.words USING fts5vocab(main, search, instance)"
    )
    count = await db.value(
        """
        SELECT count(*) FROM (
            SELECT 1 FROM temp.words WHERE term >= :prefix AND term <= :end LIMIT :limit)
        """,
        prefix=prefix,
        end=prefix + AFTER_ALL,
        limit=limit,
    )
    return int(count)


async def matching(
    db: Session,
    expressions: Collection[str],
    papers: Collection[int],
) -> dict[str, Sequence[int]]:
    """For each query, those of these stored papers that match.

    They get an index of their own, so the time does not depend on how many others are stored.
    """
    if not expressions:
        return {}
    texts = await db.value(
        """
        SELECT json_group_array(json_array(key, title, abstract)) FROM searchable
        WHERE key IN (SELECT value FROM json_each(:papers))
        """,
        papers=list(papers),
    )
    return await asyncio.to_thread(_match_in_memory, expressions, texts)


def _match_in_memory(expressions: Collection[str], texts: str) -> dict[str, Sequence[int]]:
    with closing(sqlite3.connect(":memory:")) as scratch:
        scratch.execute(
            """
            CREATE VIRTUAL TABLE search USING fts5(
                title, abstract, content = '',
                tokenize = 'unicode61 remove_diacritics 2')  -- as in the stored index
            """
        )
        scratch.execute(
            """
            INSERT INTO search (rowid, title, abstract)
            SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each(?)
            """,
            [texts],
        )
        keys: dict[str, Sequence[int]] = {}
        for expression in expressions:
            rows = scratch.execute("SELECT rowid FROM search WHERE search MATCH ?", [expression])
            keys[expression] = array("q", (key for (key,) in rows))
        return keys
