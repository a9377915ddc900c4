"""Events waiting to be posted, and the messages that carry them."""

from collections.abc import Iterable
from datetime import datetime
from functools import cache
from itertools import groupby

from pydantic import TypeAdapter

from storage import papers
from storage.models.matches import Kind
from storage.models.posts import Cause, Event, EventStatus, Message, Notice, Post, PostStyle
from storage.session import Session, moment, optional_moment

_CAUSES = """
    matches AS m CROSS JOIN subscriptions AS s ON s.id = m.subscription AND s.destination = events.destination
    AND (m.paper, m.kind, m.detail) = (events.paper, events.kind, events.detail) AND outcome IN ('theirs', 'unsure')
"""


@cache
def _posts() -> TypeAdapter[Post]:
    return TypeAdapter(Post)


async def waiting(db: Session, destination: int) -> list[Notice]:
    """The events that no message carries yet, in the order of their papers."""
    rows = await db.all(
        f"""
        SELECT events.id, events.paper, events.kind, events.detail,
               s.id, coalesce(name, topic), printed, outcome = 'theirs', reason, ping
        FROM events INDEXED BY events_waiting CROSS JOIN {_CAUSES} LEFT JOIN people ON people.id = s.person
        WHERE events.destination = :destination AND status = 'waiting' AND message IS NULL
        ORDER BY events.paper, events.id, topic IS NOT NULL, outcome, name
        """,
        destination=destination,
    )
    found = await papers.get(db, {row["paper"] for row in rows})
    return [
        Notice(event, Kind(kind), detail, found[paper], tuple(_cause(*row[4:]) for row in causes))
        for (event, paper, kind, detail), causes in groupby(rows, lambda row: row[:4])
    ]


def _cause(subscription: int, subject: str, printed: str, sure: int, reason: str, ping: int | None) -> Cause:
    return Cause(subscription, subject, printed, bool(sure), reason, ping)


async def unbatch(tx: Session, destination: int, now: datetime) -> None:
    """Let the events of all unattempted messages wait again. A digest among them is still due."""
    styles = await tx.column(
        "DELETE FROM messages WHERE destination = :id AND attempted_at IS NULL RETURNING contents ->> 'style'",
        id=destination,
    )
    if PostStyle.DIGEST in styles:
        await tx.run("UPDATE destinations SET digest_due = :now WHERE id = :id AND digest_due", id=destination, now=now)


async def withdraw_unwanted(tx: Session, destination: int, now: datetime) -> None:
    """Drop the waiting events that no subscription asks for any more, unless Discord may already have them."""
    unwanted = f"destination = :id AND status = 'waiting' AND NOT EXISTS (SELECT 1 FROM {_CAUSES})"
    frozen = (
        f"SELECT 1 FROM messages WHERE attempted_at IS NULL AND id IN (SELECT message FROM events WHERE {unwanted})"
    )
    if await tx.value(frozen, id=destination):
        await unbatch(tx, destination, now)
    await tx.run(f"DELETE FROM events WHERE message IS NULL AND {unwanted}", id=destination)


async def doubted(db: Session, destination: int) -> tuple[set[int], datetime] | None:
    """The waiting events that another copy of the database may have sent, and since when."""
    rows = await db.all(
        """
        SELECT id, doubt_since FROM events
        WHERE destination = :destination AND status = 'waiting' AND message IS NULL AND doubt_since IS NOT NULL
        """,
        destination=destination,
    )
    return ({event for event, _ in rows}, moment(min(since for _, since in rows))) if rows else None


async def clear_doubt(tx: Session, events: Iterable[int]) -> None:
    await tx.run("UPDATE events SET doubt_since = NULL WHERE id IN (SELECT value FROM json_each(:e))", e=list(events))


async def add_message(tx: Session, destination: int, nonce: str, post: Post) -> None:
    message = await tx.value(
        "INSERT INTO messages (destination, nonce, contents) VALUES (:destination, :nonce, :contents) RETURNING id",
        destination=destination,
        nonce=nonce,
        contents=_posts().dump_json(post).decode(),
    )
    await tx.run(
        "UPDATE events SET message = :message WHERE id IN (SELECT value FROM json_each(:events))",
        message=message,
        events=[notice.event for notice in post.notices],
    )


async def next_message(db: Session, destination: int) -> Message | None:
    for row in await db.all("SELECT * FROM messages WHERE destination = :id ORDER BY id LIMIT 1", id=destination):
        post = _posts().validate_json(row["contents"])
        return Message(row["id"], row["nonce"], post, bool(row["plain"]), optional_moment(row["attempted_at"]))
    return None


async def update_message(tx: Session, message: int, attempted_at: datetime | None, *, plain: bool) -> bool:
    """Return False if the message no longer exists."""
    sql = "UPDATE messages SET attempted_at = :at, plain = :plain WHERE id = :id RETURNING id"
    return bool(await tx.all(sql, id=message, at=attempted_at, plain=plain))


async def remove_message(tx: Session, message: int) -> None:
    await tx.run("DELETE FROM messages WHERE id = :id", id=message)


async def settle(tx: Session, events: Iterable[int], status: EventStatus, now: datetime) -> None:
    await tx.run(
        "UPDATE events SET status = :status, at = :now WHERE id IN (SELECT value FROM json_each(:events))",
        events=list(events),
        status=status,
        now=now,
    )


async def events_of(db: Session, destination: int, paper: int) -> list[Event]:
    rows = await db.all(
        "SELECT * FROM events WHERE destination = :destination AND paper = :paper ORDER BY id",
        destination=destination,
        paper=paper,
    )
    return [
        Event(r["id"], destination, paper, Kind(r["kind"]), r["detail"], EventStatus(r["status"]), moment(r["at"]))
        for r in rows
    ]


async def waiting_counts(db: Session) -> dict[int, int]:
    """How many events wait, by destination."""
    rows = await db.all("SELECT destination, count(*) FROM events WHERE status = 'waiting' GROUP BY destination")
    return {row[0]: row[1] for row in rows}
