"""Citations that wait to be told: the outbox's second queue.

A destination's alerts are settled in the order of their ids, so one number records how far.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cache

from pydantic import TypeAdapter

from storage.models.alerts import Alert, AlertList, AlertQueue, CitedPaper
from storage.models.citations import Citation
from storage.session import Session
from storage.state import Slot

PAGE = 200  # alerts that are read, or deleted, at once
# When the backup was made from which this database was last restored. `schema.copy` sets it.
LAST_COPIED_AT = Slot("last_copied_at", float)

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


async def queue(db: Session, destination: int) -> AlertQueue | None:
    """None if no alert is due. Where there is a digest, only those released with it are."""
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
        page.append(Alert(alert, citation.citing, cited.get(alert, ()), citation.is_self_citation))
    return page


async def cited_papers(db: Session, alerts: Collection[int]) -> dict[int, tuple[CitedPaper, ...]]:
    """By alert, the cited papers whose citations are still wanted."""
    rows = await db.all(
        """
        SELECT alerts.id, papers.key, papers.title, json_group_array(DISTINCT people.name)
        FROM json_each(:alerts) AS given CROSS JOIN alerts ON alerts.id = given.value
        CROSS JOIN json_each(alerts.causes) AS cause
        CROSS JOIN subscriptions AS s ON s.id = cause.value ->> 1 AND s.citations
        CROSS JOIN people ON people.id = s.person
        CROSS JOIN papers ON papers.key = cause.value ->> 0
        WHERE NOT EXISTS (
            SELECT 1 FROM claims WHERE person = s.person AND paper = papers.key AND NOT theirs)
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


async def remove_settled(tx: Session, destination: int) -> bool:
    """Delete a page of the settled alerts. Return True if there may be more."""
    removed = await tx.all(
        """
        DELETE FROM alerts WHERE id IN (
            SELECT id FROM alerts WHERE destination = :destination
            AND id <= (SELECT alerts_settled FROM destinations WHERE id = :destination)
            LIMIT :limit)
        RETURNING id
        """,
        destination=destination,
        limit=PAGE,
    )
    return len(removed) == PAGE


async def links_of_original(db: Session, destination: int, copied_at: float) -> set[str] | None:
    """The links in the alerts that the original of that backup sent there; None if not yet read."""
    links = await db.value(
        """
        SELECT links FROM alerts_of_original WHERE destination = :destination AND copied_at = :at
        """,
        destination=destination,
        at=copied_at,
    )
    if links is None:
        return None
    return set(json.loads(links))


async def keep_links_of_original(
    tx: Session,
    destination: int,
    copied_at: float,
    links: set[str],
) -> None:
    await tx.run(
        """
        INSERT OR REPLACE INTO alerts_of_original
        SELECT id, :at, :links FROM destinations WHERE id = :destination
        """,
        destination=destination,
        at=copied_at,
        links=links,
    )
