"""Events that have been posted, and why."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime

from storage.delivery.outbox import CAUSE_COLUMNS, read_cause, read_event
from storage.models.posts import Cause, Event, Question
from storage.session import Session


async def since(db: Session, destination: int, start: datetime, limit: int) -> list[Event]:
    """The events posted there since then, newest first."""
    rows = await db.all(
        """
        SELECT * FROM events WHERE destination = :destination AND status = 'sent' AND at >= :start
        ORDER BY at DESC, id DESC LIMIT :limit
        """,
        destination=destination,
        start=start,
        limit=limit,
    )
    return [read_event(row) for row in rows]


async def causes(db: Session, events: Collection[int]) -> dict[int, tuple[Cause, ...]]:
    """Each event's causes that are still followed, with their answers: people, then topics."""
    rows = await db.all(
        f"""
        SELECT events.id AS event, {CAUSE_COLUMNS}, m.printed, m.outcome, claims.theirs AS answer
        FROM json_each(:events) AS e CROSS JOIN events ON events.id = e.value
        CROSS JOIN matches AS m
            ON (m.paper, m.kind, m.detail) = (events.paper, events.kind, events.detail)
        CROSS JOIN subscriptions AS s
            ON s.id = m.subscription AND s.destination = events.destination
        LEFT JOIN people ON people.id = s.person
        LEFT JOIN claims ON claims.person = s.person AND claims.paper = events.paper
        WHERE m.outcome IN ('theirs', 'unsure') OR claims.theirs = 0
        ORDER BY events.id, s.person IS NULL, m.outcome, people.name, s.id
        """,
        events=list(events),
    )
    by_event = defaultdict(list)
    for row in rows:
        by_event[row["event"]].append(read_cause(row))
    return {event: tuple(listed) for event, listed in by_event.items()}


async def answered_causes(db: Session, questions: Collection[Question]) -> dict[Question, Cause]:
    """How a sent post's questions stand now, less those about people no longer followed."""
    rows = await db.all(
        f"""
        SELECT q.value ->> 1 AS paper, {CAUSE_COLUMNS}, m.outcome, claims.theirs AS answer,
               coalesce(m.printed, people.name) AS printed
        FROM json_each(:questions) AS q
        CROSS JOIN subscriptions AS s ON s.id = q.value ->> 0
        CROSS JOIN people ON people.id = s.person
        LEFT JOIN matches AS m ON m.paper = q.value ->> 1 AND m.subscription = s.id
        LEFT JOIN claims ON claims.person = s.person AND claims.paper = q.value ->> 1
        ORDER BY people.name, s.id, m.at
        """,
        questions=list(questions),
    )
    return {Question(row["subscription"], row["paper"]): read_cause(row) for row in rows}


async def topics_beside(db: Session, question: Question) -> list[Cause]:
    """The topics that the question's paper matched in the place where it is asked."""
    rows = await db.all(
        f"""
        SELECT {CAUSE_COLUMNS}, m.printed, m.outcome, NULL AS answer
        FROM matches AS m CROSS JOIN subscriptions AS s ON s.id = m.subscription
        LEFT JOIN people ON people.id = s.person
        WHERE m.paper = :paper AND m.outcome = 'theirs' AND s.person IS NULL
        AND s.destination = (SELECT destination FROM subscriptions WHERE id = :subscription)
        GROUP BY s.id
        """,
        paper=question.paper,
        subscription=question.subscription,
    )
    return [read_cause(row) for row in rows]
