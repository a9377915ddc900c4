"""Reading lists, and the votes on them."""

import sqlite3
from datetime import datetime

from storage.models.lists import SavedPaper
from storage.session import Session, moment, optional_moment
from storage.subscriptions import meetings

_SAME_ENTRY = "owner = readings.owner AND paper = readings.paper"
_SELECT = f"""
    SELECT paper, proposer, saved_at, read_at, read_before, {meetings.COLUMNS},
        (SELECT count(*) FROM votes WHERE {_SAME_ENTRY}) AS votes
    FROM readings {meetings.JOINS} WHERE readings.owner = :owner
"""
_UNWANTED = f"""
    read_at IS NULL
    AND NOT EXISTS (SELECT 1 FROM votes WHERE {_SAME_ENTRY})
    AND NOT EXISTS (SELECT 1 FROM meetings WHERE {_SAME_ENTRY})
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


async def count_unread(db: Session, owner: int) -> int:
    sql = "SELECT count(*) FROM readings WHERE owner = :owner AND read_at IS NULL"
    count: int = await db.value(sql, owner=owner)
    return count


async def history(db: Session, owner: int) -> list[SavedPaper]:
    """The latest read first, with those that have been proposed again."""
    last_read = "coalesce(read_at, read_before)"
    rows = await db.all(
        f"{_SELECT} AND {last_read} IS NOT NULL ORDER BY {last_read} DESC, paper",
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


async def propose_again(tx: Session, owner: int, paper: int, user: int, now: datetime) -> None:
    """Put a paper that was read on the list as a new proposal, with no votes and no meeting."""
    await meetings.remove(tx, owner, paper)
    sql = "DELETE FROM votes WHERE owner = :owner AND paper = :paper"
    await tx.run(sql, owner=owner, paper=paper)
    await tx.run(
        """
        UPDATE readings SET read_before = read_at, read_at = NULL, proposer = :user, saved_at = :now
        WHERE owner = :owner AND paper = :paper
        """,
        owner=owner,
        paper=paper,
        user=user,
        now=now,
    )


async def withdraw_vote(tx: Session, owner: int, paper: int, user: int) -> bool:
    """Return False if there was none."""
    sql = "DELETE FROM votes WHERE owner = :owner AND paper = :paper AND user = :user RETURNING 1"
    return bool(await tx.all(sql, owner=owner, paper=paper, user=user))


async def drop_unwanted(tx: Session, owner: int | None) -> None:
    """Take the papers without a vote or a meeting off the owner's list; for None, off every list.

    One that was read before goes back to the history.
    """
    unwanted = _UNWANTED if owner is None else f"owner = :owner AND {_UNWANTED}"
    sql = f"UPDATE readings SET read_at = read_before, read_before = NULL WHERE {unwanted}"
    await tx.run(sql, owner=owner)
    await tx.run(f"DELETE FROM readings WHERE {unwanted}", owner=owner)


async def set_read_at(tx: Session, owner: int, paper: int, read_at: datetime | None) -> None:
    sql = "UPDATE readings SET read_at = :read_at WHERE owner = :owner AND paper = :paper"
    await tx.run(sql, owner=owner, paper=paper, read_at=read_at)


async def remove_list(tx: Session, owner: int) -> None:
    """Its votes and meetings are deleted here too, since an erasure runs with the cascades off."""
    for table in ("votes", "meetings", "readings"):
        await tx.run(f"DELETE FROM {table} WHERE owner = :owner", owner=owner)


async def forget_user(tx: Session, user: int) -> None:
    """Take the user's votes and name off every list."""
    await tx.run("DELETE FROM votes WHERE user = :user", user=user)
    await tx.run("UPDATE readings SET proposer = NULL WHERE proposer = :user", user=user)
    await tx.run("UPDATE meetings SET presenter = NULL WHERE presenter = :user", user=user)
    await drop_unwanted(tx, None)


def _saved(row: sqlite3.Row) -> SavedPaper:
    return SavedPaper(
        paper=row["paper"],
        votes=row["votes"],
        proposer=row["proposer"],
        saved_at=moment(row["saved_at"]),
        read_at=optional_moment(row["read_at"]),
        read_before=optional_moment(row["read_before"]),
        meeting=meetings.from_row(row),
    )
