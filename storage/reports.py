"""What the stream and the feeds have reported, and what is still to be asked about."""

import json
from collections.abc import Mapping
from datetime import date, datetime

from storage.models.reports import Baseline, Facts, Report
from storage.session import Session, moment, optional_moment
from storage.state import Slot

INTERRUPTED_DAYS = Slot("interrupted_days", list[date])  # their lists may have shifted between two pages


async def get(db: Session, keys: list[int]) -> dict[int, Report]:
    rows = await db.all("SELECT * FROM reported WHERE paper IN (SELECT value FROM json_each(:keys))", keys=keys)
    return {row["paper"]: Report(moment(row["at"]), bool(row["by_stream"])) for row in rows}


async def add(tx: Session, keys: list[int], now: datetime, *, by_stream: bool) -> None:
    await tx.run(
        """
        INSERT INTO reported SELECT value, :now, :by_stream FROM json_each(:keys) WHERE true
        ON CONFLICT (paper) DO UPDATE SET by_stream = 1 WHERE :by_stream
        """,
        keys=keys,
        now=now,
        by_stream=by_stream,
    )


async def newest(db: Session) -> tuple[int, datetime] | None:
    rows = await db.all("SELECT paper, at FROM reported ORDER BY paper DESC LIMIT 1")
    return (rows[0]["paper"], moment(rows[0]["at"])) if rows else None


async def holes(db: Session, floor: int, first_key: int) -> list[tuple[int, int]]:
    """Pairs of keys that the stream reported, with only unreported or feed-reported ones between. Newest first."""
    rows = await db.all(
        """
        SELECT max(:floor, coalesce(
            (SELECT paper FROM reported WHERE paper < above.paper AND by_stream ORDER BY paper DESC LIMIT 1), 0
        )) AS below, paper
        FROM reported AS above WHERE paper > :first_key AND by_stream AND below + 1 < paper ORDER BY paper DESC
        """,
        floor=floor,
        first_key=first_key,
    )
    return [tuple(row) for row in rows]


async def asked(db: Session) -> dict[int, tuple[datetime, int]]:
    """For each missing id that arXiv was asked about: when last, and how often."""
    return {paper: (moment(at), tries) for paper, at, tries in await db.all("SELECT paper, asked_at, tries FROM gaps")}


async def mark_asked(tx: Session, keys: list[int], now: datetime) -> None:
    await tx.run(
        """
        INSERT INTO gaps SELECT value, :now, 1 FROM json_each(:keys) WHERE true
        ON CONFLICT (paper) DO UPDATE SET asked_at = :now, tries = tries + 1
        """,
        keys=keys,
        now=now,
    )


async def keep_baselines(tx: Session, before: Mapping[int, Facts | None], now: datetime) -> None:
    """An earlier baseline stands: the stream has not seen that change either."""
    await tx.run(
        "INSERT OR IGNORE INTO baselines SELECT value ->> 0, :now, value ->> 1 FROM json_each(:rows)",
        rows=[(key, facts and _encoded(facts)) for key, facts in before.items()],
        now=now,
    )


async def take_baselines(tx: Session, keys: list[int]) -> dict[int, Baseline]:
    rows = await tx.all("DELETE FROM baselines WHERE paper IN (SELECT value FROM json_each(:k)) RETURNING *", k=keys)
    return {row["paper"]: Baseline(row["facts"] and _decoded(row["facts"]), moment(row["at"])) for row in rows}


async def expire_absences(tx: Session, before: datetime) -> None:
    """Drop the notes that a paper was not stored. The stream has passed that change, and the next needs the facts."""
    await tx.run("DELETE FROM baselines WHERE facts IS NULL AND at < :before", before=before)


async def queue_rechecks(tx: Session, before: Mapping[int, Facts], now: datetime) -> None:
    await tx.run(
        "INSERT OR IGNORE INTO rechecks SELECT value ->> 0, :now, value ->> 1 FROM json_each(:rows)",
        rows=[(key, _encoded(facts)) for key, facts in before.items()],
        now=now,
    )


async def rechecks(db: Session, limit: int) -> dict[int, Facts]:
    """In a random order, so that one which always fails cannot hold up the rest."""
    rows = await db.all("SELECT paper, facts FROM rechecks ORDER BY random() LIMIT :limit", limit=limit)
    return {paper: _decoded(facts) for paper, facts in rows}


async def finish_recheck(tx: Session, key: int) -> None:
    await tx.run("DELETE FROM rechecks WHERE paper = :key", key=key)


def _encoded(facts: Facts) -> str:
    return json.dumps([facts.authors, facts.updated and facts.updated.timestamp(), facts.version, facts.in_print])


def _decoded(text: str) -> Facts:
    authors, updated, version, in_print = json.loads(text)
    return Facts(tuple(authors), optional_moment(updated), version, in_print)
