"""Matches, and the events that they cause."""

import sqlite3
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime

from storage.delivery import restores
from storage.models.matches import ACCEPTED, Kind, Match, Outcome
from storage.session import Session
from storage.subscriptions import subscriptions

_REPLACING = """
    ON CONFLICT DO UPDATE SET printed = excluded.printed, outcome = excluded.outcome,
                              reason = excluded.reason, likelihood = excluded.likelihood
"""
REPLACING_LESS_SURE = f"""
    {_REPLACING}
    WHERE (excluded.outcome = 'theirs', excluded.outcome = 'unsure', excluded.likelihood)
        > (outcome = 'theirs', outcome = 'unsure', likelihood)
"""


async def add(tx: Session, matches: Collection[Match], now: datetime) -> None:
    """Record the matches, and give each destination one event for those that are to be posted.

    A match is left out if its subscription no longer exists, unless that was joined to another
    while the paper was being judged. A doubtful match gets no event where the destination keeps
    those for review.
    """
    if not matches:
        return
    await _insert(tx, matches, now, _REPLACING)
    posted = [match for match in matches if match.outcome.is_posted]
    if not posted:
        return
    if heirs := await subscriptions.heirs(tx, {match.subscription for match in posted}):
        orphans = [match for match in posted if match.subscription in heirs]
        inherited = [replace(match, subscription=heirs[match.subscription]) for match in orphans]
        await _insert(tx, inherited, now, REPLACING_LESS_SURE)
        posted += inherited
    await _add_events(tx, posted, now)


async def _insert(tx: Session, matches: Collection[Match], now: datetime, on_conflict: str) -> None:
    at = now.timestamp()
    await tx.insert(
        f"""
        INSERT INTO matches (subscription, paper, kind, detail, printed, outcome, reason,
                             likelihood, at)
        SELECT * FROM (VALUES {{rows}}) WHERE column1 IN (SELECT id FROM subscriptions)
        {on_conflict}
        """,
        # In the table's order, so that each statement changes few of its pages.
        [_row(match, at) for match in sorted(matches, key=lambda match: match.paper)],
    )


async def _add_events(tx: Session, matches: Collection[Match], now: datetime) -> None:
    """Give each destination an event for these matches, unless it has one.

    After a restore, the event is maybe sent if its match was made before the backup caught up. The
    original database knew that match too and may have posted it, even a held-back one if someone
    pressed Yes there.
    """
    restore = await restores.latest(tx)
    await tx.run(
        """
        INSERT OR IGNORE INTO events (destination, paper, kind, detail, at, doubt_since)
        SELECT destination, m.paper, m.kind, m.detail, :now,
               iif(m.at > :caught_up_at, NULL, :copied_at)
        FROM json_each(:rows) CROSS JOIN matches AS m
        CROSS JOIN subscriptions ON subscriptions.id = subscription
        CROSS JOIN destinations ON destinations.id = destination
        WHERE (subscription, m.paper, m.kind, m.detail)
            = (value ->> 0, value ->> 1, value ->> 2, value ->> 3)
        AND (outcome = 'theirs' OR doubtful = 'post')
        """,
        rows=[(match.subscription, match.paper, match.kind, match.detail) for match in matches],
        copied_at=restore and restore.copied_at,
        caught_up_at=restore and restore.caught_up_at,
        now=now,
    )


async def of_papers(db: Session, papers: Collection[int]) -> list[Match]:
    rows = await db.all(
        "SELECT * FROM matches WHERE paper IN (SELECT value FROM json_each(:papers)) ORDER BY at",
        papers=list(papers),
    )
    return [read_match(row) for row in rows]


async def of_subscription(db: Session, subscription: int, papers: Collection[int]) -> list[Match]:
    """Its matches with these papers."""
    rows = await db.all(
        """
        SELECT matches.* FROM json_each(:papers) CROSS JOIN matches ON paper = value
        WHERE subscription = :subscription ORDER BY at
        """,
        subscription=subscription,
        papers=list(papers),
    )
    return [read_match(row) for row in rows]


async def has_acceptance(db: Session, paper: int) -> bool:
    """Whether the paper's acceptance has met any subscription."""
    query = "SELECT 1 FROM matches WHERE paper = :paper AND detail = :detail LIMIT 1"
    return bool(await db.value(query, paper=paper, detail=ACCEPTED))


async def answers(db: Session, papers: Collection[int]) -> dict[tuple[int, int], bool]:
    """Whether users say that these papers are a subscription's, by subscription and paper."""
    rows = await db.all(
        """
        SELECT subscriptions.id, paper, theirs FROM claims JOIN subscriptions USING (person)
        WHERE paper IN (SELECT value FROM json_each(:papers))
        """,
        papers=list(papers),
    )
    return {(row["id"], row["paper"]): bool(row["theirs"]) for row in rows}


async def posted_as_added(db: Session, destination: int, papers: Collection[int]) -> set[int]:
    """Those of the papers for which the destination has an event about an added author."""
    keys = await db.column(
        """
        SELECT paper FROM events WHERE destination = :destination AND kind = 'added'
        AND paper IN (SELECT value FROM json_each(:papers))
        """,
        destination=destination,
        papers=list(papers),
    )
    return set(keys)


def read_match(row: sqlite3.Row) -> Match:
    return Match(
        subscription=row["subscription"],
        paper=row["paper"],
        kind=Kind(row["kind"]),
        detail=row["detail"],
        printed=row["printed"],
        outcome=Outcome(row["outcome"]),
        reason=row["reason"],
        likelihood=row["likelihood"],
    )


def _row(match: Match, at: float) -> tuple[object, ...]:
    """SQLite takes a plain string several times faster than a member of an enum."""
    return (
        match.subscription,
        match.paper,
        str(match.kind),
        match.detail,
        match.printed,
        str(match.outcome),
        match.reason,
        match.likelihood,
        at,
    )
