"""Citations that wait to be told: the outbox's second queue.

A destination's alerts are settled in the order of their ids, so one number records how far.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from functools import cache

from pydantic import TypeAdapter

from storage.models.alerts import Alert, AlertList, AlertQueue, CitedPaper
from storage.models.citations import Citation
from storage.models.messages import Due
from storage.session import Session, optional_moment
from storage.subscriptions.subscriptions import WANTS_CITATIONS

PAGE = 200  # alerts that are read, or deleted, at once

_NEWEST = "(SELECT coalesce(max(id), 0) FROM alerts WHERE destination = :destination)"


@cache
def _citation_adapter() -> TypeAdapter[Citation]:
    return TypeAdapter(Citation)


async def add(
    tx: Session,
    destination: int,
    citations: Sequence[Citation],
    followers: Mapping[int, Collection[int]],
) -> None:
    """Queue the citations. `followers` gives the subscriptions that follow each cited paper."""
    rows = []
    for citation in citations:
        causes = [(paper, follower) for paper in citation.cited for follower in followers[paper]]
        stored = _citation_adapter().dump_json(citation).decode()
        rows.append((destination, stored, json.dumps(causes)))
    await tx.insert("INSERT INTO alerts (destination, citation, causes) VALUES {rows}", rows)


async def due_times(db: Session) -> list[Due]:
    """The destinations that have alerts to send, or to look for in their history."""
    rows = await db.all(
        """
        SELECT id, 0 FROM destinations AS d
        WHERE alerts_released > alerts_settled OR digest_due IS NULL AND EXISTS (
            SELECT 1 FROM alerts WHERE destination = d.id AND alerts.id > alerts_settled)
        UNION ALL
        SELECT id, coalesce(history_retry_at, 0) FROM destinations
        WHERE id IN (SELECT destination FROM alerts WHERE maybe_sent_since IS NOT NULL)
        """,
    )
    return [Due(*row) for row in rows]


async def waiting_counts(db: Session) -> dict[int, int]:
    """How many alerts wait, by destination."""
    rows = await db.all(
        """
        SELECT destination, count(*) FROM alerts JOIN destinations ON destinations.id = destination
        WHERE alerts.id > alerts_settled OR maybe_sent_since IS NOT NULL GROUP BY destination
        """,
    )
    return {row[0]: row[1] for row in rows}


async def queue(db: Session, destination: int) -> AlertQueue | None:
    """Which alerts are due, or None. Where there is a digest, only those released with it are."""
    rows = await db.all(
        f"""
        SELECT alerts_settled, iif(digest_due IS NULL, {_NEWEST}, alerts_released) AS due,
               alerts_continue
        FROM destinations WHERE id = :destination AND due > alerts_settled
        """,
        destination=destination,
    )
    if not rows:
        return None
    (row,) = rows
    return AlertQueue(row["alerts_settled"], row["due"], bool(row["alerts_continue"]))


async def between(db: Session, destination: int, after: int, through: int) -> list[Alert]:
    """A page of the alerts with ids in that range, in order."""
    rows = await db.all(
        """
        SELECT id, citation FROM alerts
        WHERE destination = :destination AND id > :after AND id <= :through ORDER BY id LIMIT :limit
        """,
        destination=destination,
        after=after,
        through=through,
        limit=PAGE,
    )
    cited = await cited_papers(db, [row["id"] for row in rows])
    page = []
    for alert, stored in rows:
        citation = _citation_adapter().validate_json(stored)
        wanted = cited.get(alert, ())
        page.append(
            Alert(alert, citation.citing, wanted, citation.is_self_citation, citation.is_older),
        )
    return page


async def cited_papers(db: Session, alerts: Collection[int]) -> dict[int, tuple[CitedPaper, ...]]:
    """By alert, the cited papers whose citations are still wanted."""
    rows = await db.all(
        f"""
        SELECT alerts.id, papers.key, papers.title, json_group_array(DISTINCT people.name)
        FROM json_each(:alerts) AS given CROSS JOIN alerts ON alerts.id = given.value
        CROSS JOIN json_each(alerts.causes) AS cause
        CROSS JOIN subscriptions ON subscriptions.id = cause.value ->> 1 AND {WANTS_CITATIONS}
        CROSS JOIN people ON people.id = subscriptions.person
        CROSS JOIN papers ON papers.key = cause.value ->> 0
        WHERE NOT EXISTS (
            SELECT 1 FROM claims WHERE person = people.id AND paper = papers.key AND NOT theirs)
        GROUP BY alerts.id, papers.key ORDER BY alerts.id, papers.key
        """,
        alerts=list(alerts),
    )
    by_alert = defaultdict(list)
    for alert, key, title, people in rows:
        by_alert[alert].append(CitedPaper(key, title, tuple(sorted(json.loads(people)))))
    return {alert: tuple(cited) for alert, cited in by_alert.items()}


async def release(tx: Session, destination: int) -> None:
    """Let the alerts that have waited for a digest follow it."""
    await tx.run(
        f"UPDATE destinations SET alerts_released = {_NEWEST} WHERE id = :destination",
        destination=destination,
    )


async def settle(tx: Session, destination: int, told: AlertList) -> None:
    await tx.run(
        """
        UPDATE destinations SET alerts_settled = :through, alerts_continue = :continues
        WHERE id = :destination
        """,
        destination=destination,
        through=told.through,
        continues=told.has_sequel,
    )


async def set_aside(tx: Session, destination: int, listed: AlertList, since: datetime) -> None:
    """Let the queue move past alerts that may have been sent since then, but keep them."""
    await tx.run(
        """
        UPDATE alerts SET maybe_sent_since = :since
        WHERE destination = :destination AND id <= :through
        AND id > (SELECT alerts_settled FROM destinations WHERE id = :destination)
        """,
        destination=destination,
        through=listed.through,
        since=since,
    )
    await settle(tx, destination, listed)


async def set_aside_since(db: Session, destination: int) -> datetime | None:
    seconds = await db.value(
        """
        SELECT min(maybe_sent_since) FROM alerts
        WHERE destination = :id AND maybe_sent_since IS NOT NULL
        """,
        id=destination,
    )
    return optional_moment(seconds)


async def requeue_set_aside(tx: Session, destination: int) -> None:
    """Put the alerts that were set aside at the end of the queue, if it still exists."""
    set_aside = "FROM alerts WHERE destination = :id AND maybe_sent_since IS NOT NULL"
    await tx.run(
        f"""
        INSERT INTO alerts (destination, citation, causes)
        SELECT destination, citation, causes {set_aside}
        AND EXISTS (SELECT 1 FROM destinations WHERE id = :id) ORDER BY id
        """,
        id=destination,
    )
    await tx.run(f"DELETE {set_aside}", id=destination)


async def remove_settled(tx: Session, destination: int) -> bool:
    """Delete a page of the settled alerts. Return True if there may be more."""
    removed = await tx.all(
        """
        DELETE FROM alerts WHERE id IN (
            SELECT id FROM alerts WHERE destination = :destination AND maybe_sent_since IS NULL
            AND id <= (SELECT alerts_settled FROM destinations WHERE id = :destination)
            LIMIT :limit)
        RETURNING id
        """,
        destination=destination,
        limit=PAGE,
    )
    return len(removed) == PAGE


async def links_found(db: Session, destination: int) -> set[str]:
    """The links of the alerts that have been found in the destination's history."""
    sql = "SELECT value FROM alerts_of_original, json_each(links) WHERE destination = :id"
    return set(await db.column(sql, id=destination))


async def add_links_found(tx: Session, destination: int, links: set[str]) -> None:
    await tx.run(
        """
        INSERT OR REPLACE INTO alerts_of_original SELECT id, :links FROM destinations WHERE id = :id
        """,
        id=destination,
        links=links | await links_found(tx, destination),
    )


async def note_older_counts_found(tx: Session, destination: int, counts: Mapping[str, int]) -> None:
    """Keep the counts of older papers that the history shows, by link. Known ones are left."""
    await tx.run(
        """
        INSERT OR IGNORE INTO older_counts SELECT destinations.id, value ->> 0, value ->> 1
        FROM destinations, json_each(:counts) WHERE destinations.id = :id
        """,
        id=destination,
        counts=list(counts.items()),
    )


async def note_older_count_sent(tx: Session, destination: int, link: str) -> None:
    """Note that a count of older papers was sent.

    Its alerts are settled already. If the count is later found in the history, `remove_counted`
    must not remove other alerts for it.
    """
    await tx.run(
        "INSERT OR REPLACE INTO older_counts SELECT id, :link, 0 FROM destinations WHERE id = :id",
        id=destination,
        link=link,
    )


async def remove_counted(tx: Session, destination: int, older: Sequence[int]) -> set[int]:
    """Delete as many of these older alerts as the history has counted already, and return them.

    Such alerts are never named, so only their number matters.
    """
    removed: list[int] = []
    counts = await tx.all(
        "SELECT link, unmatched FROM older_counts WHERE destination = :id AND unmatched",
        id=destination,
    )
    for link, unmatched in counts:
        matched = older[len(removed) :][:unmatched]
        removed += matched
        await tx.run(
            "UPDATE older_counts SET unmatched = :left WHERE destination = :id AND link = :link",
            id=destination,
            link=link,
            left=unmatched - len(matched),
        )
    await tx.run("DELETE FROM alerts WHERE id IN (SELECT value FROM json_each(:ids))", ids=removed)
    return set(removed)
