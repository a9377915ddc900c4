"""Commands that cannot finish: the bot stops, a reply is deleted, or Discord fails.

The `rig` fixture fails any test in which an error is logged.
"""

import asyncio
import gc
import logging

import aiohttp
import discord
import pytest

from tests.chat.conftest import ANNIKA, annikas_papers, listing
from tests.rig import eventually


@pytest.fixture
def papers():
    return annikas_papers(7)


def handlers():
    return [
        task
        for task in asyncio.all_tasks()
        if task.get_name().startswith(("CommandTree", "discord.py: on_"))
    ]


async def test_stopping_ends_the_commands_and_controls_that_are_under_way(rig):
    async with rig.running():
        found = await rig.discord.slash("search", query="axolotl")
        rig.arxiv.fail_next("hang", path="/api")
        seeded = await rig.discord.slash("papers", author="Changlong Yu")
        await rig.discord.slash("watchlist import", file=("lab.txt", ANNIKA.encode()), admin=True)
        await rig.discord.click(seeded, "Follow by DM")
        waiting = [
            asyncio.create_task(rig.discord.click(found, "Ask arXiv")),
            asyncio.create_task(rig.discord.slash("track", author="Ada Aalto", admin=True)),
        ]
        await eventually(
            lambda: sum("/callback" in route for route, _ in rig.discord.requests) == 6
        )
    assert handlers() == []
    for user in waiting:
        user.cancel()
    await asyncio.wait(waiting)
    gc.collect()  # a task that failed unseen is logged only now


async def test_a_reply_deleted_while_it_loads_is_no_error(bot, caplog):
    caplog.set_level(logging.INFO, "bot.chat")
    bot.arxiv.fail_next("500", 10_000, path="/api")
    report = await bot.discord.slash(
        "watchlist import", file=("lab.txt", ANNIKA.encode()), admin=True
    )
    bot.discord.delete_message(report)
    bot.arxiv.clear_faults()
    await eventually(lambda: "nowhere to go" in caplog.text)


async def test_a_file_that_discord_withholds_is_asked_for_again(bot, monkeypatch):
    async def withheld(*_):
        raise aiohttp.ServerDisconnectedError

    monkeypatch.setattr(discord.Attachment, "read", withheld)
    reply = await bot.discord.slash(
        "watchlist import", file=("lab.txt", ANNIKA.encode()), admin=True
    )
    assert "Attach it again" in reply.text


async def test_a_control_of_another_version_or_without_its_list_says_so(bot):
    shown = await listing(bot, ANNIKA)
    stored = bot.discord.message(shown.id)
    stored.buttons[0].update(custom_id="retired:1", label="Retired", disabled=False)
    assert "another version" in (await bot.discord.click(stored, "Retired")).text
    stored.payload["embeds"] = []
    assert "Run the command again" in (await bot.discord.click(stored, "Next")).text
