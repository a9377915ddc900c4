"""Which author searches have been read to their end, and when."""

from datetime import datetime

from storage.models.catalogues import Catalogue
from storage.session import Session, moment


async def get(db: Session, query: str) -> Catalogue | None:
    rows = await db.all("SELECT first_read_at, read_at FROM catalogues WHERE query = :query", query=query)
    return Catalogue(*map(moment, rows[0])) if rows else None


async def read_among(db: Session, queries: list[str]) -> set[str]:
    sql = "SELECT query FROM catalogues WHERE query IN (SELECT value FROM json_each(:queries))"
    return set(await db.column(sql, queries=queries))


async def mark_read(tx: Session, query: str, name_key: str, now: datetime) -> None:
    await tx.run(
        """
        INSERT INTO catalogues VALUES (:query, :name_key, :now, :now)
        ON CONFLICT (query) DO UPDATE SET read_at = :now
        """,
        query=query,
        name_key=name_key,
        now=now,
    )


async def unread_names(db: Session, limit: int) -> list[str]:
    """Followed names whose back catalogue has never been read."""
    return await db.column(
        """
        SELECT DISTINCT name FROM people
        WHERE query NOT IN (SELECT query FROM catalogues) ORDER BY id LIMIT :limit
        """,
        limit=limit,
    )
