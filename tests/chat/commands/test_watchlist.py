"""/watchlist import and export."""

import io

import openpyxl
import pytest

from bot.formats import watchlist
from storage.database import open_database
from storage.subscriptions import destinations, imports
from tests.chat.conftest import (
    ANNIKA,
    KAGOME,
    LINGUIST_IDS,
    LINGUISTS,
    PARSING,
    PHYSICISTS,
    WEI,
    annikas_papers,
    post_of,
    query,
    settled,
    track,
    two_wei_wangs,
)
from tests.rig import old


@pytest.fixture
def papers():
    return [*annikas_papers(), *two_wei_wangs(), old("2301.00001", "José Núñez")]


async def imported(rig, content, name="lab.txt", **how):
    return await rig.discord.slash(
        "watchlist import", file=(name, content), **{"admin": True} | how
    )


async def exported(rig, **how):
    (content,) = (await rig.discord.slash("watchlist export", admin=True, **how)).files.values()
    return content


def section(report, heading):
    (found,) = [
        field["value"]
        for field in report.payload["embeds"][-1]["fields"]
        if heading in field["name"]
    ]
    return found


async def test_an_import_reports_on_each_line(bot):
    await track(bot, ANNIKA, category="cs")
    lines = [
        f"- {ANNIKA} <al@example.org>",
        "- Núñez, José",
        f"- {WEI} (MIT)",
        "- Nobody Atall",
        "- ask the new postdoc",
    ]
    report = await imported(
        bot, "\n".join(lines).encode("cp1252"), until=lambda m: "are loaded" in m.text
    )
    assert section(report, "Already there") == f"Line 1: {ANNIKA}"
    assert section(report, "Added") == f"Line 2: José Núñez\nLine 3: {WEI}\nLine 4: Nobody Atall"
    assert report.text.startswith(f"1 shared name: whom do you mean?\n**{WEI}**")
    assert section(report, "No papers") == "Line 4: Nobody Atall"
    assert section(report, "Unreadable").startswith("Line 5")
    new = bot.announce("Jose Nunez")
    bot.announce(ANNIKA, categories=["math.AG"])
    await settled(bot)
    assert bot.posted() == [new]


async def test_a_button_removes_the_new_names_that_still_lack_papers_after_a_restart(rig):
    async with rig.running():
        await track(rig, "Earlier Newcomer")
        file = f"Dark Matter\n{ANNIKA}\nEarlier Newcomer\nIda Newcomer\nBlack Holes"
        report = await imported(rig, file.encode(), until=lambda m: "are loaded" in m.text)
        await track(rig, "Later Newcomer")
        rig.announce("Ida Newcomer")
        await settled(rig)
    async with rig.running():
        label = "Remove 3 new names without papers"
        reply = await rig.discord.click(report, label, admin=True)
        assert "2 names without papers: Black Holes and Dark Matter" in reply.text
        assert "Nothing was removed" in (await rig.discord.click(report, label, admin=True)).text
        left = {name for (name,) in query(rig, "SELECT name FROM people")}
        assert left == {ANNIKA, "Earlier Newcomer", "Ida Newcomer", "Later Newcomer"}


async def test_a_large_import_subscribes_at_once_and_asks_for_many_names_together(bot):
    names = [
        f"{given}ina {family}berg"
        for given in "BDFGKLMNPT"
        for family in ("Al", "Ek", "Is", "Ol", "Ut")
    ]
    workbook, content = openpyxl.Workbook(), io.BytesIO()
    for row in [["Our group"], ["First name", "Last name"], *(name.split() for name in names)]:
        workbook.active.append(row)
    workbook.save(content)
    report = await imported(
        bot, content.getvalue(), "lab.xlsx", until=lambda m: "Loading" not in m.text
    )
    assert "Added: 50" in report.text
    assert names[-1] in report.files["import-report.txt"].decode()
    assert len([request for request in bot.arxiv.requests if request.path.startswith("/api")]) <= 6


async def test_an_import_takes_effect_while_arxivs_search_is_down(bot):
    bot.arxiv.fail_next("500", 10_000, path="/api")
    assert "0 of 2" in (await imported(bot, f"{ANNIKA}, {WEI}".encode())).text
    new = bot.announce(ANNIKA)
    await settled(bot)
    assert bot.posted() == [new]


async def test_the_bot_saves_what_a_crash_left_of_an_import_before_it_polls(rig):
    async with rig.running():
        await track(rig, WEI)
    async with open_database(rig.database) as db, db.transaction() as tx:
        destination = await destinations.at_place(tx, rig.channel.id)
        rest = watchlist.write([watchlist.Entry(ANNIKA)])
        await imports.add_part(tx, destination.id, rest, [rig.channel.id], whole_server=True)
    async with rig.running():
        await settled(rig)
        new = rig.announce(ANNIKA)
        await settled(rig)
        assert rig.posted() == [new]


async def test_a_file_that_cannot_be_read_changes_nothing(bot):
    causes = {
        b"%PDF-1.7\n\x00\x01": "neither readable text",
        b"Ada Aalto\n" * 500_000: "4 MiB",
        b"Ada Aalto\n" * 6000: "5,000",
    }
    for content, cause in causes.items():
        assert cause in (await imported(bot, content)).text
    assert "Nothing is tracked" in (await bot.discord.slash("watchlist export", admin=True)).text


async def test_in_a_dm_a_file_goes_to_and_from_ones_own_follows(bot):
    await track(bot, WEI)
    dm = bot.discord.dm(bot.discord.users[0])
    assert "by DM" in (await imported(bot, ANNIKA.encode(), channel=dm, admin=False)).text
    (own,) = (await bot.discord.slash("watchlist export", channel=dm)).files.values()
    assert ANNIKA.encode() in own
    assert WEI.encode() not in own
    assert ANNIKA.encode() not in await exported(bot)


async def test_an_export_imports_back_with_people_answers_options_and_topics(bot):
    other, role = bot.discord.channels[1], bot.discord.roles[bot.channel.guild]
    await track(bot, WEI, paper=LINGUIST_IDS[1], ping=role)
    await track(bot, ANNIKA, category="cs.LG")
    await bot.discord.slash(
        "topic add", query='"dark matter" halo', category="astro-ph", admin=True
    )
    denied = bot.announce(ANNIKA, "Zbigniew Okonkwo")
    await settled(bot)
    await bot.discord.click(post_of(bot, denied), "Not them", admin=True)
    file = await exported(bot)
    for name in (WEI, ANNIKA):
        await bot.discord.slash("untrack", author=name, admin=True)

    assert "Added: 3" in (await imported(bot, file, "watchlist.csv", channel_=other)).text
    assert "Already there: 3" in (await imported(bot, file, "watchlist.csv", channel=other)).text
    assert await exported(bot, channel=other) == file
    parsing = bot.announce(WEI, *LINGUISTS, **PARSING)
    bot.announce(WEI, *PHYSICISTS, **KAGOME)
    bot.announce(ANNIKA, "Zbigniew Okonkwo")
    await settled(bot)
    assert bot.posted(other) == [parsing]
    assert post_of(bot, parsing, other).pings == {f"<@&{role}>"}


async def test_a_file_finds_a_person_who_is_tracked_by_another_paper(bot):
    await track(bot, WEI, paper=LINGUIST_IDS[0])
    file = f"name,topic,papers,not_papers,category,ping\n{WEI},,arXiv:{LINGUIST_IDS[2]},,,".encode()
    assert "Already there: 1" in (await imported(bot, file)).text


async def test_a_file_adds_its_answers_to_a_name_already_tracked(bot):
    await track(bot, WEI)
    await imported(
        bot,
        f"name,topic,papers,not_papers,category,ping\n{WEI},,,arXiv:{LINGUIST_IDS[0]},,".encode(),
    )
    bot.announce(WEI, *LINGUISTS, **PARSING)
    await settled(bot)
    assert bot.posted() == []


async def test_a_file_cannot_ping_a_role_that_its_sender_may_not(bot):
    role = bot.discord.roles[bot.channel.guild]
    bot.discord.set_mentionable(role, False)
    file = f"name,topic,papers,not_papers,category,ping\n{ANNIKA},,,,,<@&{role}>\n{WEI},,,,cs.XY,".encode()
    report = await imported(bot, file, admin=False, granted=True, lacking=["mention_everyone"])
    assert "cannot be pinged" in section(report, "left out")
    assert "cs.XY" in section(report, "left out")
    new = bot.announce(ANNIKA)
    await settled(bot)
    assert post_of(bot, new).pings == set()
