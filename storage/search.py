"""Full-text queries. Every `expression` is an FTS5 query built by bot.rules.words."""

from datetime import datetime

from storage.session import Session, optional_moment

RANKED = 2000  # ranking costs time for every match, so of more than this only the newest are ranked


async def best(db: Session, expression: str, limit: int) -> list[int]:
    """The best matches, a word in the title counting most."""
    return await db.column(
        """
        SELECT rowid FROM (
            SELECT rowid, bm25(search, 8, 1) AS score FROM search WHERE search MATCH :expression
            ORDER BY rowid DESC LIMIT :ranked)
        ORDER BY score, rowid DESC LIMIT :limit
        """,
        expression=expression,
        ranked=RANKED,
        limit=limit,
    )


async def count(db: Session, expression: str) -> int:
    """How many papers match, up to RANKED."""
    return int(
        await db.value(
            "SELECT count(*) FROM (SELECT 1 FROM search WHERE search MATCH :expression LIMIT :ranked)",
            expression=expression,
            ranked=RANKED,
        )
    )


async def recent_categories(db: Session, expression: str, first_key: int, since: datetime) -> list[list[str]]:
    """The categories of each matching paper submitted since then."""
    found = await db.column(
        """
        SELECT categories FROM search CROSS JOIN papers INDEXED BY papers_listing ON key = search.rowid
        WHERE search MATCH :expression AND search.rowid >= :first_key AND submitted >= :since
        """,
        expression=expression,
        first_key=first_key,
        since=since,
    )
    return [categories.split() for categories in found]


async def newest_submission(db: Session, first_key: int) -> datetime | None:
    return optional_moment(await db.value("SELECT max(submitted) FROM papers WHERE key >= :key", key=first_key))
