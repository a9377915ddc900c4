"""Filling the index with a harvest of all of arXiv."""

from collections.abc import Callable
from datetime import date, timedelta

from bot.arxiv.client import Arxiv
from bot.arxiv.errors import ArxivError, RefusedError
from bot.arxiv.gate import Service
from bot.arxiv.oai import MetadataFormat, Page, Window
from bot.arxiv.turns import Priority
from bot.services import clock
from bot.services.papers import store
from storage import state
from storage.database import Database
from storage.models.cursors import Harvest, Position

ATTEMPTS_AT_A_PAGE = 10


class Mirror:
    def __init__(self, db: Database, arxiv: Arxiv) -> None:
        self._db = db
        self._arxiv = arxiv

    async def harvest(self, report: Callable[[int, date], None]) -> int:
        """Go on from where the last harvest stopped, and return the number of records read.

        After each page, `report` gets the number so far and the day that they reach.
        """
        await self._db.tune_for_bulk()
        harvest = await state.HARVEST.get(self._db.read) or Harvest(Position(date.min))
        total = 0
        while True:
            page = await self._page(harvest.position)
            harvest = _advance(harvest, page)
            async with self._db.transaction() as tx:
                await store.save(tx, [record.paper for record in page.records], pinned=True)
                await state.HARVEST.set(tx, harvest)
            total += len(page.records)
            report(total, harvest.position.day)
            if not page.token:
                return total

    async def _page(self, position: Position) -> Page:
        for _ in range(ATTEMPTS_AT_A_PAGE - 1):
            try:
                return await self._request(position)
            except RefusedError:
                position = _day_before(position)
            except ArxivError:
                await self._arxiv.gate.wait_out_cooldown(Service.STREAM)
        return await self._request(position)

    async def _request(self, position: Position) -> Page:
        window = Window(position.day, form=MetadataFormat.RAW)
        return await self._arxiv.oai.page(window, position.token, Priority.BACKGROUND)


def _advance(harvest: Harvest, page: Page) -> Harvest:
    stamps = [record.stamp for record in page.records if record.stamp]
    position = Position(max([harvest.position.day, *stamps]), page.token)
    if page.token:
        return Harvest(position, harvest.finished_at)
    return Harvest(position, clock.now())


def _day_before(position: Position) -> Position:
    """Start the list a day earlier. arXiv caches a refusal, so the same request would fail."""
    if position.day == date.min:
        return Position(date.min)
    return Position(position.day - timedelta(days=1))
