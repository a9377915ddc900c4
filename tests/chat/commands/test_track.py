"""/track, /untrack, /tracked and /help."""

import pytest

from tests.chat.conftest import (
    ANNIKA,
    HER_TEAM,
    annikas_papers,
    labels,
    listing,
    post_of,
    settled,
    track,
)
from tests.rig import eventually
from tests.standins.discord.errors import NotPossible

FAMILIES = (
    "Aalto",
    "Bianchi",
    "Costa",
    "Dvorak",
    "Eklund",
    "Fischer",
    "Garcia",
    "Horvat",
    "Ivanov",
    "Jansen",
)


@pytest.fixture
def papers():
    return annikas_papers()


async def tracked(rig, **how):
    return (await rig.discord.slash("tracked", **how)).text


async def test_tracking_confirms_the_person_and_replays_nothing(bot):
    bot.announce(ANNIKA, title="Announced just before")
    await settled(bot)
    reply = await track(bot, ANNIKA)
    for fact in (
        f"Now tracking **{ANNIKA}** in <#{bot.channel.id}>",
        "4 papers",
        "Announced just before",
    ):
        assert fact in reply.text
    await settled(bot)
    assert bot.posted() == []


async def test_one_post_names_every_followed_author(bot):
    await track(bot, ANNIKA)
    await track(bot, HER_TEAM[0])
    crowd = [f"Member Number{a}{b}" for a in "abcdefghij" for b in "klmnopqrst"]
    new = bot.announce(
        HER_TEAM[0], *crowd, ANNIKA, title="A large effort", categories=["hep-ex", "cs.LG"]
    )
    await settled(bot)
    text = post_of(bot, new).text
    for fact in (
        f"**{ANNIKA}**",
        f"**{HER_TEAM[0]}**",
        "A large effort",
        "small result",
        "hep-ex",
        f"pdf/{new}",
    ):
        assert fact in text


async def test_an_unknown_name_is_tracked_with_a_warning(bot):
    await listing(bot, ANNIKA)
    reply = await track(bot, "Anika Lindqvist")
    assert "arXiv lists no papers" in reply.text
    assert f"Did you mean **{ANNIKA}**" in reply.text
    new = bot.announce("Anika Lindqvist")
    await settled(bot)
    assert bot.posted() == [new]


async def test_tracking_works_while_arxiv_is_down(bot):
    bot.arxiv.down = True
    reply = await track(bot, ANNIKA)
    assert "not checked yet" in reply.text
    assert "no papers" not in reply.text
    new = bot.announce(ANNIKA)
    bot.arxiv.down = False
    await eventually(bot.posts)
    assert bot.posted() == [new]


async def test_a_channel_where_either_cannot_post_is_refused(bot):
    other = bot.discord.channels[1]
    for denied, named in [
        ("send_messages", "Send Messages"),
        ("embed_links", "Embed Links"),
        ("view_channel", "View"),
    ]:
        bot.discord.allow(other)
        bot.discord.forbid(other, denied)
        for where in ({"channel_": other}, {"channel": other}):
            assert f"it lacks the {named}" in (await track(bot, ANNIKA, **where)).text
    bot.discord.allow(other)
    muted = await track(
        bot, ANNIKA, channel_=other, admin=False, granted=True, lacking=["send_messages"]
    )
    assert "you lack the Send Messages permission" in muted.text
    assert "Nothing yet" in await tracked(bot)


async def test_changing_a_channel_needs_manage_channels_unless_opened_to_all(bot):
    for name in ("track", "untrack", "watchlist", "topic", "settings"):
        assert int(bot.discord.commands[name]["default_member_permissions"]) == 1 << 4
    with pytest.raises(NotPossible, match="context"):
        await track(bot, ANNIKA, channel=bot.discord.dm(bot.discord.users[0]))
    assert "Now tracking" in (await track(bot, ANNIKA, admin=False, granted=True)).text


async def test_a_role_is_pinged_once_for_a_post(bot):
    role = bot.discord.roles[bot.channel.guild]
    await track(bot, ANNIKA, ping=role)
    await track(bot, HER_TEAM[0], ping=role)
    new = bot.announce(ANNIKA, *HER_TEAM, title="@everyone <@400000000000000002>")
    await settled(bot)
    post = post_of(bot, new)
    assert (post.body, post.pings) == (f"<@&{role}>", {f"<@&{role}>"})


async def test_only_a_role_that_the_caller_may_mention_is_pinged(bot):
    role = bot.discord.roles[bot.channel.guild]
    bot.discord.set_mentionable(role, False)
    member = {"admin": False, "granted": True, "lacking": ["mention_everyone"]}
    for where in ({}, {"channel_": bot.discord.channels[1]}):
        assert "may not mention" in (await track(bot, ANNIKA, ping=role, **member, **where)).text
    assert "does not ping everyone" in (await track(bot, ANNIKA, ping=bot.channel.guild)).text
    assert "Nothing yet" in await tracked(bot)


async def test_what_will_not_work_is_warned_of(bot):
    role = bot.discord.roles[bot.channel.guild]
    bot.discord.set_mentionable(role, False)
    bot.discord.forbid(bot.channel, "mention_everyone", "read_message_history")
    reply = await track(bot, ANNIKA, ping=role)
    for fact in ("Now tracking", "cannot ping", "Read Message History"):
        assert fact in reply.text


async def test_tracking_again_can_clear_the_category_and_the_ping(bot):
    await track(bot, ANNIKA, category="Math", ping=bot.discord.roles[bot.channel.guild])
    bot.announce(ANNIKA, categories=["cs.LG"])
    cross_listed = bot.announce(ANNIKA, categories=["cs.LG", "math.OC"])
    await settled(bot)
    assert "Still tracking" in (await track(bot, "LINDQVIST, Annika", clear="category")).text
    await track(bot, ANNIKA, clear="ping")
    unfiltered = bot.announce(ANNIKA, categories=["cs.LG"])
    await settled(bot)
    assert bot.posted() == [cross_listed, unfiltered]
    assert [bool(post.pings) for post in bot.posts()] == [True, False]
    assert (await tracked(bot)).count(ANNIKA) == 1


async def test_untracking_stops_one_channel_only(bot):
    other = bot.discord.channels[1]
    await track(bot, ANNIKA)
    await track(bot, ANNIKA, channel_=other)
    typo = await bot.discord.slash("untrack", author="Anika Lindqvist", admin=True)
    assert f"Did you mean {ANNIKA}?" in typo.text
    assert (
        "No longer"
        in (await bot.discord.slash("untrack", author="annika lindqvist", admin=True)).text
    )
    new = bot.announce(ANNIKA)
    await settled(bot)
    assert (bot.posted(), bot.posted(other)) == ([], [new])
    await bot.discord.slash("untrack", author=ANNIKA, channel_=other, admin=True)
    assert "Nothing yet" in await tracked(bot)


async def test_tracked_pages_through_the_server_by_channel(bot):
    names = [f"{given} {family}" for given in ("Ada", "Bruno", "Carla") for family in FAMILIES]
    await bot.discord.slash(
        "watchlist import", file=("lab.txt", "\n".join(names).encode()), admin=True
    )
    await track(bot, ANNIKA, channel_=bot.discord.channels[1], category="cs.cl")
    first = await bot.discord.slash("tracked")
    second = await bot.discord.click(first, "Next")
    assert [name for name in names if (first.text + second.text).count(name) != 1] == []
    assert "31 authors" in first.text
    assert second.text.index(f"<#{bot.discord.channels[1].id}>") < second.text.index(
        f"{ANNIKA} · cs.CL"
    )
    assert "Papers held back" not in labels(first)
