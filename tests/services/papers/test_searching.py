"""Searches of the index."""

import pytest

from bot.errors import UserError
from bot.rules import words
from bot.services.papers import searching, store
from storage.models.paper import Paper
from storage.papers import search
from tests.stage import open_stage


@pytest.fixture
async def stage(tmp_path):
    async with open_stage(tmp_path) as stage:
        async with stage.db.transaction() as tx:
            await store.save(
                tx, [Paper(f"2301.{n:05}", "Zeolites", ("Ada Brandt",)) for n in range(1, 8)]
            )
        yield stage


async def test_a_page_past_the_end_is_the_last(stage):
    page = await stage.services.search.page("zeol*", 9)
    assert (page.pager.number, page.matches) == (1, 7)
    assert [paper.id for paper in page.papers] == ["2301.00002", "2301.00001"]


async def test_a_search_that_takes_too_long_is_refused(stage, monkeypatch):
    monkeypatch.setattr(searching, "MAX_SECONDS", 0)
    with pytest.raises(UserError, match="more letters"):
        await stage.services.search.page("ze*")


async def test_only_a_short_prefix_of_too_many_words_is_refused(stage, monkeypatch):
    monkeypatch.setattr(searching, "MOST_OCCURRENCES", 8)
    assert (await stage.services.search.page("ze*")).matches == 7
    with pytest.raises(UserError, match="start with “zeo”"):
        await stage.services.search.page("ze* OR ti:Zeo*")
    monkeypatch.setattr(searching, "MOST_OCCURRENCES", 7)
    with pytest.raises(UserError, match="start with “ze”"):
        await stage.services.search.page("ze*")
    assert (await stage.services.search.page("zeol*")).matches == 7


async def test_a_keyword_takes_any_prefix_and_keeps_the_order(stage, monkeypatch):
    monkeypatch.setattr(searching, "MOST_OCCURRENCES", 1)
    db = stage.db.read
    listed = await store.keys_of(db, "Ada Brandt")
    assert len(listed) == 7
    assert await store.keys_of(db, "Ada Brandt", expression=words.expression("ze*")) == listed
    assert await store.keys_of(db, "Ada Brandt", expression=words.expression("abs:ze*")) == []


async def test_the_time_limit_stops_sqlite_too(stage):
    endless = "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n FROM numbers) SELECT count(*) FROM numbers"
    with pytest.raises(TimeoutError):
        async with search.time_limited(stage.db.path, 0.2) as reader:
            await reader.value(endless)
