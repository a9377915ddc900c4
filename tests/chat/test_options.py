"""`member`, `max_authors` and `citations`: given, shown, and carried in watchlists."""

import pytest

from tests.chat.conftest import (
    ANNIKA,
    LINGUIST_IDS,
    WEI,
    annikas_papers,
    has_people,
    query,
    settled,
    track,
    two_wei_wangs,
)

CROWD = [f"{letter}. Member{letter.lower()}" for letter in "ABCDE"]


@pytest.fixture
def papers():
    return annikas_papers() + two_wei_wangs()


async def test_max_authors_leaves_out_larger_papers_and_why_says_so(bot):
    await track(bot, ANNIKA, max_authors=5)
    small, large = bot.announce(ANNIKA, *CROWD[:4]), bot.announce(ANNIKA, *CROWD)
    await settled(bot)
    assert bot.posted() == [small]
    assert (
        "has 6 authors, and max\\_authors is 5"
        in (await bot.discord.slash("why", paper=large)).text
    )


async def test_a_member_on_a_shared_name_waits_for_the_choice_which_keeps_them(bot):
    student = bot.discord.users[1]
    assert (
        "nobody is congratulated" in (await track(bot, WEI, member=student, until=has_people)).text
    )
    chosen = await track(bot, WEI, paper=LINGUIST_IDS[0])
    assert f"<@{student}> is congratulated" in chosen.text
    assert "nobody" not in chosen.text


async def test_citations_name_their_setting_while_it_is_off(bot):
    assert "BYLINE\\_CITATIONS" in (await track(bot, ANNIKA, citations=True)).text
    report = await bot.discord.slash(
        "watchlist import", file=("a.csv", f"name,citations\n{ANNIKA},yes".encode()), admin=True
    )
    assert "BYLINE\\_CITATIONS" in report.text


async def test_the_setting_for_citations_says_when_the_operator_has_them_off(rig):
    rig.options["citations"] = True
    async with rig.running():
        turned_on = await rig.discord.slash("settings", citations=True, admin=True)
        shared = await track(rig, WEI, until=has_people)
    assert "On for all your authors" in turned_on.text
    assert "no citation is told" in shared.text
    rig.options["citations"] = False
    async with rig.running():
        refusal = await rig.discord.slash("settings", citations=True, admin=True)
        shown = await rig.discord.slash("settings", admin=True)
        turned_off = await rig.discord.slash("settings", citations=False, admin=True)
    assert "BYLINE\\_CITATIONS" in refusal.text
    assert "On, but none is posted" in shown.text
    assert "Off. They need `BYLINE_CITATIONS=true`" in turned_off.text


async def test_a_no_to_citations_is_kept_and_exported_until_it_is_cleared(bot):
    async def exported():
        (file,) = (await bot.discord.slash("watchlist export", admin=True)).files.values()
        return b'"no"' in file

    await track(bot, ANNIKA, citations=False)
    assert "are not told" in (await track(bot, ANNIKA, max_authors=20)).text
    assert "no citations" in (await bot.discord.slash("tracked")).text
    assert await exported()
    assert "are not told" not in (await track(bot, ANNIKA, clear="citations")).text
    assert not await exported()


async def test_the_options_travel_to_another_channel_and_to_a_dm(bot):
    student = bot.discord.users[1]
    await track(bot, ANNIKA, member=student, max_authors=20)
    (file,) = (await bot.discord.slash("watchlist export", admin=True)).files.items()
    dm = bot.discord.dm(student)
    await bot.discord.slash(
        "watchlist import", file=file, channel=bot.discord.channels[1], admin=True
    )
    await bot.discord.slash("watchlist import", file=file, channel=dm)
    assert query(bot, "SELECT member, max_authors FROM subscriptions") == [
        (student, 20),
        (student, 20),
        (None, 20),
    ]
    assert (
        ANNIKA.encode()
        in (await bot.discord.slash("watchlist export", channel=dm)).files["watchlist.csv"]
    )

    await bot.discord.click(await bot.discord.slash("forget", user=student), "Delete")
    assert query(bot, "SELECT member FROM subscriptions") == [(None,), (None,)]
