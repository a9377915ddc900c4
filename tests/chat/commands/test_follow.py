"""/follow, /unfollow and /forget."""

import asyncio
import subprocess

import pytest

from tests.chat.conftest import (
    ANNIKA,
    KAGOME,
    LINGUISTS,
    PARSING,
    PHYSICISTS,
    WEI,
    annikas_papers,
    follow,
    has_people,
    pick,
    post_of,
    query,
    settled,
    track,
    two_wei_wangs,
)
from tests.rig import eventually


@pytest.fixture
def papers():
    return annikas_papers() + two_wei_wangs()


@pytest.fixture
def dm(rig):
    return rig.discord.dm(rig.discord.users[0])


async def test_a_follow_is_private_and_its_papers_come_by_dm(bot, dm):
    reply = await follow(bot, ANNIKA)
    first = bot.announce(ANNIKA)
    await settled(bot)
    overview = await bot.discord.slash("tracked")
    assert ANNIKA not in overview.text
    assert ANNIKA in (await bot.discord.click(overview, "My own follows")).text
    assert ANNIKA in (await bot.discord.slash("tracked", channel=dm)).text
    assert "was posted here" in (await bot.discord.slash("why", paper=first, channel=dm)).text
    assert (
        "not followed"
        in (await bot.discord.slash("unfollow", author=ANNIKA, user=bot.discord.users[1])).text
    )

    assert "No longer" in (await bot.discord.slash("unfollow", author=ANNIKA, channel=dm)).text
    bot.announce(ANNIKA)
    await settled(bot)
    assert (reply.ephemeral, bot.discord.messages(bot.channel), bot.posted(dm)) == (
        True,
        [],
        [first],
    )


async def test_anyone_picks_and_answers_for_their_own_follows(bot, dm):
    await pick(bot, await follow(bot, WEI, until=has_people), "cond-mat", admin=False)
    bot.announce(WEI, *LINGUISTS, **PARSING)
    physics = bot.announce(WEI, *PHYSICISTS, **KAGOME)
    await settled(bot)
    assert bot.posted(dm) == [physics]
    assert "is by another" in (await bot.discord.click(post_of(bot, physics, dm), "Not them")).text


async def test_closed_dms_are_explained_and_their_papers_wait(bot, dm):
    bot.discord.forbid(dm)
    assert "DMs are closed" in (await follow(bot, ANNIKA)).text
    topic = await bot.discord.slash("topic add", query="axolotl", channel=dm)
    await eventually(lambda: topic.followups)
    assert "DMs are closed" in topic.followups[0].text
    new = bot.announce(ANNIKA)
    await settled(bot)
    assert "DMs are closed" in (await bot.discord.slash("status", channel=dm)).text
    bot.discord.allow(dm)
    await eventually(lambda: bot.posts(dm))
    assert bot.posted(dm) == [new]


async def test_the_greeting_comes_once(bot, dm):
    bot.discord.latency = 0.05
    await asyncio.gather(follow(bot, ANNIKA), follow(bot, WEI))
    await follow(bot, "Tove Falk")
    assert len(bot.discord.messages(dm)) == 1


async def test_forgetting_leaves_no_trace_of_the_user_in_the_files(bot, dm):
    user, other = bot.discord.users[:2]
    await track(bot, ANNIKA)
    await follow(bot, ANNIKA, user=other)
    await follow(bot, WEI)
    await bot.discord.slash("topic add", query="xylophonist", channel=dm)
    physics = bot.announce(WEI, *PHYSICISTS, **KAGOME)
    await settled(bot)
    await bot.discord.click(post_of(bot, physics, dm), "Not them")
    await bot.discord.slash("settings", delivery="daily", timezone="Pacific/Chatham", channel=dm)
    bot.announce(WEI, *LINGUISTS, **PARSING)
    await settled(bot)

    def traces():
        files = [bot.database, bot.database.with_name(f"{bot.database.name}-wal")]
        # Another process reads them: closing a file here would drop the locks that the bot holds on it.
        content = subprocess.run(["cat", *files], capture_output=True, check=True).stdout
        marks = (user.to_bytes(8), dm.id.to_bytes(8), b"xylophonist", b"Chatham")
        return [mark in content for mark in marks]

    question = await bot.discord.slash("forget")
    assert traces() == [True] * 4
    assert "nothing about you" in (await bot.discord.click(question, "Delete")).text
    assert traces() == [False] * 4
    assert query(bot, "SELECT (SELECT count(*) FROM claims), (SELECT count(*) FROM events)") == [
        (0, 0)
    ]

    new = bot.announce(ANNIKA, WEI)
    await settled(bot)
    assert (bot.posted(), bot.posted(bot.discord.dm(other)), bot.posted(dm)) == (
        [new],
        [new],
        [physics],
    )
