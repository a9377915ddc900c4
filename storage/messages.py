"""Frozen messages, from when their contents are fixed until Discord has them."""

from datetime import datetime
from functools import cache

from pydantic import TypeAdapter

from storage.models.posts import Message, Post
from storage.session import Session, optional_moment


@cache
def _post_adapter() -> TypeAdapter[Post]:
    return TypeAdapter(Post)


async def add(tx: Session, destination: int, nonce: str, post: Post) -> None:
    message = await tx.value(
        """
        INSERT INTO messages (destination, nonce, contents)
        VALUES (:destination, :nonce, :contents) RETURNING id
        """,
        destination=destination,
        nonce=nonce,
        contents=_post_adapter().dump_json(post).decode(),
    )
    await tx.run(
        "UPDATE events SET message = :message WHERE id IN (SELECT value FROM json_each(:events))",
        message=message,
        events=post.events,
    )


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
        post=_post_adapter().validate_json(row["contents"]),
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
    """Its events wait again, unless they have been settled."""
    await tx.run("DELETE FROM messages WHERE id = :id", id=message)
