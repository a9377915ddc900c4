"""A removal wins over a command that began before it and writes after it."""

import asyncio
from contextlib import asynccontextmanager
from unittest.mock import patch

import discord
import pytest

from bot.chat.sender import DiscordSender
from bot.services.authors.namesakes import Namesakes
from tests.chat.conftest import (
    ANNIKA,
    LINGUIST_IDS,
    WEI,
    annikas_papers,
    follow,
    has_people,
    pick,
    query,
    track,
    two_wei_wangs,
)
from tests.rig import eventually

REFUSAL = "stays removed"
DEFERRING = (discord.InteractionResponse, "defer")
CHOOSING = (Namesakes, "chosen")
FILE = ("lab.txt", f"{ANNIKA}\n{WEI}".encode())


@pytest.fixture
def papers():
    return annikas_papers() + two_wei_wangs()


@asynccontextmanager
async def stalled(step, command):
    """Hold the command after that step until the block ends. The task then has its reply."""
    reached, released = asyncio.Event(), asyncio.Event()
    original = getattr(*step)

    async def slowly(*arguments, **keywords):
        result = await original(*arguments, **keywords)
        if not reached.is_set():
            reached.set()
            await released.wait()
        return result

    with patch.object(*step, slowly):
        task = asyncio.create_task(command)
        await reached.wait()
        yield task
        released.set()
        await task


async def forget(bot, **how):
    await bot.discord.click(await bot.discord.slash("forget", **how), "Delete", **how)


def followed(bot):
    sql = "SELECT coalesce(name, topic) FROM subscriptions LEFT JOIN people ON people.id = person"
    return [subject for (subject,) in query(bot, sql)]


def is_empty(bot):
    return not query(bot, "SELECT 1 FROM destinations UNION SELECT 1 FROM readings")


async def test_forget_wins_over_each_command_that_stores_something_and_not_over_a_later_one(bot):
    dm = bot.discord.dm(bot.discord.users[0])
    commands = {
        "follow": {"author": ANNIKA},
        "topic add": {"query": "foam"},
        "settings": {"delivery": "daily"},
        "reading add": {"paper": LINGUIST_IDS[0]},
        "reading plan": {"paper": LINGUIST_IDS[0], "date": "tomorrow"},
        "watchlist import": {"file": FILE},
    }
    for name, options in commands.items():
        async with stalled(DEFERRING, bot.discord.slash(name, channel=dm, **options)) as reply:
            await forget(bot)
        assert REFUSAL in reply.result().text, name
        assert is_empty(bot), name
    await follow(bot, ANNIKA)
    assert followed(bot) == [ANNIKA]


async def test_forget_wins_over_a_choice(bot):
    offer = await follow(bot, WEI, until=has_people)
    async with stalled(CHOOSING, pick(bot, offer, "cs.CL")):
        await forget(bot)
    assert is_empty(bot)


async def test_forget_wins_over_the_greeting(bot):
    async with stalled((DiscordSender, "tell"), follow(bot, ANNIKA)):
        await forget(bot)
    assert is_empty(bot)


async def test_forget_wins_over_a_vote_and_a_member_link_in_a_server(bot):
    member = bot.discord.users[1]
    vote = bot.discord.slash("reading add", paper=LINGUIST_IDS[0], user=member)
    async with stalled(DEFERRING, vote), stalled(DEFERRING, track(bot, ANNIKA, member=member)):
        await forget(bot, user=member)
    assert query(bot, "SELECT member FROM subscriptions") == [(None,)]
    assert not query(bot, "SELECT 1 FROM votes")


async def test_untrack_wins_over_a_choice(bot):
    offer = await track(bot, WEI, until=has_people)
    async with stalled(CHOOSING, pick(bot, offer, "cs.CL")):
        await bot.discord.slash("untrack", author=WEI, admin=True)
    assert followed(bot) == []


async def test_untrack_wins_over_tracking_that_name_there_and_over_no_other(bot):
    async with (
        stalled(DEFERRING, track(bot, ANNIKA)) as refused,
        stalled(DEFERRING, track(bot, ANNIKA, channel=bot.discord.channels[1])),
        stalled(DEFERRING, bot.discord.slash("watchlist import", file=FILE, admin=True)),
    ):
        await bot.discord.slash("untrack", author=ANNIKA.lower(), admin=True)
    assert REFUSAL in refused.result().text
    assert followed(bot) == [WEI, ANNIKA]


async def test_accept_passes_over_a_name_that_is_untracked_meanwhile(bot):
    await track(bot, WEI, until=has_people)
    await track(bot, "Marisol Quintanilla")
    review = await bot.discord.slash("review", admin=True)
    accept = bot.discord.click(review, lambda button: "Accept" in button["label"], admin=True)
    async with stalled(CHOOSING, accept) as reply:
        await bot.discord.slash("untrack", author=WEI, admin=True)
    assert followed(bot) == ["Marisol Quintanilla"]
    assert REFUSAL not in reply.result().text


async def test_removing_a_topic_wins_over_adding_it_in_other_words(bot):
    await bot.discord.slash("topic add", query="foam", admin=True)
    adding = bot.discord.slash("topic add", query="FOAM", category="cs.CL", admin=True)
    async with stalled(DEFERRING, adding):
        await bot.discord.slash("topic remove", query="foam", admin=True)
    assert followed(bot) == []


@pytest.mark.parametrize("gone", ["channel", "server"])
async def test_a_deleted_channel_or_a_servers_removal_wins_over_tracking(bot, gone):
    await track(bot, ANNIKA)
    from_elsewhere = track(bot, WEI, channel=bot.discord.channels[1], channel_=bot.channel)
    async with stalled(DEFERRING, from_elsewhere) as tracking:
        if gone == "channel":
            bot.discord.delete_channel(bot.channel)
        else:
            bot.discord.remove_guild(bot.channel.guild)
        await eventually(lambda: is_empty(bot))
    assert REFUSAL in tracking.result().text
    assert is_empty(bot)
