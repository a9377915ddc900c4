"""How much of arXiv the index is known to hold."""

from datetime import UTC, datetime, timedelta

from bot.rules.polling import stream, timetable
from bot.services import clock
from bot.services.papers import store
from storage import state
from storage.papers import catalogues
from storage.session import Session


async def listed_since(db: Session, name: str) -> datetime | None:
    """Since when the index has held all of this name's papers."""
    catalogue = await catalogues.get(db, store.catalogue_query(name))
    if catalogue:
        return catalogue.first_read_at
    return await whole_as_of(db)


async def covered_since(db: Session) -> datetime | None:
    """From when the index holds every paper submitted, pruning aside. None before a good poll."""
    if await whole_as_of(db):
        return datetime.min.replace(tzinfo=UTC)
    first_start = await state.FIRST_START.get(db)
    if not first_start or not await state.GOOD_POLL.get(db):
        return None
    return first_start - timedelta(stream.SURVEY_DAYS)


async def is_whole_and_current(db: Session) -> bool:
    as_of = await whole_as_of(db)
    return as_of is not None and timetable.is_current(as_of, clock.now())


async def whole_as_of(db: Session) -> datetime | None:
    """When the index last held all of arXiv, if ever. Each good poll brings it up to date."""
    harvest = await state.HARVEST.get(db)
    if not harvest or not harvest.finished_at:
        return None
    return max(harvest.finished_at, await state.GOOD_POLL.get(db) or harvest.finished_at)
