"""Each paper's citation count and venue."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta

from storage.models.citations import CitationStats, FetchStatus, ScholarProblem, VenueKind
from storage.session import Session, moment, optional_moment
from storage.state import Slot

PROBLEM = Slot("scholar_problem", ScholarProblem)
RECHECKED = Slot("citations_rechecked", datetime)  # the day on which unchanged lists were last read

_DUE = "asked_at < wanted_on"
# The service can say 0 for a while as it merges records, so a fall to 0 must last this long.
_ZERO_BELIEVED_AFTER = timedelta(days=7)


async def stats(db: Session, papers: Iterable[int]) -> dict[int, CitationStats]:
    """The stats of those papers that Semantic Scholar knows, by key."""
    rows = await db.all(
        """
        SELECT * FROM figures
        WHERE paper IN (SELECT value FROM json_each(:papers)) AND read_at IS NOT NULL
        """,
        papers=list(papers),
    )
    return {row["paper"]: _stats(row) for row in rows}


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


async def not_yet_wanted(db: Session, papers: Iterable[int], day: datetime) -> list[int]:
    """Those of the papers that `want` has not been given on this day."""
    return await db.column(
        """
        SELECT value FROM json_each(:papers)
        WHERE NOT EXISTS (SELECT 1 FROM figures WHERE paper = value AND wanted_on >= :day)
        """,
        papers=list(papers),
        day=day,
    )


async def want(tx: Session, papers: list[int], day: datetime) -> None:
    """Make the papers due, unless they have been asked about on this day."""
    await tx.run(
        """
        INSERT INTO figures (paper, wanted_on) SELECT value, :day FROM json_each(:papers) WHERE true
        ON CONFLICT (paper) DO UPDATE SET wanted_on = :day
        """,
        papers=papers,
        day=day,
    )


async def looked_up(db: Session, since: datetime) -> list[int]:
    """The papers of the names that nobody follows, and whose list was read since then."""
    return await db.column(
        """
        WITH asked AS (
            SELECT name_key FROM catalogues
            WHERE read_at >= :since AND name_key NOT IN (SELECT name_key FROM followed_names))
        SELECT paper FROM names CROSS JOIN authorships ON name = names.id WHERE names.key IN asked
        UNION SELECT paper FROM attributions WHERE name_key IN asked
        """,
        since=since,
    )


async def due(db: Session) -> list[int]:
    """The papers to ask about, those that have waited longest first."""
    return await db.column(f"SELECT paper FROM figures WHERE {_DUE} ORDER BY asked_at, paper")


async def never_asked(db: Session) -> list[int]:
    return await db.column("SELECT paper FROM figures WHERE asked_at = 0")


async def save_stats(
    tx: Session, answers: Mapping[int, CitationStats | None], now: datetime
) -> None:
    """Store an answer for each paper.

    A paper keeps its earlier stats, with their date, if the service no longer knows it or has only
    just begun to say 0.
    """
    known = {paper: one for paper, one in answers.items() if one}
    doubted = await _doubted_zeros(tx, known, now)
    rows = [_row(paper, one) for paper, one in known.items() if paper not in doubted]
    await tx.insert(
        """
        INSERT INTO figures (paper, read_at, citations, venue, venue_kind, doi,
                             year, volume, number, pages, record)
        VALUES {rows}
        ON CONFLICT (paper) DO UPDATE SET
            read_at = excluded.read_at, citations = excluded.citations, venue = excluded.venue,
            venue_kind = excluded.venue_kind, doi = excluded.doi, year = excluded.year,
            volume = excluded.volume, number = excluded.number, pages = excluded.pages,
            record = excluded.record, zero_since = NULL
        """,
        rows,
    )
    await tx.run(
        """
        UPDATE figures SET asked_at = :now, wanted_on = min(wanted_on, :now)
        WHERE paper IN (SELECT value FROM json_each(:papers))
        """,
        papers=list(answers),
        now=now,
    )


async def status(db: Session) -> FetchStatus:
    (row,) = await db.all(
        f"SELECT max(read_at), count(read_at), count(*) FILTER (WHERE {_DUE}) FROM figures",
    )
    read_at, known, waiting = row
    problem = await PROBLEM.get(db) or ScholarProblem("")
    return FetchStatus(
        optional_moment(read_at),
        known,
        waiting,
        problem.text,
        problem.is_forbidden,
    )


async def remove_unwanted(tx: Session, before: datetime, limit: int) -> int:
    """Remove the stats that nobody has wanted since then, and return how many."""
    removed = await tx.column(
        """
        DELETE FROM figures WHERE paper IN (
            SELECT paper FROM figures
            WHERE max(wanted_on, asked_at) < :before
            AND paper NOT IN (SELECT paper FROM citation_watches)
            LIMIT :limit)
        RETURNING paper
        """,
        before=before,
        limit=limit,
    )
    return len(removed)


async def _doubted_zeros(
    tx: Session, answers: Mapping[int, CitationStats], now: datetime
) -> set[int]:
    """Note which counts have fallen to 0, and return the papers for which that is too recent."""
    doubted = await tx.column(
        """
        UPDATE figures SET zero_since = ifnull(zero_since, :now)
        WHERE paper IN (SELECT value FROM json_each(:uncited))
        AND citations > 0 AND ifnull(zero_since, :now) > :long_ago
        RETURNING paper
        """,
        uncited=[paper for paper, one in answers.items() if not one.citations],
        now=now,
        long_ago=now - _ZERO_BELIEVED_AFTER,
    )
    return set(doubted)


def _row(paper: int, one: CitationStats) -> tuple[object, ...]:
    published = (one.venue, one.venue_kind, one.doi, one.year, one.volume, one.number, one.pages)
    return paper, one.read_at.timestamp(), one.citations, *published, one.record


def _stats(row: sqlite3.Row) -> CitationStats:
    return CitationStats(
        citations=row["citations"],
        read_at=moment(row["read_at"]),
        venue=row["venue"],
        venue_kind=VenueKind(row["venue_kind"]),
        doi=row["doi"],
        year=row["year"],
        volume=row["volume"],
        number=row["number"],
        pages=row["pages"],
        record=row["record"],
    )
