"""The ways to new papers that go round the stream: feeds, sets and gaps in the ids."""

import pytest

from bot.arxiv import feeds
from bot.rules.polling import stream
from bot.services.polling import ingest
from bot.services.polling.poller import FAILURES_BEFORE_FALLBACKS
from storage import state
from tests.rig import old
from tests.stage import open_stage

NAME, STRANGER = "José Núñez", "Tove Falk"


@pytest.fixture
async def stage(tmp_path):
    async with open_stage(tmp_path, [old("2301.00001", NAME)]) as stage:
        await stage.track(NAME, updates=True)
        yield stage


async def fall_back(stage, failing=None):
    """Fail those OAI-PMH requests, by default all, until the fallbacks have run once."""
    stage.arxiv.fail_next(503, 100, path="/oai", retry_after=0, when=failing)
    for _ in range(FAILURES_BEFORE_FALLBACKS):
        assert not await stage.poll()
    stage.arxiv.clear_faults()


def asked_ids(stage):
    return [
        paper
        for r in stage.asked
        if "id_list" in r.query
        for paper in r.query["id_list"].split(",")
    ]


# Feeds


async def test_the_feeds_stand_in_and_the_stream_then_brings_the_day_they_missed(stage):
    await stage.poll()
    cursor, missed = await state.POSITION.get(stage.db.read), stage.rig.announce(NAME)
    stage.skip(days=1)
    stage.arxiv.revise("2301.00001")
    today = stage.rig.announce("Oskar Brandt (MIT, CERN)", NAME)
    await fall_back(stage)
    assert await stage.deliver() == [today]
    assert await state.POSITION.get(stage.db.read) == cursor
    await stage.poll()
    assert await stage.deliver() == [today, "2301.00001", missed]


async def test_before_there_is_a_floor_the_feeds_bring_only_what_they_call_new(stage):
    stage.arxiv.revise("2301.00001")
    paper = stage.rig.announce(NAME)
    await fall_back(stage)
    assert await stage.deliver() == [paper]


async def test_a_capped_feed_is_divided_until_it_is_whole(stage, monkeypatch):
    await stage.poll()
    monkeypatch.setattr(feeds, "CAP", 3)
    stage.arxiv.feed_limit = 3
    announced = [
        stage.rig.announce(NAME, categories=[c]) for c in ("cs.AI", "cs.CL", "cs.LG", "hep-th") * 2
    ]
    await fall_back(stage)
    assert await stage.deliver() == announced


async def test_a_subject_that_is_capped_by_itself_is_left_to_the_stream(stage, monkeypatch):
    await stage.poll()
    monkeypatch.setattr(feeds, "CAP", 2)
    stage.arxiv.feed_limit = 2
    first, *rest = (stage.rig.announce(NAME) for _ in range(3))
    await fall_back(stage)
    assert await stage.deliver() == rest
    await stage.poll()
    assert await stage.deliver() == [*rest, first]


async def test_a_fault_of_our_own_in_one_fallback_leaves_the_other_working(stage, monkeypatch):
    await stage.poll()
    monkeypatch.setattr(ingest, "take_feed", None)
    paper = stage.rig.announce(NAME)
    await fall_back(stage, lambda query: "set" not in query)
    assert await stage.deliver() == [paper]


# Sets


async def test_sets_bring_earlier_days_and_go_subject_by_subject_where_an_archive_fails(stage):
    await stage.poll()
    cursor = await state.POSITION.get(stage.db.read)
    announced = [
        stage.rig.announce(NAME, categories=[category])
        for category in ("cs.CL", "hep-th", "stat.ML")
    ]
    stage.skip(days=1)  # the feeds have turned over
    await fall_back(stage, lambda query: query.get("set") in (None, "cs"))
    assert await stage.deliver() == announced
    assert await state.POSITION.get(stage.db.read) == cursor
    await stage.poll()
    assert await stage.deliver() == announced


async def test_two_failing_archives_in_a_row_are_both_read_subject_by_subject(stage):
    await stage.poll()
    announced = [
        stage.rig.announce(NAME, categories=[category])
        for category in ("astro-ph.GA", "cond-mat.soft")
    ]
    stage.skip(days=1)
    failing = (None, "physics:astro-ph", "physics:cond-mat")
    stage.arxiv.fail_next(
        503, 100, path="/oai", retry_after=0, when=lambda query: query.get("set") in failing
    )
    for _ in range(FAILURES_BEFORE_FALLBACKS + 1):
        await stage.poll()
    assert await stage.deliver() == announced


async def test_when_every_set_fails_only_two_are_tried(stage):
    await stage.poll()
    await fall_back(stage)
    assert sum("set" in request.query for request in stage.asked) == 2


# Gaps


def hide(stage):
    """Announce a paper that the stream leaves out, and one after it."""
    stage.arxiv.hidden.add(paper := stage.rig.announce(NAME))
    stage.rig.announce(STRANGER)
    return paper


async def test_a_paper_left_out_at_the_end_of_a_month_is_found_in_the_next(stage):
    await stage.poll()
    stage.arxiv.hidden.add(paper := stage.rig.announce(NAME))
    stage.skip(days=6)
    assert stage.rig.announce(STRANGER) == "2703.00001"
    await stage.poll()
    assert await stage.deliver() == [paper]


async def test_gaps_are_filled_ten_a_poll_while_the_search_is_refused(stage):
    await stage.poll()
    hidden = [hide(stage) for _ in range(12)]
    stage.arxiv.fail_next(406, 100, path="/api")
    await stage.poll()
    assert len(await stage.deliver()) == 10
    await stage.poll()
    assert sorted(await stage.deliver()) == hidden


async def test_a_gap_is_still_filled_after_a_week_in_which_it_could_not_be_asked_for(stage):
    paper = hide(stage)
    stage.arxiv.fail_next(503, path="/api")
    stage.arxiv.fail_next(503, path="/oai", when=lambda query: "identifier" in query)
    assert await stage.poll()
    assert await stage.deliver() == []
    stage.skip(days=7)
    await stage.poll()
    assert await stage.deliver() == [paper]


@pytest.mark.parametrize("feeds_first", [False, True], ids=["found as a gap", "found in the feeds"])
async def test_a_paper_that_the_stream_left_out_has_its_withdrawal_posted(stage, feeds_first):
    await stage.poll()
    paper = hide(stage)
    if feeds_first:
        await fall_back(stage)
    await stage.poll()
    await stage.deliver()
    stage.arxiv.hidden.clear()
    stage.skip(days=2)
    stage.arxiv.withdraw(paper)
    await stage.poll()
    assert await stage.deliver() == [paper, paper]
    assert [("Withdrawn" in post.text) for post in stage.rig.posts()] == [False, True]


async def test_an_id_that_arxiv_never_gave_is_asked_for_once_a_day_and_then_given_up(stage):
    stage.arxiv.announce(old("2702.00022", STRANGER))
    asked = []
    for _ in range(2 * (stream.GAP_TRIES + 2)):
        await stage.poll()
        asked.append(asked_ids(stage))
        stage.skip(hours=12)
    assert asked == [["2702.00021"], []] * stream.GAP_TRIES + [[]] * 4


async def test_a_huge_gap_costs_five_requests_a_day(stage):
    stage.arxiv.announce(old("2702.90000", STRANGER))
    asked = []
    for _ in range(7):
        await stage.poll()
        asked.append(len(asked_ids(stage)))
    assert asked == [100] * 5 + [0] * 2
