"""/papers: paging, filters, and saying how far a list can be trusted."""

from datetime import timedelta

import pytest

from tests.chat.conftest import ANNIKA, HER_TEAM, labels, listing, menu, settled
from tests.rig import linked, old

PARSERS = [f"24{month:02}.00007" for month in range(12, 0, -1)]
CROSS_LISTED, ALGEBRA = "2306.00007", "2205.00007"


@pytest.fixture
def papers():
    return [
        *(
            old(i, ANNIKA, *HER_TEAM, title=f"Parsers, part {i[2:4]}", categories=["cs.CL"])
            for i in PARSERS
        ),
        old(
            CROSS_LISTED,
            *HER_TEAM,
            ANNIKA,
            categories=["stat.ML", "cs.LG"],
            abstract="Kernels beat a parser.",
        ),
        old(ALGEBRA, ANNIKA, *HER_TEAM, categories=["math.AG"]),
        old("2501.00900", "Annika Berg", "Sven Lindqvist"),
        old("2501.00901", "José Núñez", title=r"On $\alpha$ *stars* @everyone"),
    ]


async def test_a_list_pages_through_every_paper_newest_first(bot):
    first = await listing(bot, "lindqvist, annika")
    second = await bot.discord.click(first, "Next")
    third = await bot.discord.click(second, "Next")
    assert linked(first) + linked(second) + linked(third) == [*PARSERS, CROSS_LISTED, ALGEBRA]
    assert [button["label"] for button in third.buttons if button.get("disabled")] == ["Next"]
    assert linked(await bot.discord.click(third, "Previous")) == PARSERS[5:10]
    assert "14 papers" in first.text
    assert "least" not in first.text
    for fact in (
        "Parsers, part 12",
        "2024",
        "cs.CL",
        "Computation and Language",
        "Oskar Brandt",
        "a small result",
    ):
        assert fact in first.text


async def test_paging_a_public_list_gives_a_private_copy(bot):
    public = await listing(bot, ANNIKA)
    copy = await bot.discord.click(public, "Next", user=bot.discord.users[1])
    assert (public.ephemeral, copy.ephemeral) == (False, True)
    assert (await bot.discord.click(copy, "Next")).id == copy.id
    assert linked(bot.discord.message(public.id)) == PARSERS[:5]


async def test_filters_narrow_the_list(bot):
    async def found(**filters):
        return linked(await listing(bot, ANNIKA, **filters))

    assert await found(category="MATH") == [ALGEBRA]
    assert await found(category="cs.lg") == [CROSS_LISTED]
    assert await found(year=2023) == [CROSS_LISTED]
    assert await found(keyword="kernel!") == [CROSS_LISTED]
    assert await found(keyword="parser", category="stat") == [CROSS_LISTED]
    assert "but not “kernel”" in (await listing(bot, ANNIKA, keyword="parser -kernel")).text
    nothing = await listing(bot, ANNIKA, year=1999)
    assert f"No paper by **{ANNIKA}** matches 1999" in nothing.text


async def test_mistakes_are_answered_privately(bot):
    for mistake, answer in [({"category": "cs.XY"}, "cs.XY"), ({"keyword": "?!"}, "no word")]:
        reply = await listing(bot, ANNIKA, **mistake)
        assert reply.ephemeral
        assert answer in reply.text
    assert (await listing(bot, "???")).ephemeral


async def test_buttons_keep_their_filters_after_a_restart(rig):
    async with rig.running():
        first = await listing(rig, ANNIKA, category="cs", keyword="parser")
    rig.arxiv.down = True
    async with rig.running():
        third = await rig.discord.click(await rig.discord.click(first, "Next"), "Next")
    assert linked(third) == [*PARSERS[10:], CROSS_LISTED]
    assert "13 papers" in third.text


async def test_the_menu_opens_one_paper_privately(bot):
    first = await listing(bot, ANNIKA)
    card = await bot.discord.select(first, menu(first, "open")[1]["value"], menu="open")
    assert (linked(card), card.ephemeral, labels(card)) == (
        [PARSERS[1]],
        True,
        ["BibTeX", "Save", "Similar"],
    )


async def test_the_buttons_track_and_follow_the_author(bot):
    shown, member = await listing(bot, ANNIKA), bot.discord.users[1]
    assert "Manage Channels" in (await bot.discord.click(shown, "Track here", user=member)).text
    assert (
        "Now tracking"
        in (await bot.discord.click(shown, "Track here", holding=["manage_channels"])).text
    )
    assert "Now following" in (await bot.discord.click(shown, "Follow by DM", user=member)).text
    new = bot.announce(ANNIKA)
    await settled(bot)
    assert bot.posted() == bot.posted(bot.discord.dm(member)) == [new]
    assert "Track here" not in labels(await listing(bot, ANNIKA, channel=bot.discord.dm(member)))


async def test_a_name_without_papers_gets_a_suggestion(bot):
    await listing(bot, ANNIKA)
    for filters in ({}, {"year": 2024}):
        reply = await listing(bot, "Anika Lindqvist", **filters)
        assert "arXiv lists no papers" in reply.text
        assert f"Did you mean **{ANNIKA}**" in reply.text


async def test_accents_are_optional_and_a_title_stays_text(bot):
    reply = await listing(bot, "jose nunez")
    assert linked(reply) == ["2501.00901"]
    assert r"On α \*stars\*" in reply.text
    assert "@everyone" not in reply.text


async def test_with_arxiv_down_no_list_is_called_empty_or_whole(rig):
    rig.arxiv.down = True
    async with rig.running():
        unknown, seeded = await listing(rig, ANNIKA), await listing(rig, "Changlong Yu")
    assert "arXiv" in unknown.text
    assert "no papers" not in unknown.text
    assert "At least 18 papers" in seeded.text
    assert "may be incomplete" in seeded.text


async def test_a_stored_list_shows_before_arxiv_answers(bot):
    bot.arxiv.fail_next("hang", path="/api")
    reply = await bot.discord.slash("papers", author="Changlong Yu")
    assert "At least 18 papers" in reply.text
    assert "Asking arXiv" in reply.text


async def test_a_stale_list_gives_its_date_until_it_is_refreshed(rig, clock):
    async with rig.running():
        await listing(rig, ANNIKA)
    clock.shift(timedelta(days=5))
    new = rig.announce(ANNIKA, *HER_TEAM)
    rig.arxiv.down = True
    async with rig.running():
        assert "This list is from 10 Mar 2027" in (await listing(rig, ANNIKA)).text
    rig.arxiv.down = False
    clock.shift(timedelta(hours=1))
    async with rig.running():
        fresh = await listing(rig, ANNIKA)
    assert linked(fresh)[0] == new
    assert "This list is from" not in fresh.text
