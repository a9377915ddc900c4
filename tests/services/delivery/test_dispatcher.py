"""From the outbox to Discord: lists, refusals, places that go, backups, and word to the owner."""

import asyncio

import pytest

from bot.rules.people.authors import Author
from bot.services.delivery import dispatcher
from bot.services.viewer import OPERATOR, Operator
from storage import schema
from storage.database import open_database
from storage.models import ids
from storage.models.destinations import DeliveryMode, DoubtfulMode, Place, PlaceKind
from storage.models.subscriptions import Options
from storage.subscriptions import subscriptions
from tests.rig import eventually, linked
from tests.services.delivery.conftest import NAME, health, waiting, waiting_count
from tests.stage import open_stage
from tests.standins.discord.people import OWNER_ID

# Lists


@pytest.mark.parametrize(("count", "messages"), [(10, 10), (11, 1), (60, 2)])
async def test_more_than_ten_waiting_papers_go_out_as_lists(stage, count, messages):
    announced = await waiting(stage, count)
    assert await stage.deliver() == announced
    assert len(stage.rig.posts()) == messages


async def test_a_forum_gets_one_post_for_each_paper_however_many_wait(stage):
    forum = stage.discord.add_channel("forum")
    await stage.track(NAME, Place(forum.guild, forum.id, PlaceKind.FORUM))
    announced = await waiting(stage, 11)
    await stage.deliver()
    assert [linked(post) for post in stage.rig.posts(forum)] == [[paper] for paper in announced]


# Refusals


async def test_a_rejected_post_goes_out_in_plain_form(stage):
    stage.discord.blocked_words.add("jackpot")
    announced = await waiting(stage, title="The jackpot problem") + await waiting(stage)
    assert await stage.deliver() == announced
    plain, rich = stage.rig.posts()
    assert plain.text == f"New paper by {NAME}\n<https://arxiv.org/abs/{announced[0]}>"
    assert rich.payload["embeds"]


async def test_a_post_rejected_in_plain_form_too_blocks_no_other(stage):
    _, second = await waiting(stage, 2)
    stage.discord.fail_next(400, 2)
    assert await stage.deliver() == [second]
    assert await waiting_count(stage) == 0


async def test_a_closed_channel_is_paused_rechecked_rarely_and_caught_up_in_a_list(
    tmp_path, papers
):
    async with open_stage(tmp_path, papers, retry_seconds=60) as stage:
        await stage.track(NAME)
        stage.discord.forbid(stage.rig.channel)
        announced = await waiting(stage) + await stage.deliver() + await waiting(stage, 10)
        for _ in range(36):
            stage.skip(minutes=10)
            await stage.deliver()
        assert 8 <= sum(code == 403 for _, code in stage.discord.requests) <= 13
        assert ["Send Messages" in place.paused for place in (await health(stage)).paused] == [True]
        stage.discord.allow(stage.rig.channel)
        stage.skip(hours=1)
        assert await stage.deliver() == announced
        assert (len(stage.rig.posts()), (await health(stage)).paused) == (1, [])


# Rate limits


async def test_a_channel_told_to_wait_an_hour_is_left_alone_for_an_hour(stage):
    announced = await waiting(stage)
    stage.discord.fail_next(429, seconds=3600)
    await stage.deliver()
    stage.skip(minutes=55)
    assert await stage.deliver() == []
    assert ["limits" in place.paused for place in (await health(stage)).paused] == [True]
    stage.skip(minutes=5)
    assert await stage.deliver() == announced


async def test_a_channel_that_waits_for_discord_gives_up_its_slot(stage, monkeypatch):
    monkeypatch.setattr(dispatcher, "AT_ONCE", 1)
    monkeypatch.setattr(dispatcher, "SLOT_SECONDS", 0.05)
    await stage.restart()
    other = stage.discord.add_channel()
    await stage.track(NAME, Place(other.guild, other.id))
    announced = await waiting(stage)
    stage.discord.fail_next(429, seconds=29, route=f"POST /channels/{stage.place.id}/")
    delivering = asyncio.create_task(stage.deliver())
    await eventually(lambda: stage.rig.posted(other) == announced, timeout=20)
    assert stage.rig.posted() == []
    delivering.cancel()
    await asyncio.wait([delivering])


# Posts that may have been sent


async def test_without_the_history_a_post_is_tried_again_while_its_nonce_holds(stage):
    stage.discord.forbid(stage.rig.channel, "read_message_history")
    announced = await waiting(stage)
    stage.discord.fail_next("lost")
    await stage.deliver()
    assert await stage.deliver() == announced
    assert await waiting_count(stage) == 0


@pytest.mark.parametrize("arrived", [True, False])
@pytest.mark.parametrize("kind", ["text", "forum"])
async def test_without_history_or_nonce_a_post_waits_and_later_ones_go_on(stage, kind, arrived):
    channel = stage.discord.add_channel(kind)
    place_kind = PlaceKind.FORUM if kind == "forum" else PlaceKind.CHANNEL
    await stage.track(NAME, Place(channel.guild, channel.id, place_kind))
    stage.discord.forbid(channel, "read_message_history")
    (first,) = await waiting(stage)
    stage.discord.fail_next(503, stored=arrived, route=f"POST /channels/{channel.id}/")
    await stage.deliver()
    stage.skip(minutes=0 if kind == "forum" else 5)
    stage.discord.forget_nonces()
    (later,) = await waiting(stage)
    for _ in range(2):
        await stage.deliver()
        await stage.restart()
    assert stage.rig.posted(channel) == ([first, later] if arrived else [later])
    assert await waiting_count(stage) == 1
    stage.discord.allow(channel)
    await stage.deliver()
    assert sorted(stage.rig.posted(channel)) == [first, later]
    assert await waiting_count(stage) == 0


async def test_a_post_that_met_an_outage_is_withdrawn_by_untrack(stage):
    await waiting(stage)
    stage.discord.fail_next(503)
    await stage.deliver()
    await stage.services.tracking.untrack(OPERATOR, stage.place, NAME)
    assert await stage.deliver() == []
    assert await waiting_count(stage) == 0


async def test_a_post_that_met_an_outage_loses_the_name_and_ping_that_were_untracked(stage):
    role = stage.discord.roles[stage.place.owner]
    await stage.services.tracking.track(
        OPERATOR, stage.place, Author("Oskar Brandt"), Options(ping=role)
    )
    paper = stage.rig.announce(NAME, "Oskar Brandt")
    await stage.poll()
    stage.discord.fail_next(503)
    await stage.deliver()
    await stage.services.tracking.untrack(OPERATOR, stage.place, "Oskar Brandt")
    assert await stage.deliver() == [paper]
    assert stage.rig.posts()[0].text.startswith(f"New paper by {NAME}\n")


async def test_a_post_in_doubt_that_someone_deleted_is_not_sent_again(stage):
    await waiting(stage)
    stage.discord.fail_next("lost")
    await stage.deliver()
    stage.discord.delete_message(stage.rig.posts()[0])
    assert await stage.deliver() == []
    assert await waiting_count(stage) == 0


# Places that go


async def test_a_channel_deleted_unnoticed_is_cleaned_up_by_its_next_post(stage):
    other = stage.discord.add_channel()
    await stage.track(NAME, Place(other.guild, other.id))
    stage.discord.delete_channel(other)
    announced = await waiting(stage)
    assert await stage.deliver() == announced
    assert [destination.place for destination in (await health(stage)).waiting] == [stage.place]


async def subscriptions_become(rig, count):
    async with open_database(rig.database) as db, asyncio.timeout(30):
        while await subscriptions.count(db.read, None) != count:  # noqa: ASYNC110 (nothing signals it)
            await asyncio.sleep(0.01)


async def test_a_server_outage_changes_nothing_but_a_deleted_channel_and_a_removal_are_cleaned_up(
    bot,
):
    discord, server = bot.discord, bot.channel.guild
    for channel in discord.channels:
        await discord.slash("track", author=NAME, admin=True, channel=channel)
    discord.outage(server)
    during = bot.announce(NAME)
    await bot.polls()
    discord.outage(server, over=True)
    await eventually(
        lambda: [bot.posted(channel) for channel in discord.channels] == [[during]] * 2
    )
    discord.delete_channel(discord.channels[1])
    await subscriptions_become(bot, 1)
    discord.remove_guild(server)
    await subscriptions_become(bot, 0)


async def test_a_server_that_removed_the_bot_while_it_was_down_is_cleaned_up(rig):
    async with rig.running():
        await rig.discord.slash("track", author=NAME, admin=True)
    await subscriptions_become(rig, 1)
    rig.discord.remove_guild(rig.channel.guild)
    async with rig.running():
        await subscriptions_become(rig, 0)


# Backups


@pytest.mark.parametrize("delivery", [DeliveryMode.INSTANT, DeliveryMode.DAILY])
async def test_a_bot_restored_from_last_weeks_backup_posts_only_what_is_new(stage, delivery):
    await stage.track(NAME, delivery=delivery, updates=True)
    announced = await waiting(stage)
    stage.back_up()
    stage.arxiv.revise("2301.00001")
    announced.append("2301.00001")
    for _ in range(7):
        announced += await waiting(stage, 2)
        stage.skip(days=1)
        await stage.deliver()
    await stage.restore()
    announced += await waiting(stage)
    assert sorted(await stage.deliver()) == sorted(announced)


async def test_a_restored_bot_does_not_repeat_an_added_author_at_a_later_version(stage):
    paper = stage.rig.announce("Oskar Brandt")
    await stage.poll()
    stage.back_up()
    for change in ({"authors": ["Oskar Brandt", NAME]}, {"title": "A third version"}):
        stage.skip(days=2)
        stage.arxiv.revise(paper, **change)
        await stage.poll()
        assert await stage.deliver() == [paper]
    await stage.restore()
    await stage.poll()
    assert await stage.deliver() == [paper]


@pytest.mark.parametrize("announced_before_backup", [True, False])
async def test_a_yes_given_again_after_a_restore_repeats_nothing(stage, announced_before_backup):
    await stage.track(NAME, doubtful=DoubtfulMode.REVIEW)
    (subscription,) = await subscriptions.at_place(stage.db.read, stage.place.id)
    viewer = Operator()
    viewer.owner = stage.place.owner

    async def yes(paper):
        await stage.services.feedback.answer(
            viewer, subscription.id, ids.key_of(paper), theirs=True
        )
        return await stage.deliver()

    await stage.poll()
    stage.back_up()
    first, second = (stage.rig.announce("A. Lindqvist", categories=["hep-th"]) for _ in range(2))
    await stage.poll()
    if announced_before_backup:
        stage.back_up()
    assert await stage.deliver() == []
    assert await yes(first) == [first]
    await stage.restore()
    for _ in range(2):
        await stage.poll()
        stage.skip(days=1)
    assert await yes(first) == [first]
    assert await yes(second) == [first, second]


async def test_a_restored_bot_knows_what_was_posted_for_a_subscription_that_it_lost(stage):
    await stage.services.topics.add(stage.place, "", Options("hep-th"))
    await stage.poll()
    stage.back_up()
    await stage.track("Oskar Brandt")
    paper = stage.rig.announce("Oskar Brandt")
    await stage.poll()
    assert await stage.deliver() == [paper]
    await stage.restore()
    await stage.poll()
    stage.skip(days=1)
    stage.arxiv.cross_list(paper, "hep-th")
    await stage.poll()
    assert await stage.deliver() == [paper]


async def test_a_restored_bot_posts_no_cross_list_of_a_paper_that_came_for_an_added_author(stage):
    await stage.services.topics.add(stage.place, "", Options("hep-th"))
    paper = stage.rig.announce("Mia Kent")
    await stage.poll()
    stage.back_up()
    await stage.track("Oskar Brandt")
    stage.skip(days=2)
    stage.arxiv.revise(paper, authors=["Mia Kent", "Oskar Brandt"])
    await stage.poll()
    assert await stage.deliver() == [paper]
    await stage.restore()
    await stage.poll()
    stage.skip(days=1)
    stage.arxiv.cross_list(paper, "hep-th")
    await stage.poll()
    assert await stage.deliver() == [paper]


async def test_a_restored_bot_without_the_history_holds_only_what_may_have_been_sent(stage):
    await stage.poll()
    stage.back_up()
    announced = await waiting(stage)
    await stage.deliver()
    stage.discord.forbid(stage.rig.channel, "read_message_history")
    await stage.restore()
    await stage.poll()
    announced += await waiting(stage)
    assert await stage.deliver() == announced
    assert await waiting_count(stage) == 1


async def test_a_restored_bot_gives_out_no_subscription_id_that_old_buttons_carry(stage):
    stage.back_up()
    given = set()
    for name in ("Hal Nakagawa", "Zoe Kettering", "Ivan Quist"):
        await stage.track(name)
        following = await subscriptions.at_place(stage.db.read, stage.place.id)
        given.update(each.id for each in following if each.subject == name)
        await stage.restore()
    assert len(given) == 3


async def test_a_restored_bot_stays_in_doubt_until_its_gaps_are_filled(stage):
    await stage.poll()
    stage.back_up()
    announced = await waiting(stage, 2)
    await stage.deliver()
    await stage.restore()
    stage.arxiv.hidden.add(announced[0])
    stage.arxiv.fail_next(503, path="/api")
    for _ in range(2):
        assert await stage.poll()
    assert await stage.deliver() == announced


# The owner


async def test_the_owner_is_told_once_after_a_day_without_a_good_poll_and_once_on_recovery(stage):
    async def told_after(**duration):
        stage.skip(**duration)
        await stage.poll()
        await stage.services.monitor.warn_owner(stage.client.tell_owner)
        return [
            message.text.partition(".")[0]
            for message in stage.discord.messages(stage.discord.dm(OWNER_ID))
        ]

    warning = "Byline has had no good poll for over a day"
    assert await told_after(days=3) == []  # the bot was off, and its first poll worked
    stage.arxiv.down = True
    assert await told_after(hours=23) == []
    stage.discord.fail_next(503)
    assert await told_after(hours=2) == []
    assert await told_after(hours=1) == [warning]
    await stage.restart()
    assert await told_after(days=1) == [warning]
    stage.arxiv.down = False
    for _ in range(2):
        assert await told_after(hours=1) == [
            warning,
            "Byline is reading arXiv again, and is posting what it missed",
        ]


async def test_a_digest_refused_for_days_comes_as_one_when_the_channel_opens(stage):
    await stage.services.preferences.configure(stage.place, delivery=DeliveryMode.DAILY)
    stage.discord.forbid(stage.rig.channel, "send_messages")
    new = []
    for _ in range(3):
        new.append(stage.rig.announce(NAME))
        await stage.poll()
        stage.skip(days=1)
        await stage.deliver()
    stage.discord.allow(stage.rig.channel)
    assert await stage.deliver() == new
    assert len(stage.rig.posts()) == 1


async def test_a_restored_bot_does_not_repeat_as_new_what_was_posted_for_an_added_author(stage):
    await stage.poll()
    schema.copy(stage.rig.database, copy := stage.rig.folder / "copy.db")
    paper = stage.rig.announce("Oskar Brandt")
    await stage.poll()
    stage.skip(days=3)
    stage.arxiv.revise(paper, authors=["Oskar Brandt", NAME])
    await stage.poll()
    assert await stage.deliver() == [paper]
    stage.rig.options["database"] = copy
    await stage.restart()
    await stage.poll()
    assert await stage.deliver() == [paper]
