"""What one user, channel or server does stays its own."""

import pytest

from tests.chat.conftest import (
    ANNIKA,
    annikas_papers,
    follow,
    listing,
    post_of,
    query,
    settled,
    track,
)
from tests.rig import eventually, linked

STRANGERS = ("Zebulon Farthingale", "Hyacinth Okonkwo")


@pytest.fixture
def papers():
    return annikas_papers()


async def test_a_users_yes_teaches_no_server(bot):
    dm = bot.discord.dm(bot.discord.users[0])
    await follow(bot, ANNIKA)
    first = bot.announce("A. Lindqvist", *STRANGERS)
    await settled(bot)
    await bot.discord.click(post_of(bot, first, dm), "Yes")
    second = bot.announce("A. Lindqvist", *STRANGERS)
    await settled(bot)
    assert bot.posted(dm) == [first, second]
    assert "Possibly" not in post_of(bot, second, dm).text
    assert linked(await listing(bot, ANNIKA)) == ["2403.00007", "2402.00007", "2401.00007"]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("untrack", {"author": ANNIKA}),
        ("settings", {"delivery": "weekly"}),
        ("track", {"author": "Tove Falk"}),
    ],
)
async def test_managing_one_channel_gives_no_say_in_another(bot, command, options):
    other = bot.discord.channels[1]
    await track(bot, ANNIKA, channel=other)
    caller = {"holding": ["manage_channels"], "lacking_elsewhere": ["manage_channels"]}
    assert (
        "Manage Channels"
        in (await bot.discord.slash(command, channel_=other, **options, **caller)).text
    )
    assert query(bot, "SELECT delivery FROM subscriptions, destinations") == [("instant",)]


async def test_tracked_leaves_out_channels_that_the_caller_cannot_see(bot):
    await track(bot, ANNIKA, channel=bot.discord.channels[1])
    assert ANNIKA in (await bot.discord.slash("tracked")).text
    assert ANNIKA not in (await bot.discord.slash("tracked", lacking=["view_channel"])).text


async def test_a_channel_that_follows_nothing_any_more_is_no_problem(rig):
    other = rig.discord.channels[1]
    async with rig.running():
        await track(rig, ANNIKA, channel=other)
        await rig.discord.slash("untrack", author=ANNIKA, channel=other, admin=True)
    rig.discord.forbid(other, "view_channel")
    async with rig.running():
        assert str(other.id) not in (await rig.discord.slash("status")).text


async def test_a_channel_deleted_while_the_bot_was_down_is_cleaned_up_but_not_an_archived_thread(
    rig,
):
    other, thread = rig.discord.channels[1], rig.discord.add_channel("thread", parent=rig.channel)
    async with rig.running():
        for channel in (thread, other):
            await track(rig, ANNIKA, channel=channel)
    rig.discord.delete_channel(other)
    rig.discord.archive(thread)
    async with rig.running():
        await eventually(lambda: query(rig, "SELECT place FROM destinations") == [(thread.id,)])
