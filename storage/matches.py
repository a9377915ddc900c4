"""Matches, and the events that they cause."""

import sqlite3
from collections.abc import Collection
from datetime import datetime

from storage.models.matches import Kind, Match, Outcome
from storage.session import Session


async def add(tx: Session, matches: Collection[Match], now: datetime) -> None:
    """Record the matches, and give each destination one event for those that are to be posted."""
    if not matches:
        return
    rows = [(m.subscription, m.paper, m.kind, m.detail, m.printed, m.outcome, m.reason, m.likelihood) for m in matches]
    await tx.run(
        """
        INSERT INTO matches (subscription, paper, kind, detail, printed, outcome, reason, likelihood, at)
        SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4, value ->> 5, value ->> 6,
               value ->> 7, :now
        FROM json_each(:rows) WHERE true
        ON CONFLICT DO UPDATE SET printed = excluded.printed, outcome = excluded.outcome, reason = excluded.reason,
                                  likelihood = excluded.likelihood
        """,
        rows=rows,
        now=now,
    )
    await tx.run(
        """
        INSERT OR IGNORE INTO events (destination, paper, kind, detail, at, doubt_since)
        SELECT destination, m.value ->> 1, m.value ->> 2, m.value ->> 3, :now,
               (SELECT value FROM state WHERE name = 'copied_at')
        FROM json_each(:rows) AS m CROSS JOIN subscriptions ON subscriptions.id = m.value ->> 0
        WHERE m.value ->> 5 IN ('theirs', 'unsure')
        """,
        rows=rows,
        now=now,
    )


async def of_papers(db: Session, papers: Collection[int]) -> list[Match]:
    rows = await db.all(
        "SELECT * FROM matches WHERE paper IN (SELECT value FROM json_each(:papers)) ORDER BY at", papers=list(papers)
    )
    return [_match(row) for row in rows]


async def withheld(db: Session, subscriptions: Collection[int], limit: int) -> list[Match]:
    """The latest papers judged someone else's, which nobody has answered for."""
    rows = await db.all(
        """
        SELECT matches.* FROM matches JOIN subscriptions ON subscriptions.id = subscription
        WHERE subscription IN (SELECT value FROM json_each(:ids)) AND outcome = 'not'
        AND NOT EXISTS (SELECT 1 FROM claims WHERE person = subscriptions.person AND paper = matches.paper)
        ORDER BY at DESC, paper DESC LIMIT :limit
        """,
        ids=list(subscriptions),
        limit=limit,
    )
    return [_match(row) for row in rows]


def _match(row: sqlite3.Row) -> Match:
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
