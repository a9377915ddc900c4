"""Frozen messages, from when their contents are fixed until Discord has them."""

from collections.abc import Collection
from datetime import datetime
from functools import cache

from pydantic import TypeAdapter

from storage.models.alerts import AlertPost
from storage.models.meetings import ReminderPost
from storage.models.messages import Due, Message, Post
from storage.models.picks import PicksPost
from storage.models.posts import PaperPost
from storage.session import Session, optional_moment


@cache
def _post_adapter() -> TypeAdapter[Post]:
    """Reads and writes any kind of post. The JSON names no kind, so its fields must tell."""
    return TypeAdapter(PaperPost | AlertPost | PicksPost | ReminderPost)


def encode(post: Post) -> str:
    return _post_adapter().dump_json(post).decode()


def decode(contents: str) -> Post:
    return _post_adapter().validate_json(contents)


async def due_times(db: Session, waiting: Collection[Due]) -> list[tuple[int, int, float]]:
    """The id, owner and due time of each destination that has a message or is among `waiting`."""
    rows = await db.all(
        """
        SELECT id, owner, max(coalesce(retry_at, 0), min(due)) FROM (
            SELECT value ->> 0 AS destination, value ->> 1 AS due FROM json_each(:waiting)
            UNION ALL
            SELECT destination, 0 FROM messages)
        CROSS JOIN destinations ON id = destination GROUP BY id
        """,
        waiting=list(waiting),
    )
    return [tuple(row) for row in rows]


async def add(tx: Session, destination: int, nonce: str, post: Post) -> int:
    """Return the message's id."""
    message: int = await tx.value(
        """
        INSERT INTO messages (destination, nonce, contents)
        VALUES (:destination, :nonce, :contents) RETURNING id
        """,
        destination=destination,
        nonce=nonce,
        contents=encode(post),
    )
    return message


async def first(db: Session, destination: int) -> Message | None:
    """The message that is to be sent next."""
    rows = await db.all(
        "SELECT * FROM messages WHERE destination = :destination ORDER BY id LIMIT 1",
        destination=destination,
    )
    if not rows:
        return None
    (row,) = rows
    return Message(
        id=row["id"],
        nonce=row["nonce"],
        post=decode(row["contents"]),
        plain=bool(row["plain"]),
        attempted_at=optional_moment(row["attempted_at"]),
    )


async def update(tx: Session, message: int, attempted_at: datetime | None, *, plain: bool) -> bool:
    """Return False if the message no longer exists."""
    rows = await tx.all(
        "UPDATE messages SET attempted_at = :at, plain = :plain WHERE id = :id RETURNING id",
        id=message,
        at=attempted_at,
        plain=plain,
    )
    return bool(rows)


async def remove(tx: Session, message: int) -> None:
    """Delete the message. Its contents wait again, unless they have been settled."""
    await tx.run("DELETE FROM messages WHERE id = :id", id=message)
