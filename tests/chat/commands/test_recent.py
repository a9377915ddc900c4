"""/recent, and the ranking that it shares with digests."""

import pytest

from tests.chat.conftest import (
    ANNIKA,
    KAGOME,
    LINGUIST_IDS,
    PARSING,
    WEI,
    follow,
    menu,
    settled,
    track,
    two_wei_wangs,
)
from tests.rig import linked

OMAR, MIA = "Omar Sesay", "Mia Kentridge"


@pytest.fixture
def papers():
    return two_wei_wangs()


async def follow_every_tier(rig):
    await track(rig, WEI, paper=LINGUIST_IDS[0])
    await track(rig, MIA, member=rig.discord.users[1])
    for name in (ANNIKA, OMAR):
        await track(rig, name)
    await rig.discord.slash("topic add", query="kagome", admin=True)


def announce_every_tier(rig):
    """The papers, with what matters most first. They are announced the other way round."""
    return [
        rig.announce(WEI, "Zbigniew Okonkwo", **PARSING),
        rig.announce("Ivan Quist", **KAGOME),
        rig.announce(ANNIKA),
        rig.announce(ANNIKA, OMAR),
        rig.announce(MIA),
    ][::-1]


def reasons(message):
    lines = message.payload["embeds"][0]["description"].splitlines()
    return [line.split(" · ", 1)[1] for line in lines if line.startswith("- ")]


WHY = [
    f"by {MIA}",
    f"by {ANNIKA} and {OMAR}",
    f"by {ANNIKA}",
    "Ivan Quist · on “kagome”",
    f"possibly by {WEI} · cs.CL · with Zbigniew Okonkwo",
]


async def test_recent_ranks_says_why_and_opens_a_paper(bot):
    await follow_every_tier(bot)
    ranked = announce_every_tier(bot)
    await settled(bot)
    page = await bot.discord.slash("recent")
    assert (linked(page), reasons(page), page.ephemeral) == (ranked, WHY, False)
    card = await bot.discord.select(page, menu(page, "open")[3]["value"], menu="open")
    assert (linked(card), card.ephemeral) == ([ranked[3]], True)


async def test_a_digest_ranks_alike_and_keeps_its_menus_after_an_answer(rig, clock):
    async with rig.running():
        await follow_every_tier(rig)
        await rig.discord.slash("settings", delivery="daily", admin=True)
        ranked = announce_every_tier(rig)
        await settled(rig)
        assert "No paper was posted" in (await rig.discord.slash("recent")).text
    clock.shift(24 * 3600)
    async with rig.running():
        await settled(rig)
        (digest,) = rig.posts()
        assert (linked(digest), reasons(digest)) == (ranked, WHY)
        assert digest.pings == {f"<@{rig.discord.users[1]}>"}
        offered = menu(digest, "open")
        await rig.discord.select(digest, menu(digest, "yes")[0]["value"], menu="yes", admin=True)
        assert len(offered) == 5
        assert menu(digest, "open") == menu(digest, "save") == offered


async def test_recent_pages_and_looks_back_as_far_as_it_is_asked(rig, clock):
    async with rig.running():
        await track(rig, ANNIKA)
        early = rig.announce(ANNIKA)
        await settled(rig)
    clock.shift(8 * 24 * 3600)
    async with rig.running():
        late = [rig.announce(ANNIKA) for _ in range(10)]
        await settled(rig)
        assert sorted(linked(await rig.discord.slash("recent"))) == late
        assert linked(
            await rig.discord.click(await rig.discord.slash("recent", days=9), "Next")
        ) == [early]


async def test_an_answer_about_another_channel_is_private_and_a_dm_has_its_own(bot):
    other = bot.discord.channels[1]
    await track(bot, ANNIKA, channel_=other)
    await follow(bot, OMAR)
    hers, his = bot.announce(ANNIKA), bot.announce(OMAR)
    await settled(bot)
    page = await bot.discord.slash("recent", channel_=other)
    assert (linked(page), page.ephemeral) == ([hers], True)
    assert linked(await bot.discord.slash("recent")) == []
    assert linked(
        await bot.discord.slash("recent", channel=bot.discord.dm(bot.discord.users[0]))
    ) == [his]
