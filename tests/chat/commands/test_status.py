"""/status and /why."""

import pytest

from tests.chat.conftest import ANNIKA, annikas_papers, follow, query, settled, track
from tests.rig import eventually


@pytest.fixture
def papers():
    return annikas_papers()


async def status(rig):
    return (await rig.discord.slash("status")).text


async def why(rig, paper_id, **where):
    return (await rig.discord.slash("why", paper=paper_id, **where)).text


async def test_status_shows_the_newest_paper_and_counts_only_this_server(bot):
    await track(bot, ANNIKA)
    await follow(bot, "Ada Aalto")
    new = bot.announce("Ada Aalto")
    await settled(bot)
    shown = await status(bot)
    for fact in ("up to date", new, "Authors and topics\n1\n"):
        assert fact in shown


async def test_status_admits_that_polls_fail(bot):
    bot.arxiv.down = True
    await eventually(
        lambda: query(bot, "SELECT 1 FROM state WHERE name = 'poll_problem' AND length(value) > 4")
    )
    assert "delayed, not lost" in await status(bot)


async def test_a_lost_permission_is_named_and_its_posts_wait(bot):
    await track(bot, ANNIKA)
    bot.discord.forbid(bot.channel, "send_messages")
    assert "lacks the Send Messages permission" in await status(bot)
    new = bot.announce(ANNIKA)
    await settled(bot)
    assert "is waiting, because Byline lacks the Send Messages" in await why(bot, new)
    bot.discord.allow(bot.channel)
    await eventually(bot.posts)
    assert bot.posted() == [new]


async def test_a_missing_history_permission_is_named_with_what_it_delays(bot):
    await track(bot, ANNIKA)
    assert "Read Message History" not in await status(bot)
    bot.discord.forbid(bot.channel, "read_message_history")
    assert "History permission there, so a post that may already have arrived" in await status(bot)


async def test_anyone_learns_how_many_followed_channels_are_hidden_but_not_which(bot):
    secret, unused = bot.discord.channels[1], bot.discord.add_channel()
    await track(bot, ANNIKA, channel=secret)
    assert "hidden" not in await status(bot)
    bot.discord.obfuscate(secret)
    bot.discord.obfuscate(unused)
    shown = await status(bot)
    assert "1 channel" in shown
    assert "View Channel" in shown
    assert str(secret.id) not in shown


async def test_why_gives_the_reason_for_each_fate(bot):
    assert "Nothing is tracked here" in await why(bot, "2401.00007")
    await track(bot, ANNIKA, category="cs")
    posted, filtered = bot.announce(ANNIKA), bot.announce(ANNIKA, categories=["math.AG"])
    unrelated = bot.announce("Ada Aalto")
    await settled(bot)
    assert "was posted here on 10 Mar 2027" in await why(bot, posted)
    assert "was not posted here" in await why(bot, posted, channel_=bot.discord.channels[1])
    assert "outside the category" in await why(bot, filtered)
    assert "None of its authors" in await why(bot, unrelated)
    assert "never replayed" in await why(bot, "2401.00007")
    assert "arXiv has no paper" in await why(bot, "2401.99999")
    await bot.discord.slash("untrack", author=ANNIKA, admin=True)
    assert "no longer tracked" in await why(bot, posted)


async def test_a_paper_looked_up_before_its_poll_is_explained_and_still_announced(rig):
    rig.options["poll_seconds"] = 3600
    async with rig.running():
        await track(rig, ANNIKA)
        await eventually(lambda: query(rig, "SELECT 1 FROM state WHERE name = 'good_poll'"))
        new = rig.announce(ANNIKA)
        assert "no poll has reported it yet" in await why(rig, new)
    async with rig.running():
        await eventually(rig.posts)
    assert rig.posted() == [new]


async def test_both_statuses_say_that_a_holiday_can_cancel_an_announcement(bot):
    assert "a holiday can cancel" in await status(bot)
    assert "a holiday can cancel" in (await bot.cli("status")).out


async def test_commands_that_take_an_id_work_while_the_search_is_refused(bot):
    bot.arxiv.fail_next(406, 10_000, path="/api")
    assert ANNIKA in (await bot.discord.slash("paper", id="2401.00007")).text
    assert "Nothing is tracked here" in await why(bot, "2402.00007")
    assert "Notes on problem" in (await bot.discord.slash("reading add", paper="2403.00007")).text
    assert "search is failing (HTTP 406)" in await status(bot)
