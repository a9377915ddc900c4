"""/picks and its controls, and Similar."""

import sqlite3
from contextlib import closing

import pytest

from storage.models import ids
from tests.chat.conftest import follow, labels, query, settled, track
from tests.rig import eventually, linked, old
from tests.subjects import on

ADA = "Ada Brandt"


@pytest.fixture
def papers():
    return [old(f"240{number}.00001", ADA, **on("kagome", number)) for number in (1, 2, 3)]


async def test_picks_can_be_read_answered_and_turned_on(bot):
    discord = bot.discord
    assert "/track" in (await discord.slash("picks")).text
    await track(bot, ADA)
    wanted = bot.announce("Tove Falk", **on("kagome", 4))
    await settled(bot)
    week = await discord.slash("picks")
    assert (linked(week), week.ephemeral) == ([wanted], False)
    for part in ("Tove Falk", "We relate", "Like “", f"” by {ADA} · "):
        assert part in week.text

    async def choose(action):
        (control,) = [each for each in week.selects if each["custom_id"].startswith(action)]
        return await discord.select(week, str(ids.key_of(wanted)), menu=control["custom_id"])

    def answers():
        return query(bot, "SELECT wanted FROM pick_answers")

    more = await choose("picks-more")
    less = await choose("picks-less")
    assert (less.ephemeral, answers()) == (True, [(0,)])
    await discord.click(less, "Undo")
    assert answers() == [(1,)]
    await discord.click(more, "Undo")
    assert answers() == []

    card = await choose("open")
    assert set(linked(await discord.click(card, "Similar"))[:3]) == {
        f"240{number}.00001" for number in (1, 2, 3)
    }
    assert "picks are not posted here" in (await discord.slash("why", paper=wanted)).text

    assert (
        "On Mondays at 09:00" in (await discord.click(week, "Post picks weekly", admin=True)).text
    )
    assert labels(await discord.slash("picks")) == []


@pytest.mark.parametrize("kind", ["dm", "forum"])
async def test_the_menus_of_a_post_work_in_a_dm_and_a_forum_and_forget_erases_answers(bot, kind):
    discord, user = bot.discord, bot.discord.users[1]
    if kind == "dm":
        channel = discord.dm(user)
        place, how = user, {"channel": channel, "user": user}
        await follow(bot, ADA, **how)
    else:
        channel = discord.add_channel("forum")
        place, how = channel.id, {"channel_": channel, "admin": True}
        await track(bot, ADA, **how)
    await discord.slash("settings", picks="daily", **how)
    wanted = bot.announce("Tove Falk", **on("kagome", 4))
    await settled(bot)
    with closing(sqlite3.connect(bot.database)) as db, db:
        db.execute("UPDATE destinations SET picks_due = 1")
    await eventually(lambda: bot.posts(channel))
    (post,) = bot.posts(channel)

    for control in post.selects:
        key = str(ids.key_of(wanted))
        reply = await discord.select(post, key, menu=control["custom_id"], user=user)
        assert (reply.ephemeral, linked(reply)) == (True, [wanted])
    answers = "SELECT place, wanted FROM pick_answers JOIN destinations ON id = destination"
    assert query(bot, answers) == [(place, 0)]
    await discord.click(reply, "Undo")
    assert query(bot, answers) == [(place, 1)]
    why = await discord.slash("why", paper=wanted, channel=post.channel, user=user)
    assert "posted here as a pick" in why.text

    await discord.click(await discord.slash("forget", user=user), "Delete")
    assert query(bot, "SELECT * FROM pick_answers") == []
    for table in ("pick_reasons", "sent_links"):
        assert len(query(bot, f"SELECT * FROM {table}")) == (kind == "forum")


async def test_an_imports_report_offers_picks_until_they_are_on(bot):
    async def imported():
        file = ("list.txt", f"{ADA}\n".encode())
        return await bot.discord.slash(
            "watchlist import", file=file, admin=True, until=lambda reply: "loaded" in reply.text
        )

    assert labels(await imported()) == ["Post picks weekly"]
    assert "Daily at" in (await bot.discord.slash("settings", picks="daily", admin=True)).text
    assert labels(await imported()) == []
