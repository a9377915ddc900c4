"""Trying each part that Byline depends on, and saying how to mend it."""

import asyncio
import shutil
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta

import seeds
from bot.arxiv.client import Arxiv
from bot.arxiv.errors import ArxivError, NoRecordsError, advice_on
from bot.arxiv.oai import Window
from bot.arxiv.turns import Priority
from bot.services import clock
from bot.services.diagnostics import citations
from bot.services.papers.stats import StatsLookup
from storage import schema, state
from storage.database import Database
from storage.errors import StorageError
from storage.models.destinations import Place
from storage.subscriptions import destinations

LOW_DISK_BYTES = 200 << 20
DAYS_LISTED = 4  # enough to reach back over a weekend


@dataclass(frozen=True)
class Diagnosis:
    part: str
    healthy: bool
    text: str  # for the operator only: what was seen, and the remedy


DiscordCheck = Callable[[Sequence[Place]], Awaitable[list[Diagnosis]]]


class Doctor:
    def __init__(self, db: Database, arxiv: Arxiv, stats: StatsLookup) -> None:
        self._db = db
        self._stats = stats
        self._arxiv = arxiv

    async def examine(self, check_discord: DiscordCheck) -> AsyncIterator[Diagnosis]:
        """A diagnosis of the database and its citation stats, and then of each outside service."""
        yield await self._check_database()
        if status := await self._stats.status():
            report = citations.for_operator(status, clock.now())
            yield Diagnosis("Citations", not citations.advice(status), report)
        async for diagnosis in self.examine_network(check_discord):
            yield diagnosis

    async def examine_network(self, check_discord: DiscordCheck) -> AsyncIterator[Diagnosis]:
        """A diagnosis of each of arXiv's interfaces, and of Discord, as soon as it is known."""
        arxiv = self._arxiv
        known_id = seeds.read()[-1]["id"]
        yield await _check("arXiv's stream", "OAI", arxiv.oai.page(await self._polled_window()))
        yield await _check("arXiv's single records", "OAI", arxiv.oai.raw_record(known_id))
        yield await _check("arXiv's search", "API", arxiv.search.by_ids([known_id], Priority.POLL))
        yield await _check("arXiv's feeds", "RSS", arxiv.feeds.read(["econ"]))
        in_use = await destinations.in_use(self._db.read, None)
        for diagnosis in await check_discord([destination.place for destination in in_use]):
            yield diagnosis

    async def _check_database(self) -> Diagnosis:
        path = self._db.path
        try:
            await asyncio.to_thread(schema.verify, path)
            await self._db.try_writing()
        except StorageError as error:
            return Diagnosis("Database", False, str(error))
        free = shutil.disk_usage(path).free
        if free < LOW_DISK_BYTES:
            text = f"the disk of {path} has only {free >> 20} MB free. Free some space."
            return Diagnosis("Database", False, text)
        return Diagnosis("Database", True, f"{path} is sound.")

    async def _polled_window(self) -> Window:
        """The list that the next poll will ask for, which arXiv can refuse while all else works.

        A new install asks for the last few days: arXiv caches an empty answer for today's date.
        """
        position = await state.POSITION.get(self._db.read)
        if position:
            return Window(position.day)
        return Window(clock.now().date() - timedelta(days=DAYS_LISTED))


async def _check(part: str, interface: str, request: Awaitable[object]) -> Diagnosis:
    try:
        await request
    except NoRecordsError:
        pass
    except ArxivError as error:
        advice = advice_on(error.cause) or (
            f"If it lasts, check the network and BYLINE_ARXIV_{interface}_URL. "
            "Byline catches up by itself."
        )
        return Diagnosis(part, False, f"{error} {advice}")
    return Diagnosis(part, True, "answers.")
