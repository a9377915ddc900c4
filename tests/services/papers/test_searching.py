"""Searches of the index."""

import pytest

from bot.errors import UserError
from bot.services.papers import searching, store
from storage import search
from storage.models.paper import Paper
from tests.stage import open_stage


@pytest.fixture
async def stage(tmp_path):
    async with open_stage(tmp_path) as stage:
        async with stage.db.transaction() as tx:
            await store.save(tx, [Paper(f"2301.{n:05}", "Zeolites", ("Ada Brandt",)) for n in range(1, 8)])
        yield stage


async def test_a_page_past_the_end_is_the_last(stage):
    page = await stage.services.search.page("zeol*", 9)
    assert (page.number, page.matches) == (1, 7)
    assert [paper.id for paper in page.papers] == ["2301.00002", "2301.00001"]


async def test_a_search_that_takes_too_long_is_refused(stage, monkeypatch):
    monkeypatch.setattr(searching, "MAX_SECONDS", 0)
    with pytest.raises(UserError, match="more letters"):
        await stage.services.search.page("ze*")


async def test_the_time_limit_stops_sqlite_too(stage):
    endless = "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n FROM numbers) SELECT count(*) FROM numbers"
    with pytest.raises(TimeoutError):
        async with search.time_limited(stage.db.path, 0.2) as reader:
            await reader.value(endless)
