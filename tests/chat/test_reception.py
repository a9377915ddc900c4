"""Which servers Byline serves, and what the others are told."""

import asyncio
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path

import discord
import pytest

from bot import wiring
from bot.services.diagnostics.backup import back_up
from storage import schema
from tests.chat.conftest import ANNIKA, annikas_papers, follow, query, track
from tests.rig import eventually
from tests.standins.discord.people import BOT_ID, OWNER_ID

STRANGER = OWNER_ID + 77
RELEASED = Path(__file__).parents[1] / "storage/released/format_1.sql"
LEAVING = "DELETE /users/@me/guilds"


@pytest.fixture
def papers():
    return annikas_papers()


@pytest.fixture(autouse=True)
def _quick_start(monkeypatch):
    """discord.py waits 2 s for further servers at each start, and 5 s between sessions."""
    monkeypatch.setattr(discord.Client, "before_identify_hook", lambda *_, **__: asyncio.sleep(0.1))
    start = discord.Client.__init__
    monkeypatch.setattr(
        discord.Client,
        "__init__",
        lambda self, **options: start(self, **options, guild_ready_timeout=0.1),
    )


@asynccontextmanager
async def running(rig):
    """The bot, once it has gone through the servers that it is in."""
    async with rig.running():
        await asyncio.sleep(0.3)
        yield


async def is_served(rig, channel):
    reply = await rig.discord.slash("help", channel=channel)
    return "First steps" in reply.text and channel.guild in rig.discord.guilds


async def left(rig, channel):
    await eventually(lambda: channel.guild not in rig.discord.guilds)


def told_owner(rig, owner=OWNER_ID):
    return [message.text for message in rig.discord.messages(rig.discord.dm(owner))]


async def test_a_stranger_is_told_and_left_each_time_but_the_owner_hears_once(rig):
    async with running(rig):
        theirs = rig.discord.add_guild(STRANGER)
        await left(rig, theirs)
        await eventually(lambda: query(rig, "SELECT 1 FROM state WHERE name = 'strangers'"))
        rig.discord.add_again(theirs.guild)
        await left(rig, theirs)
    rig.discord.add_again(theirs.guild)
    async with running(rig):
        await left(rig, theirs)
        assert await is_served(rig, rig.channel)
    assert ["private" in message.text for message in rig.discord.messages(theirs)] == [True] * 3
    (report,) = told_owner(rig)
    assert str(theirs.guild) in report


async def test_the_servers_of_the_first_start_are_served_on_every_shard_even_in_an_outage(rig):
    rig.discord.shards = 2
    channels = [rig.discord.add_guild(STRANGER) for _ in range(3)]
    rig.discord.outage(channels[2].guild)
    async with running(rig):
        pass
    rig.discord.shards = 1
    async with running(rig):
        rig.discord.outage(channels[2].guild, over=True)
        assert [await is_served(rig, channel) for channel in channels] == [True] * 3


async def test_an_upgrade_keeps_every_server_though_a_terminal_command_came_first(rig):
    theirs = rig.discord.add_guild(STRANGER)
    with closing(sqlite3.connect(rig.database)) as released:
        released.executescript(f"{schema.migrations()[0]}; PRAGMA user_version = 1")
    async with wiring.open_services(rig.settings):  # as a terminal command does
        pass
    async with running(rig):
        assert await is_served(rig, theirs)


@pytest.mark.parametrize("while_down", [False, True])
async def test_a_bot_in_no_server_serves_only_the_first_to_add_it(rig, while_down):
    rig.discord.remove_guild(rig.channel.guild)
    async with running(rig):
        if not while_down:
            first, second = (rig.discord.add_guild(STRANGER) for _ in range(2))
            await left(rig, second)
    if while_down:
        first, second = (rig.discord.add_guild(STRANGER) for _ in range(2))
        rig.discord.guilds.reverse()
    async with running(rig):
        await left(rig, second)
        assert await is_served(rig, first)


@pytest.mark.parametrize("team_owner", [None, OWNER_ID + 5])
async def test_the_owners_servers_are_served_and_a_teams_owner_counts(rig, team_owner):
    rig.discord.team_owner = team_owner
    owner = team_owner or OWNER_ID
    async with running(rig):
        own = rig.discord.add_guild(owner)
        await left(rig, rig.discord.add_guild(STRANGER))
        await eventually(lambda: told_owner(rig, owner))
        assert await is_served(rig, own)


@pytest.mark.parametrize("everyone", [False, True])
async def test_a_server_that_the_setting_let_in_stays_served_without_it(rig, everyone):
    theirs = rig.discord.add_guild(STRANGER)
    rig.discord.remove_guild(theirs.guild)
    rig.options["servers"] = "all" if everyone else {theirs.guild}
    async with running(rig):
        rig.discord.add_again(theirs.guild)
        await track(rig, ANNIKA, channel=theirs)
        rig.discord.remove_guild(theirs.guild)
        await eventually(lambda: not query(rig, "SELECT 1 FROM destinations"))
    assert str(theirs.guild) not in str(query(rig, "SELECT * FROM state"))
    del rig.options["servers"]
    rig.discord.add_again(theirs.guild)
    async with running(rig):
        await left(rig, rig.discord.add_guild(STRANGER))
        assert await is_served(rig, theirs)


async def test_a_restore_keeps_a_server_that_was_served_after_the_backup(rig):
    rig.options["servers"] = "all"
    async with running(rig):
        copy = await back_up(rig.database, rig.folder / "copy.db")
        later = rig.discord.add_guild(STRANGER)
        await eventually(lambda: greetings(rig, later))
    del rig.options["servers"]
    shutil.copy(copy, rig.database)
    async with running(rig):
        await left(rig, rig.discord.add_guild(STRANGER))
        assert await is_served(rig, later)
    assert len(greetings(rig, later)) == 1


async def test_another_bots_token_does_not_make_that_bot_leave_its_servers(rig):
    async with wiring.open_services(rig.settings) as services:
        await services.servers.load(BOT_ID + 1000)
        await services.servers.adopt([rig.channel.guild], is_last_shard=True)
    theirs = rig.discord.add_guild(STRANGER)
    async with running(rig):
        await left(rig, rig.discord.add_guild(STRANGER))
        assert await is_served(rig, theirs)


async def test_until_it_is_left_a_stranger_gets_nothing_and_a_failed_dm_is_repeated(rig):
    chat = rig.discord
    regular, newcomer = chat.dm(chat.users[0]), chat.dm(STRANGER)
    async with running(rig):
        await follow(rig, ANNIKA, channel=regular)
        card = await chat.slash("paper", id="2401.00007")
        chat.fail_next(503, 10_000, route=LEAVING)
        chat.fail_next(503, route="POST /users/@me/channels")
        theirs = chat.add_guild(STRANGER)
        chat.message(card.id).channel = theirs
        refusals = [
            await chat.slash("track", author=ANNIKA, channel=theirs, admin=True),
            await chat.click(card, lambda button: "custom_id" in button),
            await chat.slash("follow", author=ANNIKA, channel=newcomer),
        ]
        assert ["private" in reply.text for reply in refusals] == [True] * 3
        assert await chat.autocomplete("papers", channel=theirs, author="Ann") == []
        assert ANNIKA in (await chat.slash("tracked", channel=regular)).text
        assert len(query(rig, "SELECT 1 FROM subscriptions")) == 1
        await eventually(lambda: told_owner(rig))
        chat.clear_faults()
        await left(rig, theirs)
        assert ANNIKA in (await follow(rig, ANNIKA, channel=newcomer)).text
    assert len(told_owner(rig)) == 1


async def test_commands_without_the_bot_answer_with_the_invite_link(rig):
    theirs = rig.discord.add_guild(STRANGER)
    rig.discord.remove_guild(theirs.guild)
    async with running(rig):
        text = (await rig.discord.slash("track", author=ANNIKA, channel=theirs, admin=True)).text
    assert "(https://discord.com/oauth2/authorize?client_id=" in text
    assert str(theirs.guild) in text
    assert not query(rig, "SELECT 1 FROM destinations")


async def test_what_went_during_a_lost_connection_is_erased_but_not_a_server_in_an_outage(rig):
    chat = rig.discord
    gone, down, deleted = chat.add_guild(), chat.add_guild(), chat.channels[1]
    async with running(rig):
        for channel in (rig.channel, gone, down, deleted):
            await track(rig, ANNIKA, channel=channel)
        chat.drop_gateway(resumable=False)
        chat.remove_guild(gone.guild)
        chat.outage(down.guild)
        chat.delete_channel(deleted)
        kept = [(rig.channel.id,), (down.id,)]
        await eventually(lambda: query(rig, "SELECT place FROM destinations ORDER BY id") == kept)


def greetings(rig, channel=None):
    return [message for message in rig.discord.messages(channel) if "To start" in message.text]


async def test_a_new_server_is_greeted_once_with_commands_to_click(rig):
    chat = rig.discord
    async with running(rig):
        ours = chat.add_guild()
        await eventually(lambda: greetings(rig, ours))
        await left(rig, chat.add_guild(STRANGER))
        chat.outage(ours.guild)
        chat.outage(ours.guild, over=True)
        chat.drop_gateway(resumable=False)
        await chat.ready()
        await asyncio.sleep(0.3)
    added_while_down = chat.add_guild()
    async with running(rig):
        await eventually(lambda: greetings(rig, added_while_down))
    first, _ = greetings(rig)
    assert f"</track:{chat.commands['track']['id']}>" in first.text


async def test_a_server_that_invited_the_bot_before_its_first_start_is_greeted(rig):
    closed = rig.discord.add_guild()
    rig.discord.forbid(closed)
    first_open = rig.discord.add_channel(guild=closed.guild)
    system = rig.discord.add_channel(guild=rig.discord.add_guild().guild)
    system.name = "welcome"
    async with running(rig):
        await eventually(lambda: len(greetings(rig)) == 2)
    assert {message.channel for message in greetings(rig)} == {first_open, system}


async def test_an_upgrade_greets_no_server_however_new(rig):
    rig.discord.add_guild()
    with closing(sqlite3.connect(rig.database)) as released:
        released.executescript(RELEASED.read_text(encoding="utf-8"))
    async with running(rig):
        assert await is_served(rig, rig.channel)
    assert not greetings(rig)
