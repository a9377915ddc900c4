"""Each paper's citation count and venue."""

import json
import sqlite3
from collections.abc import Iterable

from storage.models.citations import Figures, VenueKind
from storage.session import Session, moment


async def figures(db: Session, papers: Iterable[int]) -> dict[int, Figures]:
    """The figures of those papers that Semantic Scholar knows, by key."""
    rows = await db.all(
        """
        SELECT * FROM figures
        WHERE paper IN (SELECT value FROM json_each(:papers)) AND read_at IS NOT NULL
        """,
        papers=list(papers),
    )
    return {row["paper"]: _figures(row) for row in rows}


async def most_cited_first(db: Session, papers: list[int]) -> list[int]:
    """The keys by falling count, with the unknown last. Equal ones keep their order."""
    keys = await db.value(
        """
        SELECT json_group_array(value) FROM (
            SELECT value FROM json_each(:papers) AS given LEFT JOIN figures ON paper = value
            ORDER BY citations DESC NULLS LAST, given.key)
        """,
        papers=papers,
    )
    return list(json.loads(keys))


def _figures(row: sqlite3.Row) -> Figures:
    return Figures(
        citations=row["citations"],
        read_at=moment(row["read_at"]),
        venue=row["venue"],
        venue_kind=VenueKind(row["venue_kind"]),
        doi=row["doi"],
    )
