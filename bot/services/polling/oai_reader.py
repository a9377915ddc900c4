"""Reading arXiv's stream of changes from the stored cursor."""

import logging
from dataclasses import dataclass, replace
from datetime import date, timedelta

from bot.arxiv.errors import ArxivError, BadTokenError, NoRecordsError, RefusedError
from bot.arxiv.oai import Oai, Page, Window
from bot.rules import stream
from bot.services import clock
from bot.services.papers import store
from bot.services.polling import ingest
from storage import reports, state
from storage.database import Database
from storage.models import ids
from storage.models.cursors import Position

log = logging.getLogger(__name__)

SIDESTEPS = 4


@dataclass
class _Survey:
    """The search for the floor, which goes on from where it failed."""

    days: int = stream.SURVEY_DAYS
    token: str = ""
    floor: int = 0
    newest: date = date.min


class OaiReader:
    def __init__(self, db: Database, oai: Oai) -> None:
        self._db, self._oai = db, oai
        self._survey = _Survey()
        self._position: Position | None = None  # ahead of the stored one while pages bring nothing
        self._refusals = 0

    async def read(self) -> int:
        """Read to the end, and return the floor. After a failure, the next call retries the same page."""
        floor = await state.FLOOR.get(self._db.read) or await self._find_floor()
        position = self._position or await state.POSITION.get(self._db.read)
        assert position, "the floor and the cursor are saved together"
        if position.token and position.pages < stream.BULK_PAGES:
            async with self._db.transaction() as tx:
                noted = await reports.INTERRUPTED_DAYS.get(tx) or []
                await reports.INTERRUPTED_DAYS.set(tx, sorted({*noted, position.day}))
        while True:
            try:
                # arXiv's cache repeats a refusal all day, so each one moves on to another address.
                page = await self._oai.page(Window(position.day - timedelta(self._refusals)), position.token)
            except RefusedError:
                position = self._position = stream.restart(position)
                self._refusals = (self._refusals + 1) % SIDESTEPS
                if not self._refusals:
                    raise
                continue
            position = self._position = await self._take(page, position, floor)
            if not page.token:
                self._refusals = 0
                return floor

    async def reread_interrupted_days(self, floor: int) -> None:
        """Read the interrupted days again. A token is an offset, so each edit during the pause hid one record."""
        days, cursor = await reports.INTERRUPTED_DAYS.get(self._db.read) or [], await state.POSITION.get(self._db.read)
        while days and cursor:
            if (day := days.pop(0)) < cursor.day:  # every poll reads the cursor's own day again
                await self._reread(day, cursor.day, floor)
            async with self._db.transaction() as tx:
                await reports.INTERRUPTED_DAYS.set(tx, days)

    async def _reread(self, day: date, last_day: date, floor: int) -> None:
        """Up to a whole page past the day, since the offset may have run over its end."""
        token = ""
        for _ in range(stream.BULK_PAGES):
            page = await self._oai.page(Window(day, last_day), token)  # with an end, so not from arXiv's cache
            async with self._db.transaction() as tx:
                await ingest.take_stream(tx, page.records, floor)
            if not (token := page.token) or all(record.stamp != day for record in page.records):
                return

    async def _take(self, page: Page, position: Position, floor: int) -> Position:
        stamps = [record.stamp for record in page.records if record.stamp]
        following = stream.advance(position, stamps, page.token, clock.now().date())
        async with self._db.transaction() as tx:
            wrote = await ingest.take_stream(tx, page.records, floor)
            if wrote or not page.token or following.day > position.day or following.bookmark != position.bookmark:
                await state.POSITION.set(tx, following)
        return following

    async def _find_floor(self) -> int:
        """The highest id stamped before the day of first start."""
        first_day = (await state.FIRST_START.get(self._db.read) or clock.now()).date()
        while self._survey.token or not self._survey.floor:
            if self._survey.days > stream.LONGEST_SURVEY_DAYS:
                self._survey = _Survey()
                raise ArxivError("it lists no recent papers")
            await self._survey_page(first_day)
        async with self._db.transaction() as tx:
            harvest = await state.HARVEST.get(tx)
            # A full index stays whole only if the stream takes over where the harvest ended.
            day = min(self._survey.newest, harvest.position.day if harvest and harvest.finished_at else date.max)
            await state.FLOOR.set(tx, self._survey.floor)
            await state.POSITION.set(tx, Position(day))
        log.info("Papers after %s count as new.", ids.id_of(self._survey.floor))
        return self._survey.floor

    async def _survey_page(self, first_day: date) -> None:
        survey = self._survey
        try:
            page = await self._oai.page(
                Window(first_day - timedelta(survey.days), first_day - timedelta(1)), survey.token
            )
        except (BadTokenError, NoRecordsError):
            self._survey = _Survey(survey.days * 2)
            return
        recent = [record.paper for record in page.records if record.paper.key > ids.month_start(first_day, -1)]
        async with self._db.transaction() as tx:
            await store.save(tx, recent)  # so that a new install has something to search
        self._survey = replace(
            survey,
            days=survey.days if page.token else survey.days * 2,
            token=page.token,
            floor=max(survey.floor, stream.highest_recent((paper.key for paper in recent), first_day)),
            newest=max(survey.newest, date.min, *(record.stamp for record in page.records if record.stamp)),
        )
