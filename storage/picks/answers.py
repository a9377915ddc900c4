"""Readers' "More like this" and "Not for us"."""

from datetime import datetime

from storage.models.picks import PickAnswer
from storage.session import Session

_OF_READER = "destination = :destination AND user = :user"


async def at_destination(db: Session, destination: int) -> list[PickAnswer]:
    """The latest first."""
    rows = await db.all(
        "SELECT * FROM pick_answers WHERE destination = :destination ORDER BY at DESC",
        destination=destination,
    )
    return [PickAnswer(row["user"], row["paper"], bool(row["wanted"])) for row in rows]


async def add(tx: Session, destination: int, answer: PickAnswer, now: datetime, kept: int) -> None:
    """Of that reader's answers there, only the latest `kept` stay."""
    await tx.run(
        "INSERT INTO pick_answers VALUES (:destination, :user, :paper, :wanted, :now)",
        destination=destination,
        now=now,
        **answer._asdict(),
    )
    await tx.run(
        f"""
        DELETE FROM pick_answers WHERE {_OF_READER} AND paper IN (
            SELECT paper FROM pick_answers WHERE {_OF_READER}
            ORDER BY at DESC LIMIT -1 OFFSET :kept)
        """,
        destination=destination,
        user=answer.user,
        kept=kept,
    )


async def take(tx: Session, destination: int, user: int, paper: int) -> bool | None:
    """Remove the reader's answer, and return whether it asked for more. None: there was none."""
    wanted = await tx.value(
        f"DELETE FROM pick_answers WHERE {_OF_READER} AND paper = :paper RETURNING wanted",
        destination=destination,
        user=user,
        paper=paper,
    )
    return None if wanted is None else bool(wanted)


async def remove_unwanted(tx: Session, owner: int, user: int, paper: int) -> None:
    """Remove the reader's "Not for us" on that paper in all of a server's or user's places."""
    await tx.run(
        """
        DELETE FROM pick_answers WHERE user = :user AND paper = :paper AND NOT wanted
        AND destination IN (SELECT id FROM destinations WHERE owner = :owner)
        """,
        owner=owner,
        user=user,
        paper=paper,
    )


async def forget_user(tx: Session, user: int) -> None:
    await tx.run("DELETE FROM pick_answers WHERE user = :user", user=user)
