"""The meetings that are planned for the papers of reading lists."""

import sqlite3
from datetime import date, datetime

from storage.models.meetings import Meeting
from storage.session import Session, moment

# What a query of `readings` needs for `from_row`.
COLUMNS = "day, starts, presenter, destination, planned_at, timezone"
JOINS = """
    LEFT JOIN meetings USING (owner, paper)
    LEFT JOIN destinations ON destinations.id = destination
"""


async def put(tx: Session, owner: int, paper: int, meeting: Meeting) -> None:
    has_time = isinstance(meeting.when, datetime)
    await tx.run(
        """
        INSERT OR REPLACE INTO meetings
        VALUES (:owner, :paper, :day, :starts, :presenter, :destination, :planned_at)
        """,
        owner=owner,
        paper=paper,
        day=None if has_time else meeting.when.isoformat(),
        starts=meeting.when if has_time else None,
        presenter=meeting.presenter,
        destination=meeting.destination,
        planned_at=meeting.planned_at,
    )


async def remove(tx: Session, owner: int, paper: int) -> None:
    sql = "DELETE FROM meetings WHERE owner = :owner AND paper = :paper"
    await tx.run(sql, owner=owner, paper=paper)


def from_row(row: sqlite3.Row) -> Meeting | None:
    if row["planned_at"] is None:
        return None
    return Meeting(
        when=date.fromisoformat(row["day"]) if row["day"] else moment(row["starts"]),
        presenter=row["presenter"],
        destination=row["destination"],
        planned_at=moment(row["planned_at"]),
        timezone=row["timezone"] or "UTC",
    )
