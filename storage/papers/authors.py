"""Printed names, and the papers that carry them."""

import json
from collections.abc import Iterable

from storage.models.lists import Selection, Spelling
from storage.papers.papers import NameKeys
from storage.session import Session

AFTER_ALL = "\U0010ffff"  # a prefix followed by this sorts after all that start with the prefix


async def with_keys(db: Session, keys: Iterable[str]) -> list[Spelling]:
    rows = await db.all(
        "SELECT id, printed FROM names WHERE key IN (SELECT value FROM json_each(:keys))",
        keys=list(keys),
    )
    return [Spelling(*row) for row in rows]


async def in_family(db: Session, prefix: str, limit: int) -> list[Spelling]:
    """Names whose family key starts with the prefix, such as "yu c"."""
    rows = await db.all(
        "SELECT id, printed FROM names WHERE family_key BETWEEN :prefix AND :last LIMIT :limit",
        prefix=prefix,
        last=prefix + AFTER_ALL,
        limit=limit,
    )
    return [Spelling(*row) for row in rows]


async def select(db: Session, selection: Selection) -> list[int]:
    """The keys of a list's papers, newest first."""
    # As one value: thousands of rows would each have to win Python's lock back from other threads.
    keys = await db.value(
        """
        SELECT json_group_array(paper) FROM (SELECT DISTINCT paper FROM (
            SELECT paper, submitted FROM authorships
            WHERE name IN (SELECT value FROM json_each(:spellings))
            UNION ALL
            SELECT key, submitted FROM papers INDEXED BY papers_listing WHERE key IN (
                SELECT paper FROM attributions WHERE name_key = :name_key
                UNION ALL
                SELECT value FROM json_each(:also)))
        WHERE (:categories = '[]' OR EXISTS (
            SELECT 1 FROM papers INDEXED BY papers_listing CROSS JOIN json_each(:categories)
            WHERE papers.key = paper AND instr(' ' || categories || ' ', value)))
        AND (:year IS NULL OR CAST(strftime('%Y', submitted, 'unixepoch') AS INTEGER) = :year)
        AND (:expression = '' OR +paper IN (
            SELECT rowid FROM search WHERE search MATCH :expression))
        ORDER BY submitted DESC, paper DESC)
        """,
        spellings=list(selection.spellings),
        name_key=selection.name_key,
        also=list(selection.also),
        categories=list(selection.categories),
        year=selection.year,
        expression=selection.expression,
    )
    return list(json.loads(keys))


async def most_shared(
    db: Session,
    printed: Iterable[str],
    among: Iterable[int],
    limit: int,
) -> list[int]:
    """The papers, among the given ones, that have the most of these authors."""
    return await db.column(
        """
        SELECT paper FROM names CROSS JOIN authorships ON name = names.id
        WHERE printed IN (SELECT value FROM json_each(:printed))
        AND +paper IN (SELECT value FROM json_each(:among))
        GROUP BY paper ORDER BY count(*) DESC, paper DESC LIMIT :limit
        """,
        printed=list(printed),
        among=list(among),
        limit=limit,
    )


async def attributed(db: Session, name_key: str) -> set[int]:
    sql = "SELECT paper FROM attributions WHERE name_key = :name_key"
    return set(await db.column(sql, name_key=name_key))


async def attribute(tx: Session, name_key: str, papers: list[int]) -> None:
    """Add to a name's list those of the papers that are stored."""
    await tx.run(
        """
        INSERT OR IGNORE INTO attributions
        SELECT :name_key, key FROM papers WHERE key IN (SELECT value FROM json_each(:papers))
        """,
        name_key=name_key,
        papers=papers,
    )


async def rekey(tx: Session, name_keys: NameKeys) -> None:
    """Recompute every name's keys, and drop what was derived from the old ones."""
    last = 0
    next_names = "SELECT id, printed FROM names WHERE id > :last ORDER BY id LIMIT 5000"
    while rows := await tx.all(next_names, last=last):
        await tx.run(
            """
            UPDATE names SET key = new.value ->> 1, family_key = new.value ->> 2
            FROM json_each(:rows) AS new WHERE names.id = new.value ->> 0
            """,
            rows=[(name, *name_keys(printed)) for name, printed in rows],
        )
        last = rows[-1]["id"]
    await tx.run("DELETE FROM attributions")
    await tx.run("DELETE FROM catalogues")
