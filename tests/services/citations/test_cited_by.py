"""Reading the papers that cite one paper, beside the refresh and its alerts."""

import asyncio
from unittest.mock import AsyncMock

import pytest

from bot.rules.backoff import Backoff
from bot.rules.citations import citations as rules
from bot.scholar.errors import BusyError, ForbiddenError, ScholarError
from bot.services.citations import cited_by, pruning, retrying
from storage.citations import citations
from storage.models import ids
from tests.chat.conftest import ANNIKA, HER_TEAM
from tests.services.citations.conftest import FIRST, SECOND, THIRD

USER, OTHER_USER = 7, 8
HOURS = 100_000  # seconds; a back-off that no test could wait out


async def states(scene, paper=FIRST, number=0, user=USER):
    pages = scene.stage.services.cited_by.pages(ids.key_of(paper), number, user)
    return [page async for page in pages]


async def press(scene, paper=FIRST, number=0, user=USER):
    return (await states(scene, paper, number, user))[-1]


def titles(page):
    return [record.title for record, _ in page.citing]


async def stored_rows(scene):
    tables = ("shown_lists", "shown_links", "citing_papers", "citing_marks")
    return [await scene.stage.db.read.value(f"SELECT count(*) FROM {each}") for each in tables]


async def test_a_list_loads_once_a_day_with_the_newest_first_and_each_paper_once(scene, scholar):
    scholar.cite(THIRD, title="Undated", day=None)
    scholar.cite(THIRD, title="Hers", authors=["Petra Ullman", "A. Lindqvist"], day="2026-01-01")
    scholar.cite(THIRD, title="Newest", day="2026-05-01", ArXiv="2605.00001")
    scholar.cite(THIRD, title="NEWEST.", day="2026-04-01", DOI="10.1234/newest")
    loading, loaded = await states(scene, THIRD)
    assert (loading.is_loading, loaded.is_loading) == (True, False)
    marked = [(record.title, is_own) for record, is_own in loaded.citing]
    assert marked == [("Newest", False), ("Hers", True), ("Undated", False)]
    await scene.stage.restart()
    assert await states(scene, THIRD) == [loaded]
    assert len(scholar.requests) == 1
    del scholar.citing[THIRD][0]
    scene.stage.skip(days=1)
    assert titles(await press(scene, THIRD)) == ["Newest", "Hers"]


async def test_a_long_list_is_read_only_as_far_as_it_is_paged(scene, scholar, monkeypatch):
    monkeypatch.setattr(cited_by, "FETCHED_AT_ONCE", 15)
    monkeypatch.setattr(cited_by, "MAX_LISTED", 35)
    scholar.know(THIRD, citations=50)
    pages = [await press(scene, THIRD, number) for number in range(4)]
    assert [asked.offset for asked in scholar.requests] == [0, 15, 30]
    assert [title for page in pages for title in titles(page)] == [
        record["title"] for record in scholar.citing[THIRD][:35]
    ]
    assert [page.has_more for page in pages] == [True, True, True, False]
    assert pages[-1].is_cut_off


async def test_too_large_a_reply_is_asked_for_in_a_smaller_part(scene, scholar):
    scholar.know(THIRD, citations=100)
    scholar.most_rows = 70
    assert (await press(scene, THIRD)).pager.total == 62


async def test_a_list_that_alerts_have_stored_in_full_takes_no_request(scene, scholar):
    await scene.track()
    await scene.refresh()
    scholar.cite(THIRD, title="Told")
    await scene.next_day()
    (page,) = await states(scene, THIRD)
    assert titles(page) == ["Told"]
    assert len(titles(await press(scene, FIRST))) == 3  # its first reading kept no titles


@pytest.mark.parametrize(("status", "tries"), [(429, retrying.USER_TRIES), (503, 1), (403, 1)])
async def test_a_failure_is_said_beside_what_is_stored(scene, scholar, status, tries):
    await press(scene)
    scene.stage.skip(days=1)
    scholar.fault = lambda papers: status
    page = await press(scene)
    assert f"HTTP {status}" in page.problem
    assert (len(page.citing), len(scholar.requests)) == (3, 1 + tries)


async def test_an_unknown_paper_is_no_failure_of_the_service(scene):
    paper = scene.stage.rig.announce(ANNIKA)
    await scene.stage.poll()
    assert "does not know this paper" in (await press(scene, paper)).problem
    assert await citations.PROBLEM.get(scene.stage.db.read) is None


async def test_a_brief_zero_is_not_kept_as_the_list(scene, scholar):
    await scene.track(citations=None)
    await scene.refresh()
    scholar.zeroed.add(FIRST)
    assert "lists none" in (await press(scene)).problem
    scholar.zeroed.clear()
    assert len((await press(scene)).citing) == 3


async def test_waiting_ends(scene, monkeypatch):
    monkeypatch.setattr(cited_by, "PATIENCE_SECONDS", 0)
    assert "no reply within" in (await press(scene)).problem


async def test_one_user_has_a_limit_for_the_day(scene, scholar, monkeypatch):
    monkeypatch.setattr(cited_by, "MAX_FETCHES_A_DAY", 1)
    await press(scene)
    assert "the limit" in (await press(scene, SECOND)).problem
    assert not (await press(scene)).problem
    assert not (await press(scene, THIRD, user=OTHER_USER)).problem
    assert len(scholar.requests) == 2
    scene.stage.skip(days=1)
    assert not (await press(scene, SECOND)).problem


async def test_presses_at_once_are_limited_and_share_a_request(scene, scholar):
    await scene.track()
    pages = await asyncio.gather(*(press(scene) for _ in range(cited_by.MAX_WAITING + 1)))
    assert sum("the limit" in page.problem for page in pages) == 1
    assert len(scholar.requests) == 1


async def test_users_together_take_turns_with_the_refresh(scene):
    retrier, turns = retrying.Retrier(scene.stage.db, 0, Backoff(0)), []

    async def user():
        turns.append("user")
        await asyncio.sleep(0)

    async def refresh():
        turns.append("refresh")

    async def press_often():
        for _ in range(3):
            await retrier.ask_for_user(user)

    await asyncio.gather(press_often(), retrier.ask(refresh))
    assert turns.index("refresh") == 1


@pytest.mark.parametrize("error", [BusyError, ForbiddenError, ScholarError])
async def test_a_users_failure_neither_holds_up_the_refresh_nor_shows_as_its(scene, error):
    retrier = retrying.Retrier(scene.stage.db, 0, Backoff(HOURS))
    failing = AsyncMock(side_effect=error("HTTP"))
    user = asyncio.create_task(retrier.ask_for_user(failing))
    await until(lambda: failing.called)
    assert await citations.PROBLEM.get(scene.stage.db.read) is None
    assert await asyncio.wait_for(retrier.ask(AsyncMock(return_value=1)), 30) == 1
    user.cancel()
    await asyncio.gather(user, return_exceptions=True)


async def test_a_user_does_not_wait_out_the_refreshs_failure(scene):
    retrier = retrying.Retrier(scene.stage.db, 0, Backoff(HOURS))
    failing = AsyncMock(side_effect=ScholarError("HTTP 503"))
    refresh = asyncio.create_task(retrier.ask(failing))
    await until(lambda: failing.called)
    assert await asyncio.wait_for(retrier.ask_for_user(AsyncMock(return_value=1)), 30) == 1
    assert failing.call_count == 1
    refresh.cancel()
    await asyncio.gather(refresh, return_exceptions=True)


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def test_a_press_neither_causes_an_alert_nor_hides_one(scene, scholar):
    await press(scene)
    scholar.cite(FIRST, title="Before she was followed")
    await scene.track()
    await scene.refresh()
    scholar.cite(SECOND, title="Seen by a press first")
    new = scene.stage.rig.announce(ANNIKA, *HER_TEAM)
    await scene.stage.poll()
    scholar.know(new)
    scholar.cite(new, title="The very first")
    assert "Seen by a press first" in titles(await press(scene, SECOND))
    assert titles(await press(scene, new)) == ["The very first"]
    assert await scene.titles() == []
    await scene.next_day()
    scene.stage.skip(days=3)
    await pruning.prune(scene.stage.db)
    await scene.next_day()
    assert sorted(await scene.titles()) == ["Seen by a press first", "The very first"]


async def test_what_a_press_stored_is_pruned_after_two_days(scene):
    await press(scene)
    await pruning.prune(scene.stage.db)
    assert await stored_rows(scene) == [1, 3, 3, 6]
    scene.stage.skip(days=2, hours=1)
    await pruning.prune(scene.stage.db)
    assert await stored_rows(scene) == [0, 0, 0, 0]


@pytest.mark.parametrize(
    ("citing", "is_own"),
    [(["Wei Wang"], True), (["W. Wang"], False), (["A. Lindqvist"], True), ([], False)],
)
def test_any_author_of_the_cited_paper_makes_a_self_citation(citing, is_own):
    assert rules.share_an_author(["Wei Wang", ANNIKA], citing) == is_own
