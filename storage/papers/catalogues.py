"""Which author searches have been read to their end, and how far the others have come."""

import json
import sqlite3
from datetime import datetime

from storage.models.catalogues import Catalogue, CatalogueRead, SearchCursor
from storage.session import Session, moment, optional_moment

_UNREAD = "query NOT IN (SELECT query FROM catalogues WHERE with_spellings)"


async def get(db: Session, query: str) -> Catalogue | None:
    rows = await db.all(
        "SELECT first_read_at, read_at FROM catalogues WHERE query = :query",
        query=query,
    )
    if not rows:
        return None
    return Catalogue(moment(rows[0]["first_read_at"]), moment(rows[0]["read_at"]))


async def read_among(db: Session, queries: list[str]) -> set[str]:
    sql = "SELECT query FROM catalogues WHERE query IN (SELECT value FROM json_each(:queries))"
    return set(await db.column(sql, queries=queries))


async def mark_read(
    tx: Session,
    query: str,
    name_key: str,
    as_of: datetime,
    now: datetime | None = None,
) -> None:
    """Note that the index holds all that the search listed at `as_of`.

    `now` is when a long read ended. If a paper of the name is stored after that time, the author is
    taken to have been added to it. So `now` must not be earlier than the read's own pages.
    """
    await tx.run(
        """
        INSERT INTO catalogues VALUES (:query, :name_key, coalesce(:now, :as_of), :as_of, 1)
        ON CONFLICT (query) DO UPDATE SET read_at = max(read_at, :as_of), with_spellings = 1
        """,
        query=query,
        name_key=name_key,
        as_of=as_of,
        now=now,
    )


async def owners_waiting(db: Session) -> list[int]:
    """The servers and users who follow a name whose back catalogue has never been read."""
    return await db.column(f"SELECT DISTINCT owner FROM followed_names WHERE {_UNREAD}")


async def unread_names(db: Session, owner: int, limit: int) -> list[str]:
    """The owner's followed names whose back catalogue has never been read, the oldest first."""
    return await db.column(
        f"""
        SELECT DISTINCT name FROM followed_names WHERE owner = :owner AND {_UNREAD}
        ORDER BY person LIMIT :limit
        """,
        owner=owner,
        limit=limit,
    )


async def unfinished(db: Session, query: str) -> CatalogueRead | None:
    rows = await db.all("SELECT * FROM catalogue_reads WHERE query = :query", query=query)
    return next(map(_read, rows), None)


async def unfinished_with(db: Session, name: str) -> list[CatalogueRead]:
    """The unfinished searches that cover this name."""
    rows = await db.all(
        "SELECT * FROM catalogue_reads WHERE :name IN (SELECT value FROM json_each(names))",
        name=name,
    )
    return [_read(row) for row in rows]


async def save_progress(tx: Session, read: CatalogueRead) -> None:
    await tx.run(
        """
        INSERT OR REPLACE INTO catalogue_reads
        VALUES (:query, :names, :began_at, :size, :start, :submitted_by)
        """,
        query=read.query,
        names=read.names,
        began_at=read.began_at,
        size=read.cursor.size,
        start=read.cursor.start,
        submitted_by=read.cursor.submitted_by,
    )


async def drop_progress(tx: Session, query: str) -> None:
    await tx.run("DELETE FROM catalogue_reads WHERE query = :query", query=query)


async def expire_progress(tx: Session) -> None:
    """Forget the unfinished searches whose stored pages pruning may take, or that nobody awaits."""
    await tx.run(
        f"""
        DELETE FROM catalogue_reads
        WHERE EXISTS (
            SELECT 1 FROM json_each(names) WHERE value NOT IN (SELECT name FROM followed_names))
        OR NOT EXISTS (
            SELECT 1 FROM json_each(names)
            WHERE value IN (SELECT name FROM followed_names WHERE {_UNREAD}))
        """,
    )


def _read(row: sqlite3.Row) -> CatalogueRead:
    cursor = SearchCursor(row["size"], row["start"], optional_moment(row["submitted_by"]))
    return CatalogueRead(row["query"], json.loads(row["names"]), moment(row["began_at"]), cursor)
