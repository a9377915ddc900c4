"""What picks learn from, what they leave out, and when they are posted."""

import asyncio
from datetime import time

import pytest

from bot.errors import OperatorError
from bot.rules.backoff import Backoff
from bot.rules.people.authors import Author
from bot.services.authors import own_papers
from bot.services.picks import picks as picks_service
from bot.services.picks.interests import InterestsReader
from bot.services.picks.scorer import Scorer
from bot.services.subscriptions.corrections import Correction
from bot.services.viewer import OPERATOR, Operator
from storage.models import ids
from storage.models.destinations import PicksMode, Place
from storage.models.subscriptions import Options
from storage.subscriptions import destinations
from tests.chat.conftest import LINGUIST_IDS, PHYSICISTS, WEI, two_wei_wangs
from tests.rig import old
from tests.stage import open_stage
from tests.subjects import on

ADA, OMAR, STRANGER = "Ada Brandt", "Omar Sesay", "Tove Falk"
ADAS = [f"240{month}.00001" for month in (1, 2, 3)]
OMARS = [f"240{month}.00002" for month in (1, 2, 3)]
MIA, NOAH = 400000000000000003, 400000000000000004


@pytest.fixture
async def stage(tmp_path):
    papers = [old(each, ADA, **on("kagome", number)) for number, each in enumerate(ADAS)]
    papers += [old(each, OMAR, **on("parsing", number)) for number, each in enumerate(OMARS)]
    async with open_stage(tmp_path, papers + two_wei_wangs()) as stage:
        await stage.track(ADA)
        yield stage


def reader(user, owner):
    viewer = Operator().within(owner)
    viewer.user = user
    return viewer


async def interests_of(stage, place=None):
    place = place or stage.place
    destination = await destinations.at_place(stage.db.read, place.id)
    interests = InterestsReader(stage.db.read, stage.services.own_papers)
    return await interests.settled(place, destination, OPERATOR)


async def known(stage, place=None):
    return sorted({ids.id_of(paper.key) for paper in (await interests_of(stage, place)).known})


async def unwanted(stage):
    return [ids.id_of(paper.key) for paper in (await interests_of(stage)).unwanted]


async def answer(stage, user, paper, wanted):
    viewer = reader(user, stage.place.owner)
    return await stage.services.picks.answer(viewer, stage.place, ids.key_of(paper), wanted)


async def arrive(stage, subject, *numbers, authors=(STRANGER,), **fields):
    papers = [stage.rig.announce(*authors, **on(subject, number) | fields) for number in numbers]
    assert await stage.poll()
    return papers


async def week(stage):
    *_, final = [each async for each in stage.services.picks.week(OPERATOR, stage.place)]
    return [pick.paper.id for pick in final.picks]


async def later(stage, **duration):
    """All that the channel has been sent once that time has passed."""
    stage.skip(**duration)
    await stage.core.picker.pick_due()
    return await stage.deliver()


async def why(stage, paper_id):
    paper = await stage.services.lookup.one(paper_id, MIA)
    return await stage.services.pick_explainer.explain(OPERATOR, paper, stage.place)


# What they learn from


async def test_an_unchosen_shared_name_and_a_removed_paper_teach_nothing(stage):
    await stage.track(WEI)
    manager = OPERATOR.within(stage.place.owner)
    ada = await stage.services.records.find(manager, stage.place, ADA)
    await stage.services.records.correct(manager, ada, Correction.parse(remove=ADAS[0]))
    assert await known(stage) == ADAS[1:]
    assert (await interests_of(stage)).unchosen == [WEI]


async def test_another_channel_and_a_dm_teach_a_channel_nothing(stage):
    other = Place(stage.place.owner, stage.discord.add_channel().id)
    await stage.track(OMAR, other)
    await stage.track(OMAR, Place.dm(MIA))
    await stage.services.reading.save(reader(MIA, MIA), OMARS[0])
    for place in (other, Place.dm(MIA)):
        await stage.services.picks.answer(
            reader(MIA, place.owner), place, ids.key_of(OMARS[1]), True
        )
    assert await known(stage) == ADAS
    assert await known(stage, Place.dm(MIA)) == OMARS


async def test_a_members_papers_and_answers_are_one_interest_that_comes_first(stage):
    await stage.services.tracking.track(OPERATOR, stage.place, Author(OMAR), Options(member=MIA))
    assert await stage.load_catalogues()
    await answer(stage, MIA, "2501.00101", True)
    interests = (await interests_of(stage)).known
    members = [paper for paper in interests if paper.is_member]
    assert {ids.id_of(paper.key) for paper in members} == {*OMARS, "2501.00101"}
    assert len({paper.whose for paper in members}) == 1


async def test_a_reader_has_one_answer_and_saving_is_one(stage):
    paper = OMARS[0]
    await stage.services.reading.save(reader(MIA, stage.place.owner), paper)
    assert paper in await known(stage)
    await answer(stage, MIA, paper, False)
    assert (await known(stage), await unwanted(stage)) == (ADAS, [paper])
    await answer(stage, NOAH, paper, True)
    assert paper in await known(stage)
    assert (await answer(stage, NOAH, paper, False)).before is True
    assert await unwanted(stage) == [paper, paper]
    await stage.services.reading.save(reader(MIA, stage.place.owner), paper)
    assert paper in await known(stage)
    assert await unwanted(stage) == [paper]


async def test_only_a_readers_latest_answers_are_kept(stage, monkeypatch):
    monkeypatch.setattr(picks_service, "ANSWERS_KEPT", 2)
    for paper in OMARS:
        await answer(stage, MIA, paper, False)
    assert sorted(await unwanted(stage)) == OMARS[1:]


async def test_answered_papers_outlive_pruning_until_their_reader_is_forgotten(stage):
    await answer(stage, MIA, OMARS[0], True)
    await answer(stage, NOAH, OMARS[1], True)
    await stage.services.erasure.remove_owner(MIA)
    stage.skip(days=1000)
    await stage.prune()
    stored = await stage.services.lookup.stored(list(map(ids.key_of, OMARS)))
    assert [paper.id for paper in stored] == [OMARS[1]]
    assert await known(stage) == sorted([*ADAS, OMARS[1]])


# What they leave out


async def test_the_week_has_only_new_unseen_papers_by_strangers_and_why_says_so(stage):
    (stale,) = await arrive(stage, "kagome", 3)
    stage.skip(days=17)
    (wanted,) = await arrive(stage, "kagome", 4)
    (own,) = await arrive(stage, "kagome", 5, authors=[ADA])
    (withdrawn,) = await arrive(stage, "kagome", 6, comment="This paper has been withdrawn")
    saved, declined = await arrive(stage, "kagome", 0, 1)
    await stage.services.reading.save(reader(MIA, stage.place.owner), saved)
    await answer(stage, MIA, declined, False)
    stage.arxiv.revise(stale)
    assert await stage.poll()
    assert await week(stage) == [wanted]

    assert await why(stage, own) is None
    explanations = {
        stale: "last week",
        withdrawn: "withdrawn",
        saved: "has saved it",
        declined: "Not for us",
        wanted: "picks are not posted here",
    }
    for paper, words in explanations.items():
        assert words in (await why(stage, paper)).sentence


async def test_the_week_comes_at_once_and_again_when_a_common_name_is_sorted(stage, monkeypatch):
    monkeypatch.setattr(own_papers, "QUICK_PAPERS", 0)
    linguist = Author(WEI, (ids.key_of(LINGUIST_IDS[0]),))
    await stage.services.tracking.track(OPERATOR, stage.place, linguist)
    assert await stage.load_catalogues()
    (by_physicist,) = await arrive(stage, "kagome", 3, authors=[WEI, *PHYSICISTS])
    weeks = [each async for each in stage.services.picks.week(OPERATOR, stage.place)]
    first, final = [[pick.paper.id for pick in each.picks] for each in weeks]
    assert (by_physicist in first, final[0]) == (False, by_physicist)
    assert await known(stage) == sorted([*ADAS, *LINGUIST_IDS])


# When they are posted


async def test_daily_picks_are_posted_at_their_time_once_and_never_from_another_field(stage):
    await stage.services.preferences.configure(stage.place, picks=PicksMode.DAILY)
    wanted = await arrive(stage, "kagome", *range(7))
    assert await later(stage, hours=8) == []
    posted = await later(stage, hours=1)
    assert len(stage.rig.posts()) == 1
    assert len(posted) == 5
    assert set(posted) < set(wanted)

    await stage.services.preferences.configure(stage.place, at=time(11), timezone="Europe/Berlin")
    assert await later(stage, hours=2) == posted
    (unrelated,) = await arrive(stage, "pulsars", 0)
    assert await later(stage, days=1) == posted

    runners_up = set(wanted) - set(posted)
    assert set((await week(stage))[:2]) == runners_up
    explained = await why(stage, posted[0])
    assert "posted here as a pick on 23 Feb 2027" in explained.sentence
    assert (explained.reason.author, bool(explained.reason.phrases)) == (ADA, True)
    assert "was not among the 5" in (await why(stage, runners_up.pop())).sentence
    assert "not close enough" in (await why(stage, unrelated)).sentence


async def test_after_long_downtime_one_post_has_only_recent_papers(stage):
    await stage.services.preferences.configure(stage.place, picks=PicksMode.DAILY)
    assert await stage.poll()
    stage.rig.announce(STRANGER, **on("kagome", 3))
    stage.skip(days=20)
    await stage.restart()
    recent = await arrive(stage, "kagome", 4)
    for _ in range(3):
        assert await later(stage, minutes=1) == recent


async def test_a_channel_that_tracks_nobody_gets_weekly_picks_from_the_reading_list(stage):
    channel = stage.discord.add_channel()
    place = Place(channel.guild, channel.id)
    await stage.services.preferences.configure(place, picks=PicksMode.WEEKLY, weekday=4)
    for paper in OMARS:
        assert not (await anext(stage.services.picks.week(OPERATOR, place))).has_interests
        await stage.services.reading.save(reader(MIA, place.owner), paper)
    wanted = await arrive(stage, "parsing", 3)
    await later(stage, days=3)
    assert stage.rig.posted(channel) == []
    await later(stage, hours=9)
    assert stage.rig.posted(channel) == wanted
    assert "from the reading list" in stage.rig.posts(channel)[0].text


async def test_the_scorers_cache_is_kept_ready_only_where_picks_are_on(stage):
    cache = stage.db.path.with_name("byline.db.picks")
    stage.skip(hours=1)
    await stage.core.picker.prepare_if_due()
    assert not cache.exists()
    await stage.services.preferences.configure(stage.place, picks=PicksMode.WEEKLY)
    stage.skip(hours=1)
    await stage.core.picker.prepare_if_due()
    assert cache.exists()


async def test_slow_picks_delay_no_post_and_their_failure_shows_until_they_work(stage, monkeypatch):
    await stage.services.preferences.configure(stage.place, picks=PicksMode.DAILY)
    wanted = await arrive(stage, "kagome", 3)
    stage.skip(hours=9)
    scoring, released = asyncio.Event(), asyncio.Event()

    async def fail_slowly(*_):
        scoring.set()
        await released.wait()
        raise OperatorError("The child process ended without an answer.")

    with monkeypatch.context() as patch:
        patch.setattr(Scorer, "pick", fail_slowly)
        picking = asyncio.create_task(stage.core.picker.pick_due())
        await scoring.wait()
        own = await arrive(stage, "pulsars", 0, authors=[ADA])
        assert await stage.deliver() == own
        released.set()
        await picking
    assert (await stage.services.monitor.read(None)).picks_failed
    assert "Choosing picks" in (await stage.rig.cli("status")).out
    assert await later(stage, minutes=1) == own + wanted
    assert not (await stage.services.monitor.read(None)).picks_failed


async def test_a_place_that_keeps_failing_waits_longer_and_delays_no_other(stage, monkeypatch):
    other = Place(stage.place.owner, (channel := stage.discord.add_channel()).id)
    await stage.track(OMAR, other)
    await stage.services.preferences.configure(stage.place, picks=PicksMode.DAILY)
    await stage.services.preferences.configure(other, picks=PicksMode.DAILY, at=time(9, 30))
    wanted = await arrive(stage, "parsing", 3)
    settled, attempts = InterestsReader.settled, []

    async def fail_here(self, place, *rest):
        if place == stage.place:
            attempts.append(place)
            raise OperatorError("This place fails.")
        return await settled(self, place, *rest)

    monkeypatch.setattr(InterestsReader, "settled", fail_here)
    monkeypatch.setattr(stage.core.picker, "_backoff", Backoff(first=3600))
    stage.skip(hours=9)
    for _ in range(2):
        assert await stage.core.picker.pick_due() <= 60
    await later(stage, minutes=30)
    assert (stage.rig.posted(channel), len(attempts)) == (wanted, 1)
    assert (await stage.services.monitor.read(None)).picks_failed
    await later(stage, minutes=31)
    assert len(attempts) == 2


async def test_why_knows_of_a_pick_that_waits_for_a_closed_channel(stage):
    await stage.services.preferences.configure(stage.place, picks=PicksMode.DAILY)
    (wanted,) = await arrive(stage, "kagome", 3)
    stage.discord.forbid(stage.rig.channel)
    assert await later(stage, hours=9) == []
    assert "its post is waiting" in (await why(stage, wanted)).sentence
