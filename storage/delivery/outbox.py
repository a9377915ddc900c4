"""The events of each destination, from when they wait to when they are sent.

Any number may wait, so everything here that writes handles a bounded number of them.
"""

import sqlite3
from collections.abc import Collection, Mapping
from datetime import datetime

from storage.delivery import causes
from storage.models.matches import Kind
from storage.models.messages import Due
from storage.models.posts import Event, EventKey, EventStatus, Notice, PostStyle
from storage.papers import papers
from storage.session import Session, moment, optional_moment
from storage.subscriptions import destinations

PAGE = 200  # events that are read, or written, at once

_AMONG_EVENTS = "events.id IN (SELECT value FROM json_each(:events))"


async def due_times(db: Session, gathered_until: datetime) -> list[Due]:
    """The destinations that have events to send, or a digest to come.

    Doubtful events after `gathered_until` do not count yet, since others may still join them.
    """
    rows = await db.all(
        f"""
        SELECT id, CASE
            WHEN series_end IS NOT NULL THEN 0
            WHEN digest_due IS NOT NULL THEN digest_due
            WHEN EXISTS (
                SELECT 1 FROM events INDEXED BY events_waiting
                WHERE events.destination = d.id AND status = 'waiting' AND doubt_since IS NULL
                AND (events.at <= :gathered_until
                     OR EXISTS (SELECT 1 FROM {causes.WANTING} WHERE m.outcome = 'theirs'))) THEN 0
            WHEN EXISTS (
                SELECT 1 FROM events INDEXED BY events_in_doubt
                WHERE destination = d.id AND status = 'waiting' AND doubt_since IS NOT NULL
            ) THEN coalesce(history_retry_at, 0)
        END AS due
        FROM destinations AS d WHERE due IS NOT NULL
        """,
        gathered_until=gathered_until,
    )
    return [Due(*row) for row in rows]


async def waiting(db: Session, destination: int, after: Event | None, limit: int) -> list[Event]:
    """The next events that are free to join a message, in the order of their papers."""
    rows = await db.all(
        """
        SELECT * FROM events INDEXED BY events_waiting
        WHERE destination = :destination AND status = 'waiting'
        AND message IS NULL AND doubt_since IS NULL AND (paper, id) > (:paper, :event)
        ORDER BY paper, id LIMIT :limit
        """,
        destination=destination,
        paper=after.paper if after else 0,
        event=after.id if after else 0,
        limit=limit,
    )
    return [_event(row) for row in rows]


async def has_more_than(db: Session, destination: int, count: int) -> bool:
    """Whether more than that many events wait, without counting the rest."""
    rows = await db.all(
        """
        SELECT 1 FROM events INDEXED BY events_waiting
        WHERE destination = :destination AND status = 'waiting' LIMIT 1 OFFSET :count
        """,
        destination=destination,
        count=count,
    )
    return bool(rows)


async def notices(db: Session, events: Collection[int]) -> list[Notice]:
    """Those of the events that are still waiting and wanted, in the order given."""
    rows = await db.all(
        "SELECT events.* FROM json_each(:events) AS e CROSS JOIN events ON events.id = e.value",
        events=list(events),
    )
    wanted = await causes.of_waiting(db, events)
    stored = await papers.get(db, {row["paper"] for row in rows})
    return [
        Notice(event.id, event.kind, event.detail, stored[event.paper], wanted[event.id])
        for event in map(_event, rows)
        if event.id in wanted
    ]


async def attach(tx: Session, events: Collection[int], message: int) -> None:
    await tx.run(
        f"UPDATE events SET message = :message WHERE {_AMONG_EVENTS}",
        events=list(events),
        message=message,
    )


async def unbatch(tx: Session, destination: int, now: datetime) -> None:
    """Let the events of a message that was never attempted wait again."""
    thawed = await tx.all(
        """
        DELETE FROM messages WHERE destination = :destination AND attempted_at IS NULL
        AND EXISTS (SELECT 1 FROM events WHERE message = messages.id)
        RETURNING contents ->> 'style', contents ->> 'continued'
        """,
        destination=destination,
    )
    for style, continued in thawed:
        await reopen(tx, destination, PostStyle(style), now, continued=bool(continued))


async def reopen(
    tx: Session,
    destination: int,
    style: PostStyle,
    now: datetime,
    *,
    continued: bool,
) -> None:
    """Make the events of a removed message due again: in their series, or else from the start."""
    current = await destinations.get(tx, destination)
    if not current or (continued and current.series):
        return
    await destinations.end_series(tx, destination)
    if style is PostStyle.DIGEST and current.digest_due:
        await destinations.set_digest_due(tx, destination, now)


async def withdraw_unwanted(tx: Session, destination: int, *, paper: int | None = None) -> None:
    """Drop the waiting events that no subscription asks for any more.

    It looks at one paper's events, or else at the first page. Delivery drops any others, and those
    in a frozen message, when it comes to them.
    """
    if paper is None:
        events = await waiting(tx, destination, None, PAGE)
    else:
        events = await events_of(tx, destination, paper)
    await drop_unwanted(tx, [event.id for event in events])


async def drop_unwanted(tx: Session, events: Collection[int]) -> None:
    """Delete those of the events that wait outside any message, and have no cause.

    One that may have been sent stays, or a cause that comes back would post it again.
    """
    await tx.run(
        f"""
        DELETE FROM events WHERE {_AMONG_EVENTS} AND +status = 'waiting'
        AND message IS NULL AND doubt_since IS NULL
        AND NOT EXISTS (SELECT 1 FROM {causes.WANTING})
        """,
        events=list(events),
    )


async def maybe_sent_since(db: Session, destination: int) -> datetime | None:
    """Since when some of the waiting events may have been sent."""
    seconds = await db.value(
        """
        SELECT doubt_since FROM events INDEXED BY events_in_doubt
        WHERE destination = :destination AND status = 'waiting' AND doubt_since IS NOT NULL
        ORDER BY doubt_since LIMIT 1
        """,
        destination=destination,
    )
    return optional_moment(seconds)


async def maybe_sent(db: Session, destination: int) -> list[Event]:
    """A page of the waiting events that may have been sent."""
    rows = await db.all(
        """
        SELECT * FROM events INDEXED BY events_in_doubt
        WHERE destination = :destination AND status = 'waiting' AND doubt_since IS NOT NULL
        LIMIT :limit
        """,
        destination=destination,
        limit=PAGE,
    )
    return [_event(row) for row in rows]


async def set_aside(tx: Session, events: Collection[int], since: datetime) -> None:
    """Keep the events out of any message, since they may have been sent from that time on."""
    await tx.run(
        f"UPDATE events SET doubt_since = coalesce(doubt_since, :since) WHERE {_AMONG_EVENTS}",
        events=list(events),
        since=since,
    )


async def set_announcements_aside(
    tx: Session, destination: int, papers: Collection[int], since: datetime
) -> None:
    events = await tx.column(
        """
        SELECT id FROM events WHERE destination = :destination AND kind = 'new'
        AND paper IN (SELECT value FROM json_each(:papers)) AND +status = 'waiting'
        """,
        destination=destination,
        papers=list(papers),
    )
    await set_aside(tx, events, since)


async def clear_maybe_sent(tx: Session, events: Collection[int]) -> None:
    await tx.run(f"UPDATE events SET doubt_since = NULL WHERE {_AMONG_EVENTS}", events=list(events))


async def mark_rejected(tx: Session, events: Collection[int], now: datetime) -> None:
    await tx.run(
        f"UPDATE events SET status = 'rejected', at = :now WHERE {_AMONG_EVENTS}",
        events=list(events),
        now=now,
    )


async def mark_sent(tx: Session, posts: Mapping[int, int | None], now: datetime) -> None:
    """`posts` holds Discord's id of each event's message, if that is known."""
    await tx.run(
        """
        UPDATE events SET status = 'sent', at = :now, post = sent.value ->> 1
        FROM json_each(:posts) AS sent WHERE events.id = sent.value ->> 0
        """,
        posts=list(posts.items()),
        now=now,
    )


async def record_sent(
    tx: Session, destination: int, posts: Mapping[EventKey, int | None], now: datetime
) -> None:
    """Note posts that were found in the destination's history, whether or not they were known."""
    await tx.run(
        """
        INSERT INTO events (destination, paper, kind, detail, post, status, at)
        SELECT destinations.id, value ->> 0, value ->> 1, value ->> 2, value ->> 3, 'sent', :now
        FROM destinations, json_each(:posts) WHERE destinations.id = :destination
        ON CONFLICT DO UPDATE SET status = 'sent', at = :now, post = excluded.post
        WHERE status = 'waiting'
        """,
        destination=destination,
        posts=[(*key, post) for key, post in posts.items()],
        now=now,
    )


async def events_of(db: Session, destination: int, paper: int) -> list[Event]:
    rows = await db.all(
        "SELECT * FROM events WHERE destination = :destination AND paper = :paper ORDER BY id",
        destination=destination,
        paper=paper,
    )
    return [_event(row) for row in rows]


async def sent_since(db: Session, destination: int, start: datetime, limit: int) -> list[Event]:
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
    return [_event(row) for row in rows]


async def waiting_counts(db: Session) -> dict[int, int]:
    """How many events wait, by destination."""
    rows = await db.all(
        "SELECT destination, count(*) FROM events WHERE status = 'waiting' GROUP BY destination",
    )
    return {row[0]: row[1] for row in rows}


def _event(row: sqlite3.Row) -> Event:
    return Event(
        id=row["id"],
        destination=row["destination"],
        paper=row["paper"],
        kind=Kind(row["kind"]),
        detail=row["detail"],
        status=EventStatus(row["status"]),
        at=moment(row["at"]),
    )
