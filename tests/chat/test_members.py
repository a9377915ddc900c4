"""Congratulating the member who is an author."""

import pytest

from tests.chat.conftest import (
    ANNIKA,
    LINGUIST_IDS,
    LINGUISTS,
    PARSING,
    WEI,
    post_of,
    query,
    settled,
    track,
    two_wei_wangs,
)
from tests.rig import eventually


@pytest.fixture
def papers():
    return two_wei_wangs()


async def posted(rig, *authors, **fields):
    paper = rig.announce(*authors, **fields)
    await settled(rig)
    return post_of(rig, paper)


async def test_only_a_sure_paper_of_one_chosen_person_congratulates(bot):
    member = bot.discord.users[1]
    await track(bot, WEI, member=member)
    assert not (await posted(bot, WEI, *LINGUISTS, **PARSING)).body
    await track(bot, WEI, paper=LINGUIST_IDS[0], member=member)
    assert not (await posted(bot, WEI, "Zbigniew Okonkwo", **PARSING)).body
    post = await posted(bot, WEI, *LINGUISTS, **PARSING)
    assert (post.body, post.pings) == (f"<@{member}>, congratulations! 🎉", {f"<@{member}>"})

    await bot.discord.click(post, "Not them", admin=True)
    assert post.body.startswith(f"<@{member}>\n")
    await bot.discord.click(post, "Undo", admin=True)
    assert post.body == f"<@{member}>, congratulations! 🎉"
    assert not post.notifies(f"<@{member}>")


async def test_a_publication_congratulates_and_a_new_version_does_not(bot):
    member = bot.discord.users[1]
    await track(bot, WEI, paper=LINGUIST_IDS[0], member=member)
    await bot.discord.slash("settings", updates=True, admin=True)
    bot.arxiv.revise(LINGUIST_IDS[0])
    bot.arxiv.touch(LINGUIST_IDS[1], journal_ref="J. Parsing 3 (2027) 1")
    await eventually(lambda: len(bot.posts()) == 2)
    assert [post_of(bot, paper).pings for paper in LINGUIST_IDS[:2]] == [set(), {f"<@{member}>"}]


async def test_a_frozen_post_holds_no_members_id_and_obeys_forget(bot):
    member = bot.discord.users[1]
    await track(bot, ANNIKA, member=member)
    bot.discord.fail_next(503, 10_000)
    bot.announce(ANNIKA)
    await eventually(lambda: query(bot, "SELECT 1 FROM messages WHERE attempted_at"))
    assert str(member) not in str(query(bot, "SELECT * FROM messages"))
    question = await bot.discord.slash("forget", user=member)
    await bot.discord.click(question, lambda button: "Delete" in button["label"], user=member)
    bot.discord.clear_faults()
    await eventually(bot.posts)
    assert not bot.posts()[0].body
