"""A post of picks, from its queue to Discord. That queue serves every kind of prepared post."""

from datetime import timedelta

import pytest

from bot.services import clock
from bot.services.viewer import OPERATOR
from storage.delivery import prepared
from storage.models.destinations import DeliveryMode, PicksMode, Place, PlaceKind
from storage.models.paper import Paper
from storage.models.picks import Origin, PickedPaper, PicksPost, Reason
from storage.subscriptions import destinations, subscriptions
from tests.services.delivery.conftest import NAME, waiting, waiting_count

FIRST, SECOND, THIRD = "2702.00901", "2702.00902", "2702.00903"


async def queue(stage, *paper_ids, place=None, title="A pick", subscription=None, due=None):
    place = place or stage.place
    await stage.services.preferences.configure(place, picks=PicksMode.DAILY)
    reason = Reason("A known paper", ("shared words",), Origin.WRITTEN, NAME, subscription)
    picks = tuple(PickedPaper(Paper(each, title, ("Tove Falk",)), reason) for each in paper_ids)
    now = clock.now()
    post = PicksPost(picks, place, due=due or now, expires=now + timedelta(days=1))
    async with stage.db.transaction() as tx:
        await prepared.add(tx, (await destinations.at_place(tx, place.id)).id, post)


def somewhere(stage, kind):
    if kind is PlaceKind.DM:
        user = stage.discord.users[1]
        return Place.dm(user), stage.discord.dm(user)
    channel = stage.discord.add_channel("forum" if kind is PlaceKind.FORUM else "text")
    return Place(channel.guild, channel.id, kind), channel


@pytest.mark.parametrize("kind", PlaceKind)
async def test_picks_are_one_message_and_a_restore_does_not_repeat_them(stage, kind):
    place, channel = somewhere(stage, kind)
    await queue(stage, FIRST, SECOND, place=place)
    stage.back_up()
    await stage.deliver()
    await stage.restore()
    await stage.deliver()
    (post,) = stage.rig.posts(channel)
    assert stage.rig.posted(channel) == [FIRST, SECOND]
    assert f"{FIRST}#pick" in post.text
    assert not post.pings


async def test_after_a_restore_a_day_gets_one_post_and_a_later_day_only_unsent_picks(stage):
    due = clock.now()
    stage.back_up()
    await queue(stage, FIRST)
    await stage.deliver()
    await stage.restore()
    await queue(stage, SECOND, due=due)
    assert await stage.deliver() == [FIRST]
    stage.skip(days=1)
    await queue(stage, FIRST, THIRD)
    assert await stage.deliver() == [FIRST, THIRD]


async def test_after_a_restore_picks_wait_until_the_history_can_be_read(stage):
    await queue(stage, FIRST)
    stage.back_up()
    await stage.restore()
    stage.discord.forbid(stage.rig.channel, "read_message_history")
    assert await stage.deliver() == []
    assert await waiting_count(stage) == 1
    stage.discord.allow(stage.rig.channel)
    assert await stage.deliver() == [FIRST]


@pytest.mark.parametrize("stored", [True, False])
async def test_a_post_that_got_no_answer_arrives_once(stage, stored):
    await queue(stage, FIRST)
    stage.discord.fail_next(503, stored=stored)
    await stage.deliver()
    stage.discord.clear_faults()
    stage.discord.forget_nonces()
    stage.skip(minutes=5)
    await stage.restart()
    assert await stage.deliver() == [FIRST]


async def test_a_channel_that_was_closed_for_days_gets_no_pile_of_stale_picks(stage):
    stage.discord.forbid(stage.rig.channel)
    for paper in (FIRST, SECOND, THIRD):
        stage.skip(days=1)
        await queue(stage, paper)
        await stage.deliver()
    stage.discord.allow(stage.rig.channel)
    assert await stage.deliver() == [THIRD]


async def test_picks_do_not_wait_for_a_digest_and_are_not_in_recent(stage):
    await stage.services.preferences.configure(stage.place, delivery=DeliveryMode.WEEKLY)
    await waiting(stage)
    await queue(stage, FIRST)
    assert await stage.deliver() == [FIRST]
    assert (await stage.services.sent_posts.recent(OPERATOR, stage.place, 7)).papers == []


async def test_a_pick_is_not_taken_for_the_announcement(stage):
    stage.back_up()
    paper = stage.rig.announce(NAME)
    await queue(stage, paper)
    await stage.deliver()
    await stage.restore()  # so that the history is read
    assert await stage.poll()
    assert await stage.deliver() == [paper, paper]
    assert f"New paper by {NAME}" in stage.rig.posts()[1].text


async def test_what_no_longer_holds_is_left_out_of_a_waiting_post(stage):
    (announced,) = await waiting(stage)
    await queue(stage, announced, FIRST)
    assert await stage.deliver() == [announced, FIRST]

    (followed,) = await subscriptions.at_place(stage.db.read, stage.place.id)
    stage.skip(days=1)
    await queue(stage, SECOND, subscription=followed.id)
    await stage.services.tracking.untrack(OPERATOR, stage.place, NAME)
    assert await stage.deliver() == [announced, FIRST]

    await queue(stage, THIRD)
    await stage.services.preferences.configure(stage.place, picks=PicksMode.OFF)
    assert await stage.deliver() == [announced, FIRST]


async def test_rejected_picks_go_out_as_links_and_never_pause_the_channel(stage):
    stage.discord.blocked_words.add("jackpot")
    await queue(stage, FIRST, title="The jackpot problem")
    assert await stage.deliver() == [FIRST]
    assert "jackpot" not in stage.rig.posts()[0].text

    stage.skip(days=1)
    await queue(stage, SECOND)
    stage.discord.fail_next(400, 2)
    assert await stage.deliver() == [FIRST]
    assert (await destinations.at_place(stage.db.read, stage.place.id)).retry_at is None
    assert await waiting_count(stage) == 0


async def test_picks_are_not_published_to_other_servers(stage):
    news = stage.discord.add_channel("news")
    place = Place(news.guild, news.id)
    await stage.services.preferences.configure(place, publish=True)
    await queue(stage, FIRST, place=place)
    await stage.deliver()
    assert stage.rig.posted(news) == [FIRST]
    assert await stage.db.read.value("SELECT count(*) FROM crossposts") == 0
