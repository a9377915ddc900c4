"""Threads, announcement channels and forums, and places that go away."""

from tests.chat.conftest import ANNIKA, query, settled, track
from tests.rig import eventually, linked


async def test_threads_and_announcement_channels_get_posts(bot):
    news, thread, archived = (bot.discord.add_channel(kind) for kind in ("news", "thread", "thread"))
    bot.discord.archive(archived)
    await track(bot, ANNIKA, channel_=news)
    await track(bot, ANNIKA, channel=thread)
    await track(bot, ANNIKA, channel_=archived)
    new = bot.announce(ANNIKA)
    await settled(bot)
    assert bot.posted(news) == bot.posted(thread) == bot.posted(archived) == [new]
    assert {post.channel for post in bot.posts()} == {thread, archived}


async def test_a_thread_needs_its_own_permission_and_no_lock(bot):
    thread = bot.discord.add_channel("thread")
    bot.discord.forbid(bot.channel, "send_messages_in_threads")
    assert "Send Messages in Threads" in (await track(bot, ANNIKA, channel_=thread)).text
    bot.discord.allow(bot.channel)
    bot.discord.forbid(thread)
    for where in ({"channel_": thread}, {"channel": thread}):
        assert "is locked" in (await track(bot, ANNIKA, **where)).text
    bot.discord.allow(thread)
    bot.discord.forbid(bot.channel, "send_messages")
    assert "Now tracking" in (await track(bot, ANNIKA, channel_=thread)).text
    new = bot.announce(ANNIKA)
    await settled(bot)
    assert bot.posted(thread) == [new]


async def test_a_forum_gets_one_post_for_each_paper_though_a_reply_is_lost(bot):
    forum = bot.discord.add_channel("forum")
    await track(bot, ANNIKA, channel_=forum)
    bot.discord.fail_next("lost")
    bot.discord.fail_next(502, stored=True)
    new = [bot.announce(ANNIKA, title=title) for title in ("Limbs", r"$\alpha$ cells", "Long " * 40)]
    await settled(bot)
    threads = bot.discord.threads(forum)
    assert [linked(message) for thread in threads for message in bot.posts(thread)] == [[i] for i in new]
    assert [thread.name for thread in threads[:2]] == ["Limbs", "α cells"]
    assert "was posted here" in (await bot.discord.slash("why", paper=new[0], channel=threads[0])).text
    assert "Noted" in (await bot.discord.click(bot.posts(threads[0])[0], "Not them", admin=True)).text


async def test_a_deleted_place_or_a_lost_server_takes_its_subscriptions_along(bot):
    thread, other = bot.discord.add_channel("thread"), bot.discord.channels[1]
    for channel in (bot.channel, thread, other):
        await track(bot, ANNIKA, channel=channel)
    bot.discord.delete_channel(thread)
    bot.discord.delete_channel(other)
    await eventually(lambda: query(bot, "SELECT place FROM destinations") == [(bot.channel.id,)])
    bot.discord.remove_guild(bot.channel.guild)
    await eventually(lambda: not query(bot, "SELECT id FROM destinations UNION ALL SELECT id FROM people"))
