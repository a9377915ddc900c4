"""Sent posts that wait to show an answer. The schema's triggers queue them as claims change."""

from collections.abc import Collection
from typing import NamedTuple

from storage.session import Session


class Redraw(NamedTuple):
    post: int  # Discord's id of the message
    changes: int  # how often it has been queued


async def add_answered(tx: Session, events: Collection[int]) -> None:
    """Queue the posts of those sent events whose paper was answered while they were on the way."""
    await tx.run(
        """
        INSERT INTO redraws (destination, post)
        SELECT destination, post FROM events
        WHERE id IN (SELECT value FROM json_each(:events)) AND post IS NOT NULL
        AND EXISTS (
            SELECT 1 FROM claims CROSS JOIN subscriptions USING (person)
            WHERE paper = events.paper AND destination = events.destination)
        ON CONFLICT DO UPDATE SET changes = changes + 1
        """,
        events=list(events),
    )


async def destinations_with_work(db: Session) -> list[int]:
    return await db.column("SELECT DISTINCT destination FROM redraws")


async def newest(db: Session, destination: int) -> Redraw | None:
    rows = await db.all(
        """
        SELECT post, changes FROM redraws WHERE destination = :destination
        ORDER BY post DESC LIMIT 1
        """,
        destination=destination,
    )
    return Redraw(*rows[0]) if rows else None


async def remove(tx: Session, destination: int, redraw: Redraw) -> None:
    """A post that has been queued again since `redraw` was read stays in the queue."""
    await tx.run(
        """
        DELETE FROM redraws
        WHERE destination = :destination AND post = :post AND changes = :changes
        """,
        destination=destination,
        post=redraw.post,
        changes=redraw.changes,
    )
