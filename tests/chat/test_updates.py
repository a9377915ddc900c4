"""New versions, journal references and withdrawals."""

import pytest

from tests.chat.conftest import ANNIKA, annikas_papers, settled, track
from tests.rig import linked

REVISED, PUBLISHED, WITHDRAWN = "2401.00007", "2402.00007", "2403.00007"


@pytest.fixture
def papers():
    return annikas_papers()


def change_all(arxiv):
    arxiv.revise(REVISED)
    arxiv.touch(PUBLISHED, journal_ref="J. Small Results 4 (2027) 17")
    arxiv.withdraw(WITHDRAWN)


async def test_each_update_is_labelled_and_posted_once_where_it_is_wanted(rig):
    quiet = rig.discord.channels[1]
    async with rig.running():
        await track(rig, ANNIKA)
        await track(rig, ANNIKA, channel=quiet)
        await rig.discord.slash("settings", updates=True, admin=True)
        await settled(rig)
        change_all(rig.arxiv)
        await settled(rig)
    for paper_id in (REVISED, PUBLISHED, WITHDRAWN):
        rig.arxiv.touch(paper_id, comment="Typos mended")
        rig.arxiv.cross_list(paper_id, "stat.ML")
    async with rig.running():
        await settled(rig)
        why = await rig.discord.slash("why", paper=WITHDRAWN)
    assert sorted(rig.posted()) == [REVISED, PUBLISHED, WITHDRAWN]
    texts = {linked(post)[0]: post.text for post in rig.posts()}
    assert "New version (v2)" in texts[REVISED]
    assert "J. Small Results 4" in texts[PUBLISHED]
    assert "Withdrawn" in texts[WITHDRAWN]
    assert "withdrawal was posted" in why.text
    assert rig.posts(quiet) == []


async def test_each_further_version_and_a_doi_are_news(bot):
    await track(bot, ANNIKA)
    await bot.discord.slash("settings", updates=True, admin=True)
    for title in ("Second thoughts", "Third thoughts"):
        bot.arxiv.revise(REVISED, title=title)
        await settled(bot)
    bot.arxiv.touch(REVISED, doi="10.1234/jsr.4.17")
    await settled(bot)
    second, third, published = bot.posts()
    assert ("(v2)" in second.text, "(v3)" in third.text, "10.1234/jsr.4.17" in published.text) == (
        True,
        True,
        True,
    )


async def test_turning_updates_on_replays_none(bot):
    await track(bot, ANNIKA)
    change_all(bot.arxiv)
    await settled(bot)
    await bot.discord.slash("settings", updates=True, admin=True)
    await settled(bot)
    assert bot.posts() == []


async def test_an_acceptance_congratulates_the_member(bot):
    member = bot.discord.users[1]
    await track(bot, ANNIKA, member=member)
    await bot.discord.slash("settings", updates=True, admin=True)
    await settled(bot)
    bot.arxiv.touch(PUBLISHED, comment="Accepted at ACL 2027")
    await settled(bot)
    (post,) = bot.posts()
    assert f"<@{member}>, congratulations" in post.text
    assert "ACL 2027" in post.text
    assert "acceptance was posted" in (await bot.discord.slash("why", paper=PUBLISHED)).text
