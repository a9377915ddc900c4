"""/reading, and the Save button."""

import json
from datetime import UTC, datetime

import pytest

from bot.chat import registry
from bot.services import clock
from bot.services.papers import pruning
from bot.services.subscriptions import reading
from bot.services.viewer import OPERATOR
from storage.models import ids
from storage.papers import papers as stored_papers
from tests.chat.conftest import labels, query
from tests.rig import eventually, linked, old
from tests.stage import open_stage

IDS = [f"2401.{number:05}" for number in range(1, 11)]


@pytest.fixture
def papers():
    return [old(paper_id, "Tove Falk") for paper_id in IDS]


async def add(rig, paper, user=0, **how):
    return await rig.discord.slash("reading add", paper=paper, user=rig.discord.users[user], **how)


async def listed(rig, **how):
    return linked(await rig.discord.slash("reading list", **how))


async def test_the_list_ranks_by_votes_then_by_age_and_counts_each_member_once(bot):
    for paper in (IDS[2], IDS[0], IDS[1], IDS[0]):
        last = await add(bot, f"https://arxiv.org/pdf/{paper}v2")
    assert "voted for it already" in last.text
    assert "It has 2 votes" in (await add(bot, IDS[1], user=1)).text
    assert await listed(bot) == [IDS[1], IDS[2], IDS[0]]
    shown = await bot.discord.slash("reading list")
    await bot.discord.select(shown, str(ids.key_of(IDS[0])), menu="save", user=bot.discord.users[2])
    assert await listed(bot) == [IDS[0], IDS[1], IDS[2]]


async def test_a_vote_can_be_taken_back_and_the_last_takes_the_paper_along(bot):
    receipt = await add(bot, IDS[0])
    await add(bot, IDS[0], user=1)
    assert "It has 1 vote" in (await bot.discord.click(receipt, "Take my vote back")).text
    assert "not voted" in (await bot.discord.slash("reading remove", paper=IDS[0])).text
    (choice,) = await bot.discord.autocomplete("reading remove", paper="problem 001")
    gone = await bot.discord.slash(
        "reading remove", paper=choice["value"], user=bot.discord.users[1]
    )
    assert "has left" in gone.text
    assert await listed(bot) == []


async def test_done_can_be_undone_from_its_reply_and_by_a_manager_from_the_history(bot):
    await add(bot, IDS[0])
    await add(bot, IDS[0], user=1)
    done = await bot.discord.slash("reading done", paper=IDS[0])
    assert (await listed(bot), await listed(bot, done=True)) == ([], [IDS[0]])
    assert "It has 2 votes" in (await bot.discord.click(done, "Undo")).text
    assert (await listed(bot), await listed(bot, done=True)) == ([IDS[0]], [])

    await bot.discord.slash("reading done", paper=IDS[0])
    history = await bot.discord.slash("reading list", done=True)
    put_back = {"menu": "readings-undo", "user": bot.discord.users[2]}
    key = str(ids.key_of(IDS[0]))
    assert "You cannot" in (await bot.discord.select(history, key, **put_back)).text
    assert "2 votes" in (await bot.discord.select(history, key, admin=True, **put_back)).text


async def test_a_paper_that_was_read_can_be_proposed_again_and_stays_in_the_history(bot):
    await add(bot, IDS[0])
    await bot.discord.slash("reading done", paper=IDS[0])
    again = await add(bot, IDS[0], user=1)
    assert "It was read on <t:" in again.text
    shown = await bot.discord.slash("reading list")
    assert f"1 vote · proposed by <@{bot.discord.users[1]}>" in shown.text
    assert not shown.pings
    assert await listed(bot, done=True) == [IDS[0]]
    await bot.discord.click(again, "Take my vote back", user=bot.discord.users[1])
    assert (await listed(bot), await listed(bot, done=True)) == ([], [IDS[0]])


async def test_several_papers_are_added_at_once_and_a_missing_one_is_named(bot):
    reply = await add(bot, f"{IDS[0]}, https://arxiv.org/pdf/{IDS[1]}v2 and 2401.99999")
    assert "Not saved: 2401.99999" in reply.text
    assert await listed(bot) == IDS[:2]
    await add(bot, IDS[2])
    assert "“2413.00001”" in (await add(bot, f"{IDS[3]} 2413.00001")).text
    assert "one at a time" in (await bot.discord.slash("reading done", paper=" ".join(IDS))).text
    assert await listed(bot) == IDS[:3]


async def test_a_meeting_is_planned_listed_exported_and_cancelled(bot):
    slash = bot.discord.slash
    presenter = bot.discord.users[1]
    await add(bot, IDS[0])
    await slash("settings", timezone="Auckland", admin=True)
    year = clock.now().year + 1
    await slash("reading plan", paper=IDS[1], date=f"9 Jul {year}")
    planned = await slash(
        "reading plan", paper=IDS[2], date=f"8 Jul {year} 2pm", presenter=presenter, admin=True
    )
    assert "14:00 in Pacific/Auckland" in planned.text
    shown = await slash("reading list")
    assert linked(shown) == [IDS[2], IDS[1], IDS[0]]
    starts = int(datetime(year, 7, 8, 2, tzinfo=UTC).timestamp())
    assert f"<t:{starts}:F> · presented by <@{presenter}>" in shown.text
    assert f"9 Jul {year}" in shown.text
    assert not shown.pings

    formats = await bot.discord.click(shown, "Export")
    (content,) = (await bot.discord.click(formats, "Calendar")).files.values()
    assert content.count(b"BEGIN:VEVENT") == 2

    assert "cancelled" in (await bot.discord.click(planned, "Cancel meeting", admin=True)).text
    assert "cancelled" in (await slash("reading plan", paper=IDS[1], date="Cancel")).text
    assert await listed(bot) == [IDS[0], IDS[1], IDS[2]]
    assert "No meeting is planned" in (await bot.discord.click(formats, "Calendar")).text


def test_every_option_for_a_paper_completes_titles():
    commands = []
    for each in registry.COMMANDS:
        commands += getattr(each, "commands", [each])
    options = [option for each in commands for option in getattr(each, "parameters", [])]
    for_papers = [each for each in options if each.display_name in ("paper", "id", "add", "remove")]
    assert len(for_papers) >= 10
    assert all(option.autocomplete for option in for_papers)


async def test_a_long_list_is_paged_and_has_a_limit(bot, monkeypatch):
    monkeypatch.setattr(reading, "MAX_UNREAD", 9)
    for paper in IDS:
        last = await add(bot, paper)
    assert "9 papers, the limit" in last.text
    assert "2 votes" in (await add(bot, IDS[0], user=1)).text
    second = await bot.discord.click(await bot.discord.slash("reading list"), "Next")
    assert linked(second) == [IDS[8]]
    assert "Previous" in labels(second)


async def test_the_list_exports_in_its_order(bot):
    for paper in (IDS[0], IDS[1]):
        await add(bot, paper)
    await add(bot, IDS[1], user=1)
    formats = await bot.discord.click(await bot.discord.slash("reading list"), "Export")
    (content,) = (await bot.discord.click(formats, "JSON")).files.values()
    assert [paper["id"] for paper in json.loads(content)] == [IDS[1], IDS[0]]


async def test_in_a_dm_the_list_is_ones_own(bot):
    dm = bot.discord.dm(bot.discord.users[0])
    await add(bot, IDS[0], channel=dm)
    await add(bot, IDS[1])
    assert (await listed(bot, channel=dm), await listed(bot)) == ([IDS[0]], [IDS[1]])
    assert await listed(bot, channel=bot.discord.dm(bot.discord.users[1])) == []


async def test_forgetting_erases_a_members_votes_and_leaves_the_others(bot):
    await add(bot, IDS[0])
    await add(bot, IDS[1])
    await add(bot, IDS[1], user=1)
    await add(bot, IDS[2], channel=bot.discord.dm(bot.discord.users[0]))
    await bot.discord.click(await bot.discord.slash("forget"), "Delete")
    assert query(
        bot, "SELECT proposer, user FROM readings LEFT JOIN votes USING (owner, paper)"
    ) == [(None, bot.discord.users[1])]


async def test_a_server_that_removed_the_bot_while_it_was_down_loses_its_list(rig):
    async with rig.running():
        await add(rig, IDS[0])
        await add(rig, IDS[1], channel=rig.discord.dm(rig.discord.users[0]))
    rig.discord.remove_guild(rig.channel.guild)
    async with rig.running():
        await eventually(lambda: query(rig, "SELECT owner FROM votes") == [(rig.discord.users[0],)])


async def test_saved_papers_outlive_pruning(tmp_path, papers):
    async with open_stage(tmp_path, papers) as stage:
        await stage.services.reading.save(OPERATOR, IDS[0])
        await stage.services.lookup.one(IDS[1], 0)
        stage.skip(days=40)
        await pruning.prune(stage.db, keep_days=30)
        assert list(await stored_papers.get(stage.db.read, map(ids.key_of, IDS[:2]))) == [
            ids.key_of(IDS[0])
        ]
