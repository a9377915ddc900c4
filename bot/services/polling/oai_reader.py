"""Reading arXiv's stream of changes from the stored cursor.

The protocol is OAI-PMH: https://info.arxiv.org/help/oa/index.html
"""

from collections.abc import Awaitable, Callable
from datetime import date, timedelta
from itertools import count

from bot.arxiv.errors import RefusedError
from bot.arxiv.oai import Oai, Page, Window
from bot.rules.polling import stream
from bot.services import clock
from bot.services.diagnostics.status import note_unreadable
from bot.services.polling import ingest
from bot.services.polling.floor import FloorSearch
from storage import state
from storage.database import Database
from storage.models.cursors import Position
from storage.polling import reports

MAX_DATE_SHIFTS = 4


class OaiReader:
    def __init__(self, db: Database, oai: Oai) -> None:
        self._db = db
        self._oai = oai
        self._floor_search = FloorSearch(db, oai)
        self._position: Position | None = None  # ahead of the stored one while pages bring nothing
        self._date_shift = 0

    @property
    def progress(self) -> tuple[date, int]:
        """How far it has come, as a day and a number of pages. Further compares as greater."""
        if self._position:
            return self._position.day, self._position.pages
        return date.min, self._floor_search.pages_read

    async def read(self, meanwhile: Callable[[], Awaitable[None]]) -> int:
        """Read to the end, and return the floor. After a failure, the next call retries that page.

        A run that is longer than any ordinary day calls `meanwhile` every few pages.
        """
        floor = await state.FLOOR.get(self._db.read) or await self._floor_search.run()
        self._position = self._position or await state.POSITION.get(self._db.read)
        assert self._position, "the floor and the cursor are saved together"
        await self._note_interruption(self._position)
        for pages in count(1):
            page = await self._next_page()
            self._position = await self._take(page, self._position, floor)
            if not page.token:
                break
            if pages % stream.BULK_PAGES == 0:
                await meanwhile()
        self._date_shift = 0
        return floor

    async def reread_interrupted_days(self, floor: int) -> None:
        """Read again the days on which a run was interrupted.

        arXiv's token is an offset into the day's list. Each paper that was edited during the pause
        left that list and shifted the rest, so the run that resumed skipped one record.
        """
        days = await reports.INTERRUPTED_DAYS.get(self._db.read)
        cursor = await state.POSITION.get(self._db.read)
        while days and cursor:
            day = days.pop(0)
            if day < cursor.day:  # every poll reads the cursor's own day again
                await self._reread(day, cursor.day, floor)
            async with self._db.transaction() as tx:
                await reports.INTERRUPTED_DAYS.set(tx, days)

    async def _note_interruption(self, position: Position) -> None:
        """Have the day read again if a run resumes within it, unless it is a bulk re-stamp."""
        if not position.token or position.pages >= stream.BULK_PAGES:
            return
        async with self._db.transaction() as tx:
            days = await reports.INTERRUPTED_DAYS.get(tx) or []
            await reports.INTERRUPTED_DAYS.set(tx, sorted({*days, position.day}))

    async def _next_page(self) -> Page:
        """The page at the position. If arXiv refuses that, the position's day starts again."""
        assert self._position
        while True:
            window = Window(self._position.day - timedelta(self._date_shift))
            try:
                return await self._oai.page(window, self._position.token)
            except RefusedError:
                self._position = stream.restart(self._position)
                # Move `from` back a day, to bypass arXiv's cache, which repeats a refusal all day.
                self._date_shift = (self._date_shift + 1) % MAX_DATE_SHIFTS
                if self._date_shift == 0:
                    raise

    async def _take(self, page: Page, position: Position, floor: int) -> Position:
        """Store the page, and return the position after it."""
        stamps = [record.stamp for record in page.records if record.stamp]
        following = stream.advance(position, stamps, page.token, clock.now().date())
        wrote = await ingest.take_page(self._db, page.records, floor)
        await note_unreadable(self._db, page.unreadable)
        moved = following.day > position.day or following.bookmark != position.bookmark
        if wrote or moved or not page.token:
            async with self._db.transaction() as tx:
                await state.POSITION.set(tx, following)
        return following

    async def _reread(self, day: date, last_day: date, floor: int) -> None:
        """Read up to a whole page past the day, since the offset may have run over its end."""
        window = Window(day, last_day)  # it has an end, so it does not come from arXiv's cache
        token = ""
        for _ in range(stream.BULK_PAGES):
            page = await self._oai.page(window, token)
            await ingest.take_page(self._db, page.records, floor)
            token = page.token
            if not token or all(record.stamp != day for record in page.records):
                return
