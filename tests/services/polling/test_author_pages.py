"""An author's page on arXiv settles the doubts about the papers that it lists."""

import pytest

from bot.services.polling import author_pages
from bot.services.subscriptions.corrections import Correction
from bot.services.viewer import OPERATOR, Right, Viewer
from storage.models import ids
from storage.models.destinations import Place
from storage.models.subscriptions import Options
from storage.subscriptions import subscriptions
from tests.chat.conftest import KAGOME, LINGUIST_IDS, LINGUISTS, PARSING, WEI, two_wei_wangs
from tests.stage import open_stage

ORCID = "0000-0002-1825-0097"
STRANGERS = ("Zbigniew Okonkwo", "Henrietta Vasquez")
OTHER_STRANGERS = ("Ilse Vandenbroucke", "Thaddeus Oyelaran")


@pytest.fixture
async def stage(tmp_path):
    async with open_stage(tmp_path, two_wei_wangs()) as stage:
        stage.arxiv.claim(ORCID, WEI, LINGUIST_IDS)
        await track(stage, ORCID)
        yield stage


async def track(stage, typed, paper=None, place=None, options=None, viewer=OPERATOR):
    place = place or stage.place
    author = await stage.services.resolver.resolve(typed, paper, 1)
    tracked = await stage.services.tracking.track(
        viewer.within(place.owner), place, author, options
    )
    assert await stage.load_catalogues()
    return tracked.subscription


def doubtful(stage):
    return stage.rig.announce(WEI, *STRANGERS, **PARSING)


def held_back(stage):
    return stage.rig.announce(WEI, *OTHER_STRANGERS, **KAGOME)


def claim(stage, *papers):
    stage.arxiv.claim(ORCID, WEI, papers)


async def pages_read(stage):
    """Poll and deliver."""
    assert await stage.poll()
    await stage.deliver()
    return [request.path for request in stage.asked if request.path.startswith("/a/")]


def headings(stage, channel=None):
    return [post.payload["embeds"][0]["author"]["name"] for post in stage.rig.posts(channel)]


async def test_a_listed_paper_is_posted_as_sure_and_teaches_its_team(stage):
    claim(stage, doubtful(stage), held_back(stage))
    assert len(await pages_read(stage)) == 1
    stage.rig.announce(WEI, *OTHER_STRANGERS, **KAGOME)
    stage.rig.announce(WEI, *LINGUISTS, **PARSING)
    assert await pages_read(stage) == []
    assert headings(stage) == [f"New paper by {WEI}"] * 4


async def test_a_paper_that_is_claimed_days_later_is_redrawn_or_posted_then(stage):
    papers = [doubtful(stage), held_back(stage)]
    await pages_read(stage)
    assert headings(stage) == [f"Possibly by {WEI}"]
    claim(stage, *papers)
    stage.skip(days=3)
    await stage.restart()
    await pages_read(stage)
    assert headings(stage) == [f"New paper by {WEI}"] * 2
    assert stage.rig.posted() == papers


async def test_a_page_is_read_six_times_for_one_doubt_however_many_follow_it(stage):
    await track(stage, ORCID, place=Place.dm(4242))
    doubtful(stage)
    days = []
    for day in range(35):
        days += [day] * len(await pages_read(stage))
        stage.skip(days=1, minutes=1)
    assert days == [0, 1, 2, 4, 8, 16]


async def test_the_page_never_overrules_not_them(stage):
    papers = [doubtful(stage), held_back(stage)]
    await pages_read(stage)
    (subscription,) = await subscriptions.at_place(stage.db.read, stage.place.id)
    viewer, key = OPERATOR.within(stage.place.owner), ids.key_of(papers[0])
    await stage.services.feedback.answer(viewer, subscription.id, key, theirs=False)
    claim(stage, *papers)
    stage.skip(days=1)
    await pages_read(stage)
    assert headings(stage) == [f"Not by {WEI}", f"New paper by {WEI}"]


async def test_a_proof_does_not_pass_the_subscriptions_filter(stage):
    await track(stage, ORCID, options=Options(category="cs.CL"))
    claim(stage, held_back(stage))
    assert await pages_read(stage)
    assert stage.rig.posted() == []


@pytest.mark.parametrize("fault", [503, "html", "empty", "hang"])
async def test_a_page_that_fails_loses_no_post_and_is_read_again(stage, monkeypatch, fault):
    claim(stage, doubtful(stage))
    stage.arxiv.fail_next(fault, path="/a")
    with monkeypatch.context() as patched:
        patched.setattr(author_pages, "SECONDS_A_POLL", 0.5)
        await pages_read(stage)
    assert headings(stage) == [f"Possibly by {WEI}"]
    stage.skip(days=1)
    await pages_read(stage)
    assert headings(stage) == [f"New paper by {WEI}"]


async def test_a_poll_reads_only_so_many_pages_and_the_next_reads_the_rest(stage, monkeypatch):
    monkeypatch.setattr(author_pages, "PAGES_A_POLL", 1)
    stage.arxiv.claim("wang_w_7", WEI, LINGUIST_IDS)
    await track(stage, "wang_w_7", place=Place.dm(4242))
    doubtful(stage)
    polls = [await pages_read(stage) for _ in range(3)]
    assert sorted(polls) == [[], [f"/a/{ORCID}.atom"], ["/a/wang_w_7.atom"]]


async def test_a_tracked_person_is_given_an_id_by_tracking_it(stage):
    dm = Place.dm(4242)
    before = await track(stage, WEI, LINGUIST_IDS[2], dm)
    after = await track(stage, ORCID, place=dm)
    assert (after.id, after.author.anchor) == (before.id, before.author.anchor)
    assert (before.author.author_id, after.author.author_id) == ("", ORCID)


async def test_a_correction_gives_an_id_whose_page_then_settles_a_doubt(stage):
    dm = Place.dm(4242)
    subscription = await track(stage, WEI, LINGUIST_IDS[2], dm)
    await stage.services.records.correct(OPERATOR.within(dm.id), subscription, Correction(ORCID))
    claim(stage, held_back(stage))
    await pages_read(stage)
    assert headings(stage, stage.discord.dm(dm.id)) == [f"New paper by {WEI}"]


async def test_an_id_counts_only_where_its_giver_has_a_say(stage):
    channel = stage.discord.add_channel("text")
    own = Place(channel.guild, channel.id)
    await track(stage, WEI, LINGUIST_IDS[0], own)
    stage.arxiv.claim("wang_w_7", WEI, LINGUIST_IDS)

    class Manager(Viewer):
        async def right_in(self, place):
            return Right.POST if place == own else Right.SEE

    manager = Manager(1, own.owner, manages_server=False)
    given = await track(stage, "wang_w_7", place=own, viewer=manager)
    (other,) = await subscriptions.at_place(stage.db.read, stage.place.id)
    assert (given.author.author_id, other.author.author_id) == ("wang_w_7", ORCID)
