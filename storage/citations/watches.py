"""Whose citations each subscription wants, and what each destination has been told."""

import json
import sqlite3
from collections.abc import Collection
from datetime import date, datetime

from storage.fingerprints import fingerprint
from storage.models.citations import UntoldPaper, Watch
from storage.session import Session
from storage.subscriptions.subscriptions import WANTS_CITATIONS

_OF_DESTINATION = "subscription IN (SELECT id FROM subscriptions WHERE destination = :destination)"


async def plan_fingerprints(db: Session, after: int, limit: int) -> dict[int, int]:
    """For the next subscriptions to people, by id, a fingerprint of what decides their papers."""
    rows = await db.all(
        f"""
        SELECT subscriptions.id, json_array(
            person, everyone, {WANTS_CITATIONS}, category, max_authors, name, anchor, has_namesakes,
            joined, subscriptions.left,
            (SELECT json_group_array(json_array(query, read_at))
             FROM other_names LEFT JOIN catalogues USING (query) WHERE person = people.id),
            (SELECT read_at FROM catalogues WHERE catalogues.query = people.query),
            (SELECT group_concat(paper || ':' || theirs) FROM claims WHERE person = people.id))
        FROM subscriptions CROSS JOIN people ON people.id = person
        WHERE subscriptions.id > :after ORDER BY subscriptions.id LIMIT :limit
        """,
        after=after,
        limit=limit,
    )
    return {subscription: fingerprint(content) for subscription, content in rows}


async def watched(db: Session, subscription: int) -> set[int]:
    sql = "SELECT paper FROM citation_watches WHERE subscription = :id"
    return set(await db.column(sql, id=subscription))


async def watch(tx: Session, subscription: int, papers: Collection[int]) -> None:
    """Watch these papers and no others, if the subscription still exists."""
    dropped = await tx.column(
        """
        DELETE FROM citation_watches
        WHERE subscription = :id AND paper NOT IN (SELECT value FROM json_each(:papers))
        RETURNING paper
        """,
        id=subscription,
        papers=list(papers),
    )
    if dropped:  # if one is watched again, its first citations must not be told a second time
        await tx.run(
            "UPDATE subscriptions SET silent_through = max(silent_through, :paper) WHERE id = :id",
            id=subscription,
            paper=max(dropped),
        )
    await tx.run(
        """
        INSERT OR IGNORE INTO citation_watches (subscription, paper)
        SELECT subscriptions.id, value FROM subscriptions, json_each(:papers)
        WHERE subscriptions.id = :id
        """,
        id=subscription,
        papers=list(papers),
    )


async def start(tx: Session, papers: Collection[int], day: datetime) -> None:
    """Start the new watches of these papers. A watch tells only of citations stored after that.

    A watch starts once its paper's whole list has been fetched on this day, so that the earlier
    citations stay silent. But a paper that was announced after its author was followed has no
    earlier ones, and its watch starts at once.
    """
    await tx.run(
        """
        UPDATE citation_watches AS watch
        SET heard = (SELECT coalesce(max(id), 0) FROM citation_links)
        WHERE heard IS NULL AND paper IN (SELECT value FROM json_each(:papers)) AND (
            EXISTS (
                SELECT 1 FROM citing_lists CROSS JOIN figures USING (paper)
                WHERE paper = watch.paper
                AND whole_at IS NOT NULL AND next_offset = 0 AND listed = citations
                AND max(figures.read_at, citing_lists.read_at) >= :day)
            OR EXISTS (
                SELECT 1 FROM reported, subscriptions
                WHERE paper = watch.paper AND id = watch.subscription
                AND at >= created_at AND paper > silent_through))
        """,
        papers=list(papers),
        day=day,
    )


async def destinations_with_news(db: Session) -> list[int]:
    return await db.column(
        """
        SELECT DISTINCT destination FROM citation_watches AS watch
        CROSS JOIN subscriptions ON subscriptions.id = subscription
        WHERE EXISTS (SELECT 1 FROM citation_links WHERE paper = watch.paper AND id > heard)
        """,
    )


async def untold(db: Session, destination: int) -> list[UntoldPaper]:
    """The newly linked citing papers, in the order in which they were found."""
    rows = await db.all(
        f"""
        WITH news AS (
            SELECT citing FROM citation_watches AS watch
            CROSS JOIN citation_links AS link ON link.paper = watch.paper AND link.id > heard
            WHERE {_OF_DESTINATION}
            EXCEPT SELECT citing FROM citations_told WHERE destination = :destination)
        SELECT citing_papers.*, json_group_array(
            json_array(paper, subscription, name, ifnull(citation_links.id > heard, 0), NOT EXISTS (
                SELECT 1 FROM citation_links AS earlier
                WHERE earlier.paper = citation_links.paper AND earlier.id <= heard))) AS watches
        FROM news CROSS JOIN citing_papers ON citing_papers.id = news.citing
        CROSS JOIN citation_links USING (citing) CROSS JOIN citation_watches USING (paper)
        CROSS JOIN subscriptions ON subscriptions.id = subscription
        CROSS JOIN people ON people.id = person
        WHERE destination = :destination GROUP BY citing_papers.id ORDER BY max(citation_links.id)
        """,
        destination=destination,
    )
    return [_untold(row) for row in rows]


async def mark_told(tx: Session, destination: int, citing: list[int]) -> None:
    """Note that the destination has heard of all links so far, and of these papers for good."""
    await tx.run(
        "INSERT INTO citations_told SELECT :destination, value FROM json_each(:citing)",
        destination=destination,
        citing=citing,
    )
    await tx.run(
        f"""
        UPDATE citation_watches AS watch SET heard = (SELECT max(id) FROM citation_links)
        WHERE {_OF_DESTINATION}
        AND EXISTS (SELECT 1 FROM citation_links WHERE paper = watch.paper AND id > heard)
        """,
        destination=destination,
    )


def _untold(row: sqlite3.Row) -> UntoldPaper:
    return UntoldPaper(
        id=row["id"],
        title=row["title"],
        url=row["url"],
        authors=tuple(json.loads(row["authors"])),
        published=date.fromisoformat(row["published"]) if row["published"] else None,
        watches=tuple(Watch(*watch) for watch in json.loads(row["watches"])),
    )
