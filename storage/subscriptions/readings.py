"""Reading lists, and the votes on them."""

import sqlite3
from datetime import datetime

from storage.models.lists import SavedPaper
from storage.session import Session, moment, optional_moment

_SELECT = """
    SELECT *,
        (SELECT count(*) FROM votes WHERE owner = readings.owner AND paper = readings.paper)
        AS votes
    FROM readings WHERE owner = :owner
"""
_WITHOUT_VOTES = """
    read_at IS NULL
    AND NOT EXISTS (SELECT 1 FROM votes WHERE owner = readings.owner AND paper = readings.paper)
"""


async def get(db: Session, owner: int, paper: int) -> SavedPaper | None:
    rows = await db.all(f"{_SELECT} AND paper = :paper", owner=owner, paper=paper)
    return _saved(rows[0]) if rows else None


async def unread(db: Session, owner: int) -> list[SavedPaper]:
    """By votes, and then the oldest first."""
    rows = await db.all(
        f"{_SELECT} AND read_at IS NULL ORDER BY votes DESC, saved_at, paper",
        owner=owner,
    )
    return [_saved(row) for row in rows]


async def history(db: Session, owner: int) -> list[SavedPaper]:
    """The latest read first."""
    rows = await db.all(
        f"{_SELECT} AND read_at IS NOT NULL ORDER BY read_at DESC, paper",
        owner=owner,
    )
    return [_saved(row) for row in rows]


async def voters(db: Session, owner: int) -> list[tuple[int, int | None]]:
    """Each saved paper, read or not, with each user who voted for it or else with None."""
    rows = await db.all(
        """
        SELECT paper, user FROM readings LEFT JOIN votes USING (owner, paper)
        WHERE owner = :owner ORDER BY saved_at DESC
        """,
        owner=owner,
    )
    return [(paper, user) for paper, user in rows]


async def servers(db: Session) -> list[int]:
    """The servers that have a reading list."""
    return await db.column("SELECT DISTINCT owner FROM readings WHERE NOT personal")


async def vote(tx: Session, owner: int, paper: int, user: int, now: datetime) -> bool:
    """Put the paper on the list if need be. Return False if the user has voted for it already."""
    await tx.run(
        """
        INSERT OR IGNORE INTO readings (owner, paper, personal, proposer, saved_at)
        VALUES (:owner, :paper, :owner = :user, :user, :now)
        """,
        owner=owner,
        paper=paper,
        user=user,
        now=now,
    )
    sql = "INSERT OR IGNORE INTO votes VALUES (:owner, :paper, :user) RETURNING 1"
    return bool(await tx.all(sql, owner=owner, paper=paper, user=user))


async def withdraw_vote(tx: Session, owner: int, paper: int, user: int) -> bool:
    """Return False if there was none. An unread paper leaves the list with its last vote."""
    sql = "DELETE FROM votes WHERE owner = :owner AND paper = :paper AND user = :user RETURNING 1"
    withdrawn = await tx.all(sql, owner=owner, paper=paper, user=user)
    await tx.run(f"DELETE FROM readings WHERE owner = :owner AND {_WITHOUT_VOTES}", owner=owner)
    return bool(withdrawn)


async def mark_read(tx: Session, owner: int, paper: int, now: datetime) -> None:
    sql = "UPDATE readings SET read_at = :now WHERE owner = :owner AND paper = :paper"
    await tx.run(sql, owner=owner, paper=paper, now=now)


async def remove_list(tx: Session, owner: int) -> None:
    """The votes are deleted here too, since an erasure runs with the cascades off."""
    await tx.run("DELETE FROM votes WHERE owner = :owner", owner=owner)
    await tx.run("DELETE FROM readings WHERE owner = :owner", owner=owner)


async def forget_user(tx: Session, user: int) -> None:
    """Take the user's votes and name off every list."""
    await tx.run("DELETE FROM votes WHERE user = :user", user=user)
    await tx.run("UPDATE readings SET proposer = NULL WHERE proposer = :user", user=user)
    await tx.run(f"DELETE FROM readings WHERE {_WITHOUT_VOTES}")


def _saved(row: sqlite3.Row) -> SavedPaper:
    return SavedPaper(
        paper=row["paper"],
        votes=row["votes"],
        proposer=row["proposer"],
        saved_at=moment(row["saved_at"]),
        read_at=optional_moment(row["read_at"]),
    )
