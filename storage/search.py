"""Full-text queries. Every `expression` is an FTS5 query built by bot.rules.words."""

from datetime import datetime

from storage.session import Session

RANKED = 2000  # ranking costs time for every match, so of more than this only the newest are ranked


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
