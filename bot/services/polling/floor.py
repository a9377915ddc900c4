"""Finding the floor at first start: the highest id that is not new."""

import logging
from dataclasses import dataclass
from datetime import date, timedelta

from bot.arxiv.errors import ArxivError, BadTokenError, NoRecordsError
from bot.arxiv.oai import Oai, Page, Window
from bot.rules.polling import stream
from bot.services import clock
from bot.services.papers import store
from bot.services.polling import ingest
from bot.services.polling.pacing import PacedWriter
from storage import state
from storage.database import Database
from storage.models import ids
from storage.models.cursors import Position

log = logging.getLogger(__name__)


@dataclass
class _Progress:
    days: int = stream.SURVEY_DAYS  # how far back from the first day it looks
    token: str = ""
    pages: int = 0
    floor: int = 0
    newest_day: date = date.min


class FloorSearch:
    """Reads the days before the first start, and goes on from where it failed."""

    def __init__(self, db: Database, oai: Oai) -> None:
        self._db = db
        self._oai = oai
        self._progress = _Progress()

    @property
    def pages_read(self) -> int:
        return self._progress.pages

    async def run(self) -> int:
        """Store the floor together with the stream's first cursor, and return the floor."""
        first_start = await state.FIRST_START.get(self._db.read) or clock.now()
        while self._progress.token or not self._progress.floor:
            if self._progress.days > stream.LONGEST_SURVEY_DAYS:
                self._progress = _Progress()
                raise ArxivError("it lists no recent papers")
            await self._read_page(first_start.date())
        floor = self._progress.floor
        day = self._progress.newest_day
        async with self._db.transaction() as tx:
            harvest = await state.HARVEST.get(tx)
            # A full index stays whole only if the stream takes over where the harvest ended.
            if harvest and harvest.finished_at:
                day = min(day, harvest.position.day)
            await state.FLOOR.set(tx, floor)
            await state.POSITION.set(tx, Position(day))
        log.info("Papers after %s count as new.", ids.id_of(floor))
        return floor

    async def _read_page(self, first_day: date) -> None:
        progress = self._progress
        window = Window(first_day - timedelta(progress.days), first_day - timedelta(1))
        try:
            page = await self._oai.page(window, progress.token)
        except (BadTokenError, NoRecordsError):
            self._progress = _Progress(days=progress.days * 2)
            return
        await self._store_recent(page, first_day)
        keys = [record.paper.key for record in page.records]
        stamps = [record.stamp for record in page.records if record.stamp]
        progress.floor = max(progress.floor, stream.highest_recent(keys, first_day))
        progress.newest_day = max([progress.newest_day, *stamps])
        progress.pages += 1
        progress.token = page.token
        if not page.token:
            progress.days *= 2

    async def _store_recent(self, page: Page, first_day: date) -> None:
        """Keep the recent papers, so that a new install has something to search."""
        oldest = ids.month_start(first_day, -1)
        recent = [record for record in page.records if record.paper.key > oldest]
        writer = PacedWriter(self._db)
        for some in ingest.slices(recent):
            async with writer.transaction() as tx:
                await store.save(tx, [record.paper for record in some])
