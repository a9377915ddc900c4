"""The queue between storing a page and judging it."""

import asyncio
import sqlite3
from collections.abc import Iterable, Sequence
from functools import cache

from pydantic import TypeAdapter

from storage.models.occasions import Occasion, PendingOccasion
from storage.session import Session


@cache
def _adapter() -> TypeAdapter[Occasion]:
    return TypeAdapter(Occasion)


async def add(tx: Session, occasions: Sequence[Occasion]) -> None:
    """Queue the occasions for the subscriptions that exist now, if there are any."""
    newest = await tx.value("SELECT max(id) FROM subscriptions")
    if newest is None:
        return
    rows = []
    for occasion in occasions:
        contents = _adapter().dump_json(occasion, exclude_defaults=True).decode()
        rows.append((occasion.paper, newest, contents))
    await tx.insert(
        "INSERT INTO occasions (paper, newest_subscription, contents) VALUES {rows}",
        rows,
    )


async def oldest(db: Session, limit: int) -> list[PendingOccasion]:
    rows = await db.all("SELECT * FROM occasions ORDER BY id LIMIT :limit", limit=limit)
    return await asyncio.to_thread(lambda: [_pending(row) for row in rows])


async def is_pending(db: Session, paper: int) -> bool:
    """Whether something that happened to the paper is still to be judged."""
    return bool(await db.value("SELECT 1 FROM occasions WHERE paper = :paper LIMIT 1", paper=paper))


async def remove(tx: Session, occasions: Iterable[int]) -> None:
    await tx.run(
        "DELETE FROM occasions WHERE id IN (SELECT value FROM json_each(:ids))",
        ids=list(occasions),
    )


def _pending(row: sqlite3.Row) -> PendingOccasion:
    return PendingOccasion(
        id=row["id"],
        occasion=_adapter().validate_json(row["contents"]),
        newest_subscription=row["newest_subscription"],
    )
