"""/settings, and the digests that it schedules."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.chat.conftest import ANNIKA, HER_TEAM, annikas_papers, follow, menu, settled, track
from tests.rig import eventually, linked


@pytest.fixture
def papers():
    return annikas_papers()


async def settings(rig, **options):
    return (await rig.discord.slash("settings", **{"admin": True} | options)).text


def moment(month, day, hour, minute=0):
    return datetime(2027, month, day, hour, minute, tzinfo=UTC)


def stamp(*when):
    return f"<t:{moment(*when).timestamp():.0f}:"


async def test_settings_are_shown_changed_one_by_one_and_kept_per_channel(bot):
    assert "Instant" in await settings(bot)
    await settings(bot, delivery="weekly", weekday="friday", at="17:30", timezone="new york")
    assert stamp(3, 12, 22, 30) in await settings(bot)
    shown = await settings(bot, weekday="monday", at="00:00", updates=True)
    for fact in ("weekly", "Monday", "America/New", "On", stamp(3, 15, 4)):
        assert fact in shown
    assert "Give the time as" in await settings(bot, delivery="instant", at="25:00")
    assert "not a time zone" in await settings(bot, delivery="instant", timezone="Mars/Olympus")
    assert await settings(bot) == shown
    assert "Instant" in await settings(bot, channel_=bot.discord.channels[1])


async def test_a_digest_comes_at_its_time_grouped_by_author(bot, clock):
    role = bot.discord.roles[bot.channel.guild]
    await track(bot, ANNIKA, ping=role)
    await track(bot, HER_TEAM[0])
    await settings(bot, delivery="daily", at="13:05", timezone="Europe/Stockholm")
    hers, his, hers_too = bot.announce(ANNIKA), bot.announce(HER_TEAM[0]), bot.announce(ANNIKA)
    await settled(bot)
    assert bot.posts() == []
    assert "waiting for the next digest" in (await bot.discord.slash("why", paper=his)).text
    clock.move_to(moment(3, 10, 12, 5))
    await settled(bot)
    (digest,) = bot.posts()
    assert (linked(digest), digest.pings) == ([hers, hers_too, his], {f"<@&{role}>"})
    bot.announce(ANNIKA)
    await settled(bot)
    assert bot.posts() == [digest]
    noted = await bot.discord.select(digest, menu(digest, "no")[2]["value"], menu="no", admin=True)
    assert f"{his} is by another" in noted.text


async def test_a_missed_digest_is_sent_late_once_and_an_empty_one_never(rig, clock):
    dm = rig.discord.dm(rig.discord.users[0])
    async with rig.running():
        await follow(rig, ANNIKA)
        await settings(rig, delivery="daily", channel=dm, admin=False)
        first = rig.announce(ANNIKA)
        await settled(rig)
    before = len(rig.discord.messages(dm))
    clock.shift(timedelta(days=3))
    while_down = rig.announce(ANNIKA)
    for _ in range(2):
        async with rig.running():
            await settled(rig)
        assert [linked(message) for message in rig.discord.messages(dm)[before:]] == [
            [first, while_down]
        ]
        clock.shift(timedelta(days=1))


async def test_a_time_that_the_clocks_skip_still_gets_its_digest(rig, clock):
    async with rig.running():
        await track(rig, ANNIKA)
        await settings(
            rig, delivery="weekly", weekday="sunday", at="02:30", timezone="America/New_York"
        )
        new = rig.announce(ANNIKA)
    clock.move_to(moment(3, 14, 7, 25))
    async with rig.running():
        await settled(rig)
        assert rig.posted() == []
        clock.move_to(moment(3, 14, 7, 30))
        await settled(rig)
        assert rig.posted() == [new]
        assert stamp(3, 21, 6, 30) in await settings(rig)


async def test_changing_the_mode_loses_nothing(bot):
    await track(bot, ANNIKA)
    await track(bot, HER_TEAM[0])
    await settings(bot, delivery="daily")
    kept, _ = bot.announce(ANNIKA), bot.announce(HER_TEAM[0])
    await settled(bot)
    await settings(bot, delivery="weekly")
    await bot.discord.slash("untrack", author=HER_TEAM[0], admin=True)
    await settings(bot, delivery="instant")
    await settled(bot)
    assert bot.posted() == [kept]


async def test_only_an_announcement_channel_publishes_and_only_from_then_on(bot):
    assert "Only an announcement channel" in await settings(bot, publish=True)
    news = bot.discord.add_channel("news")
    await track(bot, ANNIKA, channel=news)
    bot.announce(ANNIKA)
    await settled(bot)
    assert "also reach the servers" in await settings(bot, publish=True, channel_=news)
    bot.announce(ANNIKA)
    await eventually(lambda: [post.published for post in bot.posts(news)] == [False, True])
