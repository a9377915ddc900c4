"""A stage with Semantic Scholar's stand-in, on which a test runs each day's refresh by hand."""

import asyncio
import json
from dataclasses import replace

import pytest

from bot import app
from bot.rules.people.authors import Author
from bot.services.viewer import OPERATOR
from storage.models import ids
from storage.models.destinations import Place
from storage.models.subscriptions import Options
from tests.chat.conftest import ANNIKA, annikas_papers, two_wei_wangs
from tests.stage import open_stage
from tests.standins.scholar import ScholarStandIn

FIRST, SECOND, THIRD = "2401.00007", "2402.00007", "2403.00007"  # Annika's papers


class Scene:
    def __init__(self, stage, scholar):
        self.stage = stage
        self.scholar = scholar
        self.here = stage.place
        self.elsewhere = Place.dm(stage.discord.users[0])

    async def track(self, name=ANNIKA, place=None, paper=None, **options):
        author = Author(name, (ids.key_of(paper),) if paper else ())
        options = replace(Options(citations=True), **options)
        tracked = await self.stage.services.tracking.track(
            OPERATOR, place or self.here, author, options, clear=vars(options)
        )
        assert await self.stage.load_catalogues()
        return tracked.subscription

    async def refresh(self):
        """One refresh, by a bot that has just started. Returns the requests that were answered."""
        seen = len(self.scholar.answered)
        await app.new_refresher(self.stage.core).refresh()
        return self.scholar.answered[seen:]

    async def refresh_until_refused(self, answered):
        """A refresh that is cut off after that many answers."""
        limit = len(self.scholar.answered) + answered
        refused = asyncio.Event()

        def fault(papers):
            if len(self.scholar.answered) < limit:
                return None
            refused.set()
            return 429

        self.scholar.fault = fault
        assert await self.stage.until(refused, self.refresh())
        self.scholar.fault = lambda papers: None

    async def next_day(self):
        self.stage.skip(days=1)
        return await self.refresh()

    async def queued(self, place=None):
        """Every citation that has been put into a place's outbox."""
        stored = await self.stage.db.read.column(
            """
            SELECT citation FROM alerts JOIN destinations ON destinations.id = destination
            WHERE place = :place ORDER BY alerts.id
            """,
            place=(place or self.here).id,
        )
        return [json.loads(citation) for citation in stored]

    async def titles(self, place=None):
        return [citation["citing"]["title"] for citation in await self.queued(place)]

    async def counts(self, *papers):
        stats = await self.stage.services.stats.of(map(ids.key_of, papers))
        return {ids.id_of(key): known.citations for key, known in stats.items()}


@pytest.fixture
async def scholar():
    async with ScholarStandIn() as scholar:
        scholar.know(FIRST, citations=3)
        scholar.know(SECOND, citations=2)
        scholar.know(THIRD)
        yield scholar


@pytest.fixture
async def scene(tmp_path, scholar):
    async with open_stage(tmp_path, annikas_papers() + two_wei_wangs(), **scholar.options) as stage:
        yield Scene(stage, scholar)
