"""Threads, announcement channels and forums, and places that go away."""

from tests.chat.conftest import ANNIKA, query, settled, track
from tests.rig import eventually, linked


async def test_threads_and_announcement_channels_get_posts(bot):
    news, thread, archived = (
        bot.discord.add_channel(kind) for kind in ("news", "thread", "thread")
    )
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
    new = [
        bot.announce(ANNIKA, title=title) for title in ("Limbs", r"$\alpha$ cells", "Long " * 40)
    ]
    await settled(bot)
    threads = bot.discord.threads(forum)
    assert [linked(message) for thread in threads for message in bot.posts(thread)] == [
        [i] for i in new
    ]
    assert [thread.name for thread in threads[:2]] == ["Limbs", "α cells"]
    assert (
        "was posted here" in (await bot.discord.slash("why", paper=new[0], channel=threads[0])).text
    )
    assert (
        "Not by" in (await bot.discord.click(bot.posts(threads[0])[0], "Not them", admin=True)).text
    )


async def status(rig, **how):
    return (await rig.discord.slash("status", **how)).text


async def test_a_forum_that_requires_a_tag_gets_the_one_that_fits(bot):
    forum = bot.discord.add_channel("forum")
    bot.discord.require_tag(forum, "Question", "Papers", "math.AG")
    assert "Posts get “Papers”" in (await track(bot, ANNIKA, channel_=forum)).text
    bot.announce(ANNIKA)
    bot.announce(ANNIKA, categories=["math.AG"])
    await settled(bot)
    assert [[tag["name"] for tag in thread.tags] for thread in bot.discord.threads(forum)] == [
        ["Papers"],
        ["math.AG"],
    ]


async def test_a_forum_with_only_moderators_tags_is_explained_and_caught_up(bot):
    forum = bot.discord.add_channel("forum")
    await track(bot, ANNIKA, channel_=forum)
    bot.discord.require_tag(forum, "Pinned", moderated=True)
    assert "Add a tag" in (await track(bot, "Ada Aalto", channel_=forum)).text
    assert "Add a tag" in await status(bot)
    new = bot.announce(ANNIKA)
    await settled(bot)
    bot.discord.require_tag(forum, "Reading")
    await eventually(lambda: bot.posted(forum) == [new])


async def test_a_private_thread_needs_the_bot_as_a_member(bot):
    thread = bot.discord.add_channel("private thread")
    for where in ({"channel_": thread}, {"channel": thread}):
        assert "Mention Byline there" in (await track(bot, ANNIKA, **where)).text
    bot.discord.join(thread)
    assert "Now tracking" in (await track(bot, ANNIKA, channel=thread)).text
    thread.members.clear()
    new = bot.announce(ANNIKA)
    await settled(bot)
    assert "mention Byline" in await status(bot, admin=True)
    bot.discord.join(thread)
    await eventually(lambda: bot.posted(thread) == [new])


async def test_an_obfuscated_channel_is_explained_without_its_stand_in_name(bot):
    await track(bot, ANNIKA)
    bot.discord.obfuscate(bot.channel)
    assert "cannot post here: it lacks the View Channel" in (await track(bot, "Ada Aalto")).text
    assert "lacks the View Channel permission there. Grant it" in await status(bot, admin=True)
    new = bot.announce(ANNIKA)
    await settled(bot)
    bot.discord.allow(bot.channel)
    await eventually(lambda: bot.posted() == [new])


async def test_a_deleted_role_is_left_out_of_posts_and_named_in_the_status(bot):
    role = bot.discord.roles[bot.channel.guild]
    await track(bot, ANNIKA, ping=role)
    assert "was deleted" not in await status(bot)
    bot.discord.delete_role(role)
    assert "the role that it pings was deleted" in await status(bot)
    bot.announce(ANNIKA)
    await settled(bot)
    assert [post.body for post in bot.posts()] == [""]


async def test_the_status_keeps_a_private_channels_troubles_private(bot):
    secret = bot.discord.channels[1]
    await track(bot, ANNIKA, channel=secret)
    bot.discord.overwrite(secret, secret.guild, deny=["view_channel"])
    bot.discord.forbid(secret)
    assert str(secret.id) in await status(bot, admin=True)
    assert str(secret.id) not in await status(bot)


async def test_a_deleted_place_or_a_lost_server_takes_its_subscriptions_along(bot):
    thread, other = bot.discord.add_channel("thread"), bot.discord.channels[1]
    for channel in (bot.channel, thread, other):
        await track(bot, ANNIKA, channel=channel)
    bot.discord.delete_channel(thread)
    bot.discord.delete_channel(other)
    await eventually(lambda: query(bot, "SELECT place FROM destinations") == [(bot.channel.id,)])
    bot.discord.remove_guild(bot.channel.guild)
    await eventually(
        lambda: not query(bot, "SELECT id FROM destinations UNION ALL SELECT id FROM people")
    )
