"""Prepared posts while they wait, and the links of those that have arrived.

A `mark` is what the links of one kind carry, such as "#pick".
"""

from collections.abc import Mapping
from datetime import datetime

from storage.delivery import messages
from storage.models import ids
from storage.models.messages import Due, Post, PreparedPost
from storage.session import Session, moment, optional_moment

_OF_KIND = "destination = :destination AND mark = :mark"


async def add(
    tx: Session,
    destination: int,
    post: PreparedPost,
    maybe_sent_since: datetime | None = None,
) -> None:
    """Queue the post, unless the destination has been removed."""
    await tx.run(
        """
        INSERT INTO prepared_posts (destination, mark, due, expires, contents, maybe_sent_since)
        SELECT id, :mark, :due, :expires, :contents, :since FROM destinations WHERE id = :id
        """,
        id=destination,
        mark=post.mark,
        due=post.due,
        expires=post.expires,
        contents=messages.encode(post),
        since=maybe_sent_since,
    )


async def due_times(db: Session, mark: str) -> list[Due]:
    """A post that may have been sent is due when the history may be tried again."""
    rows = await db.all(
        """
        SELECT destination, min(iif(maybe_sent_since IS NULL, due, coalesce(history_retry_at, 0)))
        FROM prepared_posts JOIN destinations ON destinations.id = destination
        WHERE mark = :mark GROUP BY destination
        """,
        mark=mark,
    )
    return [Due(*row) for row in rows]


async def waiting_counts(db: Session, mark: str, now: datetime) -> dict[int, int]:
    """How many posts are due and not yet stale, by destination."""
    rows = await db.all(
        """
        SELECT destination, count(*) FROM prepared_posts
        WHERE mark = :mark AND due <= :now AND expires > :now GROUP BY destination
        """,
        mark=mark,
        now=now,
    )
    return {row[0]: row[1] for row in rows}


async def next_due(db: Session, destination: int, mark: str, now: datetime) -> int | None:
    """The id of the first post that may be sent now, or that is stale."""
    prepared: int | None = await db.value(
        f"""
        SELECT id FROM prepared_posts WHERE {_OF_KIND}
        AND due <= :now AND (maybe_sent_since IS NULL OR expires <= :now) ORDER BY due, id LIMIT 1
        """,
        destination=destination,
        mark=mark,
        now=now,
    )
    return prepared


async def take(tx: Session, prepared: int) -> Post | None:
    """Remove the post from the queue, and return it if it was there."""
    sql = "DELETE FROM prepared_posts WHERE id = :id RETURNING contents"
    contents = await tx.value(sql, id=prepared)
    return messages.decode(contents) if contents else None


async def withdraw(tx: Session, destination: int, mark: str, paper: int) -> None:
    """Remove the waiting posts whose `paper` is this one, except any that may have been sent."""
    await tx.run(
        f"""
        DELETE FROM prepared_posts
        WHERE {_OF_KIND} AND maybe_sent_since IS NULL AND contents ->> '$.paper.id' = :paper
        """,
        destination=destination,
        mark=mark,
        paper=ids.id_of(paper),
    )


async def waiting(db: Session, destination: int, mark: str, now: datetime) -> list[Post]:
    """The posts of that kind that are still to be sent there."""
    sql = f"SELECT contents FROM prepared_posts WHERE {_OF_KIND} AND expires > :now"
    queued = await db.column(sql, destination=destination, mark=mark, now=now)
    return [messages.decode(contents) for contents in queued]


async def is_maybe_sent(db: Session, destination: int, post: PreparedPost) -> bool:
    """Whether the same post waits already, set aside until the history has been read."""
    sql = f"SELECT contents FROM prepared_posts WHERE {_OF_KIND} AND maybe_sent_since IS NOT NULL"
    set_aside = await db.column(sql, destination=destination, mark=post.mark)
    return any(messages.decode(contents).links == post.links for contents in set_aside)


async def maybe_sent_since(db: Session, destination: int, mark: str) -> datetime | None:
    sql = f"SELECT min(maybe_sent_since) FROM prepared_posts WHERE {_OF_KIND}"
    return optional_moment(await db.value(sql, destination=destination, mark=mark))


async def clear_maybe_sent(tx: Session, destination: int, mark: str) -> None:
    sql = f"UPDATE prepared_posts SET maybe_sent_since = NULL WHERE {_OF_KIND}"
    await tx.run(sql, destination=destination, mark=mark)


async def record_sent(tx: Session, destination: int, links: Mapping[str, datetime]) -> None:
    """Note when each link arrived, unless that is known."""
    await tx.run(
        """
        INSERT OR IGNORE INTO sent_links (destination, link, at)
        SELECT destinations.id, value ->> 0, value ->> 1
        FROM destinations, json_each(:links) WHERE destinations.id = :destination
        """,
        destination=destination,
        links=[(link, at.timestamp()) for link, at in links.items()],
    )


async def sent(db: Session, destination: int, mark: str) -> dict[str, datetime]:
    """When each link of that kind arrived there."""
    rows = await db.all(
        "SELECT link, at FROM sent_links WHERE destination = :destination AND instr(link, :mark)",
        destination=destination,
        mark=mark,
    )
    return {link: moment(at) for link, at in rows}
