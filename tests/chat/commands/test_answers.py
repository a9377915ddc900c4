"""Possibly, Yes and Not them, and what is held back."""

import pytest

from tests.chat.conftest import (
    KAGOME,
    LINGUIST_IDS,
    LINGUISTS,
    PARSING,
    PHYSICISTS,
    WEI,
    follow,
    has_people,
    labels,
    listing,
    pick,
    post_of,
    settled,
    track,
    two_wei_wangs,
)
from tests.rig import linked, open_rig

STRANGERS = ("Zbigniew Okonkwo", "Henrietta Vasquez")


@pytest.fixture
def papers():
    return two_wei_wangs()


async def announced(rig, *coauthors, **fields):
    paper_id = rig.announce(WEI, *coauthors, **fields)
    await settled(rig)
    return paper_id


async def test_a_doubtful_paper_asks_without_a_ping_and_yes_settles_its_team(rig):
    async with rig.running():
        await track(rig, WEI, paper=LINGUIST_IDS[0], ping=rig.discord.roles[rig.channel.guild])
        doubtful = post_of(rig, await announced(rig, *STRANGERS, **PARSING))
    assert "Possibly" in doubtful.text
    assert (labels(doubtful), doubtful.pings) == (["BibTeX", "Yes", "Not them"], set())
    async with rig.running():
        assert "Manage Channels" in (await rig.discord.click(doubtful, "Yes")).text
        assert "Noted" in (await rig.discord.click(doubtful, "Yes", admin=True)).text
        sure = post_of(rig, await announced(rig, *STRANGERS, **PARSING))
    assert "Possibly" not in sure.text
    assert sure.pings
    assert len(rig.posts()) == 2


async def test_not_them_silences_that_team_until_it_is_undone(bot):
    await track(bot, WEI, paper=LINGUIST_IDS[0])
    first = await announced(bot, *STRANGERS, **PARSING)
    noted = await bot.discord.click(post_of(bot, first), "Not them", admin=True)
    await announced(bot, *STRANGERS, **PARSING)
    assert bot.posted() == [first]
    await bot.discord.click(noted, lambda button: "Undo" in button["label"], admin=True)
    third = await announced(bot, *STRANGERS, **PARSING)
    assert bot.posted() == [first, third]


async def test_a_held_back_paper_is_explained_listed_and_posted_by_yes(bot):
    await track(bot, WEI, paper=LINGUIST_IDS[0])
    first, second = await announced(bot, *PHYSICISTS, **KAGOME), await announced(bot, *PHYSICISTS, **KAGOME)
    why = await bot.discord.slash("why", paper=first)
    assert "judged not to be" in why.text
    assert "no co-author in common" in why.text
    held = await bot.discord.click(await bot.discord.slash("tracked"), "Papers held back")
    assert (linked(held), bot.posted()) == ([second, first], [])

    await bot.discord.click(held, lambda button: "Yes" in button["label"], admin=True)
    await settled(bot)
    assert bot.posted() == [second]
    await bot.discord.click(why, lambda button: "Yes" in button["label"], admin=True)
    await settled(bot)
    assert bot.posted() == [second, first]
    assert "Papers held back" not in labels(await bot.discord.slash("tracked"))


async def test_an_answer_holds_for_one_server_or_user_only(tmp_path, clock, papers):
    async with open_rig(tmp_path, papers, guilds=2, channels=2) as rig, rig.running():
        here, sibling, elsewhere, _ = rig.discord.channels
        for channel in (here, sibling, elsewhere):
            await track(rig, WEI, channel=channel)
        await follow(rig, WEI)
        first = await announced(rig, *PHYSICISTS, **KAGOME)
        await rig.discord.click(post_of(rig, first), "Not them", admin=True)
        second = await announced(rig, *PHYSICISTS, **KAGOME)
        assert rig.posted(here) == rig.posted(sibling) == [first]
        assert rig.posted(elsewhere) == rig.posted(rig.discord.dm(rig.discord.users[0])) == [first, second]


async def test_answers_survive_picking_the_person(bot):
    offer = await track(bot, WEI, until=has_people)
    first = await announced(bot, *STRANGERS, **PARSING)
    await bot.discord.click(post_of(bot, first), "Not them", admin=True)
    await pick(bot, offer, "cs.CL")
    await announced(bot, *STRANGERS, **PARSING)
    assert bot.posted() == [first]


async def test_picking_the_person_again_overrules_no_answer(bot):
    await track(bot, WEI, paper=LINGUIST_IDS[3])
    denied, latest = await announced(bot, *LINGUISTS, **PARSING), await announced(bot, *LINGUISTS, **PARSING)
    await bot.discord.click(post_of(bot, denied), "Not them", admin=True)
    person = await pick(bot, await listing(bot, WEI, until=has_people), "cs.CL")
    assert "Still tracking" in (await bot.discord.click(person, "Track here", admin=True)).text
    assert linked(await listing(bot, f"{WEI} (author of {latest})")) == [latest, *LINGUIST_IDS]


async def test_a_person_can_be_untracked_after_their_naming_paper_is_denied(bot):
    await track(bot, WEI)
    first = await announced(bot, *LINGUISTS, **PARSING)
    await track(bot, WEI, paper=first)
    await bot.discord.click(post_of(bot, first), "Not them", admin=True)
    (choice,) = await bot.discord.autocomplete("untrack", author="", admin=True)
    assert "No longer" in (await bot.discord.slash("untrack", author=choice["value"], admin=True)).text
    assert "no longer followed" in (await bot.discord.click(post_of(bot, first), "Not them", admin=True)).text
