"""The buttons that answer "Did you mean…?"."""

import pytest

from tests.chat.conftest import (
    ANNIKA,
    annikas_papers,
    confirmed,
    follow,
    labels,
    listing,
    query,
    track,
)
from tests.rig import linked, old

TYPO = "Annika Lindquist"
MEANT = f"I meant {ANNIKA}"
LHCB = "LHCb collaboration"
FOLLOWED = "SELECT name, category, max_authors FROM subscriptions JOIN people p ON p.id = person"


@pytest.fixture
def papers():
    return [*annikas_papers(), old("2301.00001", LHCB)]


@pytest.mark.parametrize("subscribe", [track, follow])
async def test_a_press_replaces_the_mistyped_name_and_keeps_its_options(bot, subscribe):
    await listing(bot, ANNIKA)
    await listing(bot, ANNIKA, channel=bot.discord.dm(bot.discord.users[0]))
    reply = await subscribe(bot, TYPO, category="cs.LG", max_authors=9)
    mended = await bot.discord.click(reply, MEANT, admin=True, until=confirmed)
    assert f"in place of {TYPO}" in mended.text
    assert mended.id == reply.id
    assert query(bot, FOLLOWED) == [(ANNIKA, "cs.LG", 9)]


async def test_a_name_that_only_a_stranger_looked_up_is_not_offered(bot):
    await listing(bot, ANNIKA, user=bot.discord.users[2])
    assert labels(await track(bot, "Anika Lindquist")) == []


async def test_a_list_is_repeated_with_its_filters_and_replaced_only_for_its_asker(bot):
    chat = bot.discord
    await listing(bot, ANNIKA)
    empty = await listing(bot, TYPO, keyword="problem", year=2023)
    others = await chat.click(empty, MEANT, user=chat.users[2])
    assert others.ephemeral
    own = await chat.click(empty, MEANT)
    assert own.id == empty.id
    assert f"No paper by **{ANNIKA}** matches 2023 and “problem”" in own.text
    assert len(linked(await chat.click(own, "List all their papers"))) == 3

    no_file = await chat.slash("export", author=TYPO, format="json", until=labels)
    file = await chat.click(no_file, MEANT, until=lambda message: message.files)
    assert [name[-5:] for name in file.files] == [".json"]
    no_card = await chat.slash("author", author=TYPO, until=labels)
    assert "On arXiv in 2024" in (await chat.click(no_card, MEANT)).text


async def test_a_refused_command_is_repeated_for_the_suggested_name(bot):
    chat = bot.discord
    await track(bot, ANNIKA)
    refused = await chat.slash("person", author=TYPO, joined="2024", admin=True)
    await chat.click(refused, MEANT, admin=True)
    assert query(bot, "SELECT joined FROM subscriptions") == [("2024",)]
    await chat.click(await chat.slash("untrack", author=TYPO, admin=True), MEANT, admin=True)
    await chat.click(await track(bot, "LHCb", category="hep-ex"), f"I meant {LHCB}", admin=True)
    assert query(bot, FOLLOWED) == [(LHCB, "hep-ex", None)]


async def test_an_imports_report_mends_a_name_and_stays(bot):
    await listing(bot, ANNIKA)
    file = ("lab.csv", f"name,category\n{TYPO},cs.LG\n".encode())
    report = await bot.discord.slash(
        "watchlist import", file=file, admin=True, until=lambda message: MEANT in labels(message)
    )
    mended = await bot.discord.click(report, MEANT, admin=True)
    assert mended.id != report.id
    assert query(bot, FOLLOWED) == [(ANNIKA, "cs.LG", None)]
