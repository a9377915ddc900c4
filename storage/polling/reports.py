"""What the stream and the feeds have reported, and what is still to be asked about."""

import json
import sqlite3
from collections.abc import Collection, Mapping
from datetime import date, datetime, timedelta

from storage.models.reports import Baseline, Facts, Report, Stage
from storage.session import Session, moment, optional_moment
from storage.state import Slot

# The lists of these days may have shifted between two pages.
INTERRUPTED_DAYS = Slot("interrupted_days", list[date])
# When arXiv last sent each record that could not be read.
_UNREADABLE = Slot("unreadable_records", dict[str, datetime])
_UNREADABLE_KEPT = timedelta(days=7)


async def get(db: Session, keys: Collection[int]) -> dict[int, Report]:
    rows = await db.all(
        "SELECT * FROM reported WHERE paper IN (SELECT value FROM json_each(:keys))",
        keys=list(keys),
    )
    return {row["paper"]: _report(row) for row in rows}


async def put(tx: Session, reports: Mapping[int, Report]) -> None:
    await tx.insert(
        "INSERT OR REPLACE INTO reported (paper, at, by_stream, day, categories) VALUES {rows}",
        [_report_row(key, report) for key, report in reports.items()],
    )


async def newest(db: Session) -> tuple[int, datetime] | None:
    """The highest reported key, and when it was reported."""
    rows = await db.all("SELECT paper, at FROM reported ORDER BY paper DESC LIMIT 1")
    if not rows:
        return None
    return rows[0]["paper"], moment(rows[0]["at"])


async def holes(db: Session, floor: int, first_key: int) -> list[tuple[int, int]]:
    """Pairs of keys that the stream reported, with a hole between them. Newest first.

    A paper that only the feeds reported counts as part of a hole.
    """
    rows = await db.all(
        """
        SELECT paper, max(:floor, coalesce(
            (SELECT paper FROM reported WHERE paper < above.paper AND by_stream
             ORDER BY paper DESC LIMIT 1),
            0
        )) AS below
        FROM reported AS above
        WHERE paper > :first_key AND by_stream AND below + 1 < paper
        ORDER BY paper DESC
        """,
        floor=floor,
        first_key=first_key,
    )
    return [(row["below"], row["paper"]) for row in rows]


async def asked(db: Session) -> dict[int, tuple[datetime, int]]:
    """For each missing id that arXiv was asked about: when last, and how often."""
    rows = await db.all("SELECT paper, asked_at, tries FROM gaps")
    return {row["paper"]: (moment(row["asked_at"]), row["tries"]) for row in rows}


async def mark_asked(tx: Session, keys: list[int], now: datetime) -> None:
    await tx.run(
        """
        INSERT INTO gaps SELECT value, :now, 1 FROM json_each(:keys) WHERE true
        ON CONFLICT (paper) DO UPDATE SET asked_at = :now, tries = tries + 1
        """,
        keys=keys,
        now=now,
    )


async def unreadable(db: Session, now: datetime) -> dict[str, datetime]:
    """The records that were skipped in the last week, with when. Each counts once."""
    skipped = await _UNREADABLE.get(db) or {}
    return {record: at for record, at in skipped.items() if now - at < _UNREADABLE_KEPT}


async def note_unreadable(tx: Session, records: Collection[str], now: datetime) -> None:
    await _UNREADABLE.set(tx, await unreadable(tx, now) | dict.fromkeys(records, now))


async def keep_baselines(tx: Session, before: Mapping[int, Facts | None], now: datetime) -> None:
    """Note the papers' facts before a look-up changed them.

    An earlier baseline stays, because the stream has yet to see that change too.
    """
    await tx.run(
        """
        INSERT OR IGNORE INTO baselines
        SELECT value ->> 0, :now, value ->> 1 FROM json_each(:rows)
        """,
        rows=[(key, _encode(facts) if facts else None) for key, facts in before.items()],
        now=now,
    )


async def take_baselines(tx: Session, keys: list[int]) -> dict[int, Baseline]:
    """Remove and return the baselines of these papers."""
    rows = await tx.all(
        "DELETE FROM baselines WHERE paper IN (SELECT value FROM json_each(:keys)) RETURNING *",
        keys=keys,
    )
    baselines = {}
    for row in rows:
        facts = _decode(row["facts"]) if row["facts"] else None
        baselines[row["paper"]] = Baseline(facts, moment(row["at"]))
    return baselines


async def expire_absences(tx: Session, before: datetime) -> None:
    """Drop the old baselines which say that a paper was not stored before a look-up.

    By now the stream has passed the revision that the look-up saw. The paper's next change must be
    compared with the stored record.
    """
    await tx.run("DELETE FROM baselines WHERE facts IS NULL AND at < :before", before=before)


async def queue_rechecks(tx: Session, before: Mapping[int, Facts], now: datetime) -> None:
    await tx.run(
        """
        INSERT OR IGNORE INTO rechecks
        SELECT value ->> 0, :now, value ->> 1 FROM json_each(:rows)
        """,
        rows=[(key, _encode(facts)) for key, facts in before.items()],
        now=now,
    )


async def rechecks(db: Session, limit: int) -> dict[int, Facts]:
    """Queued papers in a random order, so that one which always fails cannot hold up the rest."""
    rows = await db.all("SELECT * FROM rechecks ORDER BY random() LIMIT :limit", limit=limit)
    return {row["paper"]: _decode(row["facts"]) for row in rows}


async def finish_recheck(tx: Session, key: int) -> None:
    await tx.run("DELETE FROM rechecks WHERE paper = :key", key=key)


def _report(row: sqlite3.Row) -> Report:
    day = date.fromisoformat(row["day"]) if row["day"] else None
    categories = tuple(row["categories"].split()) if row["categories"] else None
    return Report(moment(row["at"]), bool(row["by_stream"]), day, categories)


def _report_row(key: int, report: Report) -> tuple[object, ...]:
    day = report.day.isoformat() if report.day else None
    categories = " ".join(report.categories) if report.categories else None
    return key, report.at.timestamp(), report.by_stream, day, categories


def _encode(facts: Facts) -> str:
    updated = facts.updated.timestamp() if facts.updated else None
    return json.dumps([facts.authors, updated, facts.version, facts.in_print, facts.stage])


def _decode(text: str) -> Facts:
    authors, updated, version, in_print, *rest = json.loads(text)  # 0.1.0 stored no stage
    stage = Stage(rest[0]) if rest and rest[0] is not None else None
    return Facts(tuple(authors), optional_moment(updated), version, in_print, stage)
