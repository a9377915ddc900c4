"""Filling the index with a harvest of all of arXiv."""

import asyncio
from collections.abc import AsyncIterator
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

ATTEMPTS = 10  # at one page


async def harvest(db: Database, arxiv: Arxiv) -> AsyncIterator[tuple[int, date]]:
    """Harvest from where the last harvest stopped. Yields each page's size, and the day that it reached."""
    harvest = await state.HARVEST.get(db.read) or Harvest(Position(date.min))
    while True:
        page = await _page(arxiv, harvest.position)
        day = max(harvest.position.day, date.min, *(record.stamp for record in page.records if record.stamp))
        harvest = Harvest(Position(day, page.token), harvest.finished_at if page.token else clock.now())
        async with db.transaction() as tx:
            await store.save(tx, [record.paper for record in page.records], pinned=True)
            await state.HARVEST.set(tx, harvest)
        yield len(page.records), day
        if not page.token:
            return


async def _page(arxiv: Arxiv, position: Position) -> Page:
    start, token = None if position.day == date.min else position.day, position.token
    for _ in range(ATTEMPTS - 1):
        try:
            return await arxiv.oai.page(Window(start, form=MetadataFormat.RAW), token, Priority.BACKGROUND)
        except RefusedError:  # arXiv's cache would repeat it, so ask at another address
            start, token = start and start - timedelta(1), ""
        except ArxivError:
            await asyncio.sleep(arxiv.gate.cooldown_left(Service.STREAM))
    return await arxiv.oai.page(Window(start, form=MetadataFormat.RAW), token, Priority.BACKGROUND)
