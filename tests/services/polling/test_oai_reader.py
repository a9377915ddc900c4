"""Reading the stream: the floor, the cursor, tokens, and what it all costs."""

import asyncio
from datetime import UTC, date, timedelta

import pytest

from bot import app
from bot.rules.people.authors import Author
from bot.rules.polling import stream, timetable
from bot.services import clock
from bot.services.viewer import OPERATOR
from storage import state
from storage.models import ids
from storage.papers import papers
from tests.rig import FIRST_IDS, eventually, old
from tests.stage import START, open_stage

NAME, STRANGER = "Annika Lindqvist", "Tove Falk"
OWN = "2301.00001"
DORMANT = [f"1905.{number:05}" for number in range(1, 121)]
FLOOR = f"2702.{FIRST_IDS:05}"


@pytest.fixture
async def stage(tmp_path):
    async with open_stage(
        tmp_path, [old(OWN, NAME), *(old(paper, STRANGER) for paper in DORMANT)]
    ) as stage:
        await stage.track(NAME, updates=True)
        yield stage


async def floor(stage):
    return ids.id_of(await state.FLOOR.get(stage.db.read))


async def cursor(stage):
    return (await state.POSITION.get(stage.db.read)).day


def starts(stage):
    """The day from which each request of the last poll listed records; None for a later page."""
    return [
        request.query.get("from")
        for request in stage.asked
        if request.query.get("verb") == "ListRecords"
    ]


def later_page(query):
    return "resumptionToken" in query


# The floor


async def test_the_floor_is_the_last_id_before_the_day_of_first_start_and_never_moves(stage):
    first = stage.rig.announce(NAME)
    await stage.poll()
    stage.skip(days=40)
    stage.arxiv.touch(OWN)
    second = stage.rig.announce(NAME)
    await stage.restart()
    await stage.poll()
    assert await floor(stage) == FLOOR
    assert await stage.deliver() == [first, second]


async def test_the_search_for_the_floor_widens_past_a_holiday_of_touches_and_ignores_future_months(
    stage,
):
    stage.arxiv.today = date(2027, 2, 10)
    for number in range(1, FIRST_IDS + 1):
        stage.arxiv.touch(f"2702.{number:05}")
    stage.arxiv.announce(old("2709.00001", STRANGER))
    stage.arxiv.today = date(2027, 2, 22)
    stage.arxiv.touch(DORMANT[0])
    stage.arxiv.today = None
    assert await stage.poll()
    assert starts(stage)[:2] == ["2027-02-16", "2027-02-09"]
    assert await floor(stage) == FLOOR


async def test_papers_announced_while_arxiv_is_down_from_first_start_arrive(stage):
    stage.arxiv.down, announced = True, []
    for _ in range(3):
        announced.append(stage.rig.announce(NAME))
        assert not await stage.poll()
        stage.skip(days=1)
        await stage.restart()
    stage.arxiv.down = False
    assert await stage.poll()
    assert await stage.deliver() == announced


async def test_a_paper_from_a_day_before_the_author_was_tracked_is_not_posted(stage):
    await stage.poll()
    stage.rig.announce("Oskar Brandt")
    stage.skip(days=1)
    await stage.track("Oskar Brandt")
    since = stage.rig.announce("Oskar Brandt")
    await stage.poll()
    assert await stage.deliver() == [since]


# The cursor and tokens


async def test_the_cursor_is_a_datestamp_seen_and_never_the_clock(stage):
    stage.rig.announce(STRANGER)
    await stage.poll()
    stage.skip(days=4)
    assert await stage.poll()
    assert starts(stage) == ["2027-02-23"]
    assert await cursor(stage) == START.date()


@pytest.mark.parametrize("restart", [False, True], ids=["running on", "restarted"])
async def test_a_failure_retries_its_page_and_not_the_day(stage, restart):
    stage.rig.announce(STRANGER)
    await stage.poll()
    stage.arxiv.oai_page_size = 2
    announced = [stage.rig.announce(NAME) for _ in range(4)]
    stage.arxiv.fail_next("truncated", when=later_page)
    assert not await stage.poll()
    failed = stage.asked[-1].query
    if restart:
        await stage.restart()
    assert await stage.poll()
    assert (stage.asked[0].query, starts(stage)) == (failed, [None, None])
    assert await stage.deliver() == announced


async def test_a_refused_token_restarts_the_day_at_another_address(stage):
    stage.rig.announce(STRANGER)
    await stage.poll()
    stage.arxiv.oai_page_size = 25
    announced = [stage.rig.announce(NAME) for _ in range(25)]
    stage.arxiv.fail_next("bad_token")
    assert await stage.poll()
    assert starts(stage) == ["2027-02-23", None, "2027-02-22", None]
    assert await stage.deliver() == announced


async def test_a_record_that_an_edit_shifts_behind_a_waiting_token_is_still_read(stage):
    stage.rig.announce(STRANGER)
    await stage.poll()
    stage.arxiv.oai_page_size = 2
    stage.arxiv.touch(DORMANT[0])
    stage.arxiv.withdraw(OWN)  # the first record of the second page
    stage.arxiv.touch(DORMANT[1])
    stage.arxiv.fail_next(503, when=later_page)
    assert not await stage.poll()
    stage.skip(days=1)
    stage.arxiv.touch(DORMANT[0])
    assert await stage.poll()
    assert await stage.deliver() == [OWN]
    await stage.poll()
    assert starts(stage) == ["2027-02-24"]


async def test_a_false_no_records_that_arxiv_caches_all_day_hides_nothing(stage):
    stage.rig.announce(STRANGER)
    await stage.poll()
    stage.arxiv.cache_oai_errors = True
    stage.arxiv.fail_next("empty")
    await stage.poll()
    paper = stage.rig.announce(NAME)
    assert await stage.poll()
    assert starts(stage) == ["2027-02-23", "2027-02-22"]
    assert await stage.deliver() == [paper]


# Bad answers


async def test_an_unreadable_record_is_logged_and_costs_its_page_nothing(stage, caplog):
    announced = [stage.rig.announce(NAME) for _ in range(3)]
    stage.arxiv.garbled = {announced[1]}
    assert await stage.poll()
    assert f"unreadable record oai:arXiv.org:{announced[1]}" in caplog.text
    assert await stage.deliver() == announced  # the gap in the ids gave it away


async def test_a_403_pauses_every_service_for_an_hour(tmp_path):
    async with open_stage(tmp_path, retry_seconds=60) as stage:
        await stage.poll()
        stage.arxiv.fail_next(403)
        await stage.poll()
        await stage.restart()
        seen = len(stage.arxiv.requests)
        await stage.services.tracking.track(OPERATOR, stage.place, Author(NAME))
        for _ in range(5):  # enough for the fallbacks
            stage.skip(minutes=10)
            assert not await stage.poll()
            assert not await stage.load_catalogues()
        assert stage.arxiv.requests[seen:] == []
        stage.skip(minutes=10)
        assert await stage.poll()


# Cost


async def restamp(stage):
    await stage.poll()
    stage.arxiv.oai_page_size = 10
    for paper in DORMANT:
        stage.arxiv.touch(paper)


async def test_a_bulk_restamp_is_neither_stored_nor_read_twice(stage):
    await restamp(stage)
    stored, behind = await papers.count(stage.db.read), stage.rig.announce(NAME)
    await stage.poll()
    assert await stage.deliver() == [behind]
    assert await papers.count(stage.db.read) == stored + 1
    await stage.restart()
    later = stage.rig.announce(NAME)
    await stage.poll()
    assert starts(stage) == ["2027-02-23", None, None]
    assert await stage.deliver() == [behind, later]


async def test_a_false_no_records_does_not_have_a_bulk_restamp_read_again(stage):
    await restamp(stage)
    await stage.poll()
    stage.arxiv.fail_next("empty")
    assert await stage.poll()
    assert starts(stage) == ["2027-02-23", "2027-02-22", None, None]


async def test_a_bulk_restamp_goes_on_where_a_restart_left_it(stage):
    await restamp(stage)
    stage.arxiv.fail_next(
        503, when=lambda query: query.get("resumptionToken", "").endswith("skip%3D100")
    )
    assert not await stage.poll()
    await stage.restart()
    assert await stage.poll()
    assert 2 <= len(starts(stage)) <= len(DORMANT) // 10 - stream.BULK_PAGES + 1
    assert not any(starts(stage))


def fell_back(stage):
    return any(request.path.startswith("/rss") for request in stage.arxiv.requests)


async def test_a_run_that_advances_between_failures_never_falls_back(stage):
    await restamp(stage)
    paper = stage.rig.announce(NAME)
    stage.arxiv.fail_next(503, 100, when=lambda _: len(stage.arxiv.requests) % 3 == 0)
    attempts = [await stage.poll() for _ in range(8)]
    assert not any(attempts[:5])
    assert not fell_back(stage)
    assert await stage.deliver() == [paper]


async def test_reading_the_same_first_page_again_and_again_is_no_progress(stage):
    await restamp(stage)
    stage.arxiv.fail_next("bad_token", 100)
    for _ in range(5):
        assert not await stage.poll()
    assert fell_back(stage)


async def test_a_paper_ahead_of_a_bulk_restamp_does_not_wait_for_its_end(stage):
    paper = stage.rig.announce(NAME)
    stage.arxiv.oai_page_size = 10
    for dormant in DORMANT:
        stage.arxiv.touch(dormant)
    stage.arxiv.fail_next(
        "hang", when=lambda query: query.get("resumptionToken", "").endswith("skip%3D100")
    )
    polling = asyncio.create_task(stage.poll())
    await eventually(lambda: not stage.arxiv.pending_faults)
    assert await stage.deliver() == [paper]
    polling.cancel()
    await asyncio.wait([polling])


async def test_reading_unchanged_pages_again_writes_only_the_time_of_the_poll(stage):
    stage.arxiv.oai_page_size = 10
    for number in range(15):
        stage.rig.announce(NAME)
        stage.arxiv.touch(DORMANT[number])
    await stage.poll()

    async def rows_written():
        async with stage.db.transaction() as tx:
            return await tx.value("SELECT total_changes()")

    before = await rows_written()
    await stage.poll()
    assert len(starts(stage)) == 3
    assert await rows_written() == before + 2  # the last good poll, and the last of any kind


async def test_an_ordinary_day_costs_at_most_40_requests(stage):
    """Four pages of records come out at 22:30 Eastern, as late as arXiv says."""
    trigger, costs = app.poll_trigger(None), []
    stage.arxiv.oai_page_size = 5
    for _ in range(2):
        evening = timetable.next_announcement(clock.now())
        stage.clock.move_to(evening.astimezone(UTC))
        seen, published = len(stage.arxiv.requests), False
        while (due := trigger.get_next_fire_time(None, clock.now())) < evening + timedelta(days=1):
            stage.clock.move_to(due.astimezone(UTC))
            if not published and due > evening + timedelta(hours=2.5):
                published = [stage.rig.announce(NAME) for _ in range(20)]
            assert await stage.poll()
        costs.append(len(stage.arxiv.requests) - seen)
    assert len(await stage.deliver()) == 40
    assert costs[1] == 36


# Changes to known papers


async def test_a_paper_revised_shortly_before_its_author_was_tracked_still_has_its_next_version_posted(
    stage,
):
    stage.arxiv.revise(DORMANT[0], authors=["Oskar Brandt"])
    await stage.poll()
    stage.skip(days=3)
    await stage.track("Oskar Brandt")
    stage.skip(days=1)
    await stage.poll()
    stage.arxiv.revise(DORMANT[0])
    await stage.poll()
    assert await stage.deliver() == [DORMANT[0]]
    assert "New version (v3)" in stage.rig.posts()[0].text
