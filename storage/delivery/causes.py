"""The subscriptions that ask for an event, before it is posted and afterwards."""

import sqlite3
from collections.abc import Collection
from operator import itemgetter

from more_itertools import map_reduce

from storage.models.matches import Outcome
from storage.models.posts import Cause, Question
from storage.session import Session
from storage.subscriptions.people import ANCHOR_FACTS, read_anchor_facts

# The matches that ask for a row of `events` to be posted.
WANTING = """
    matches AS m CROSS JOIN subscriptions AS s
    ON (m.paper, m.kind, m.detail) = (events.paper, events.kind, events.detail)
    AND s.id = m.subscription AND s.destination = events.destination
    AND (m.outcome = 'theirs' OR m.outcome = 'unsure'
         AND (SELECT doubtful FROM destinations WHERE id = events.destination) = 'post')
"""
_COLUMNS = f"""
    s.id AS subscription, coalesce(people.name, s.topic) AS subject, m.reason, s.ping,
    s.person IS NOT NULL AND people.anchor IS NULL AND NOT s.everyone AS unchosen,
    people.has_namesakes, s.category, s.member IS NOT NULL AND NOT s.everyone AS has_member,
    people.anchor, {ANCHOR_FACTS}
"""


async def of_waiting(db: Session, events: Collection[int]) -> dict[int, tuple[Cause, ...]]:
    """The causes of each event that is still waiting and wanted: people first, then topics."""
    rows = await db.all(
        f"""
        SELECT events.id AS event, {_COLUMNS}, m.printed, m.outcome, NULL AS answer
        FROM events CROSS JOIN {WANTING} LEFT JOIN people ON people.id = s.person
        WHERE events.id IN (SELECT value FROM json_each(:events)) AND +events.status = 'waiting'
        ORDER BY events.id, s.person IS NULL, m.outcome, people.name, s.id
        """,
        events=list(events),
    )
    return _by_event(rows)


async def of_sent(db: Session, events: Collection[int]) -> dict[int, tuple[Cause, ...]]:
    """Each event's causes that are still followed, with their answers: people, then topics."""
    rows = await db.all(
        f"""
        SELECT events.id AS event, {_COLUMNS}, m.printed, m.outcome, claims.theirs AS answer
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
    return _by_event(rows)


async def of_questions(db: Session, questions: Collection[Question]) -> dict[Question, Cause]:
    """How a sent post's questions stand now, less those about people no longer followed."""
    rows = await db.all(
        f"""
        SELECT q.value ->> 1 AS paper, {_COLUMNS}, m.outcome, claims.theirs AS answer,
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
    return {Question(row["subscription"], row["paper"]): _cause(row) for row in rows}


async def topics_beside(db: Session, question: Question) -> list[Cause]:
    """The topics that the question's paper matched in the place where it is asked."""
    rows = await db.all(
        f"""
        SELECT {_COLUMNS}, m.printed, m.outcome, NULL AS answer
        FROM matches AS m CROSS JOIN subscriptions AS s ON s.id = m.subscription
        LEFT JOIN people ON people.id = s.person
        WHERE m.paper = :paper AND m.outcome = 'theirs' AND s.person IS NULL
        AND s.destination = (SELECT destination FROM subscriptions WHERE id = :subscription)
        GROUP BY s.id
        """,
        paper=question.paper,
        subscription=question.subscription,
    )
    return [_cause(row) for row in rows]


def _by_event(rows: list[sqlite3.Row]) -> dict[int, tuple[Cause, ...]]:
    return map_reduce(rows, itemgetter("event"), _cause, tuple)


def _cause(row: sqlite3.Row) -> Cause:
    sure = row["outcome"] in (Outcome.THEIRS, Outcome.FILTERED)
    answer = None
    if row["answer"] is not None:
        answer = bool(row["answer"])
        sure = answer
    return Cause(
        subscription=row["subscription"],
        subject=row["subject"],
        printed=row["printed"],
        sure=sure,
        reason=row["reason"] or "",
        ping=row["ping"],
        unchosen=bool(row["unchosen"]),
        has_namesakes=bool(row["has_namesakes"]),
        category=row["category"],
        answer=answer,
        has_member=bool(row["has_member"]),
        anchor=row["anchor"],
        anchor_facts=read_anchor_facts(row),
    )
