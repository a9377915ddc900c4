"""/person, Same person and Undo, as a user meets them."""

import pytest

from tests.chat.conftest import (
    LINGUIST_IDS,
    LINGUISTS,
    PARSING,
    PHYSICIST_IDS,
    PHYSICISTS,
    WEI,
    follow,
    labels,
    menu,
    post_of,
    query,
    settled,
    track,
    two_wei_wangs,
)


@pytest.fixture
def papers():
    return two_wei_wangs()


async def test_a_member_sees_corrects_and_answers_for_their_own_record(bot):
    student = bot.discord.users[1]
    await track(bot, WEI, paper=LINGUIST_IDS[0], member=student)
    shown = await bot.discord.slash("person", author=WEI)
    assert "4 papers" in shown.text
    assert f"<@{student}>" in shown.text
    assert "Undo" not in labels(shown)

    given = {"author": WEI, "remove": LINGUIST_IDS[1], "joined": "2022-09"}
    refusal = (await bot.discord.slash("person", **given)).text
    assert refusal.startswith("You cannot")
    assert "ask a manager to link you" in refusal
    changed = await bot.discord.slash("person", user=student, **given)
    assert "3 papers" in changed.text
    assert "2022-09" in changed.text
    assert "3 papers" in (await track(bot, WEI)).text
    assert "“25o1”" in (await bot.discord.slash("person", author=WEI, add="2401.00001 25o1")).text
    misspelt = await bot.discord.slash("person", user=student, author=WEI, also="Dvid Wangg")
    assert "None of their papers so far is signed **Dvid Wangg**" in misspelt.text
    assert "Undone" in (await bot.discord.click(changed, "Undo", user=student)).text

    paper = bot.announce(WEI, *LINGUISTS, **PARSING)
    await settled(bot)
    await bot.discord.click(post_of(bot, paper), "Not them", user=student)
    assert len(query(bot, "SELECT 1 FROM claims WHERE NOT theirs")) == 1


async def test_a_second_person_of_a_name_can_be_called_the_same(bot):
    await track(bot, WEI, paper=LINGUIST_IDS[0])
    second = await track(bot, WEI, paper=PHYSICIST_IDS[0])
    both = await bot.discord.slash("person", author=WEI)
    assert f"with {PHYSICISTS[-1]}, author of {PHYSICIST_IDS[0]})" in both.text
    paper = bot.announce(WEI, *LINGUISTS, *PHYSICISTS, **PARSING)
    await settled(bot)
    assert {each["label"] for each in menu(post_of(bot, paper), "no")} == {
        f"{WEI} (cs.CL, with {LINGUISTS[-1]})",
        f"{WEI} (cond-mat.supr-con, with {PHYSICISTS[-1]})",
    }
    joined = await bot.discord.click(second, "Same person", admin=True)
    assert "8 papers" in joined.text
    assert "Undo" in labels(joined)


async def test_following_again_and_unfollowing_can_be_undone(bot):
    await follow(bot, WEI, paper=LINGUIST_IDS[0], category="cs.CL", max_authors=9)
    again = await follow(bot, WEI, clear="category", until=lambda reply: "Undo" in labels(reply))
    assert "cs.CL" not in again.text.partition("\n")[0].partition("by DM")[2]
    assert "over 9 authors" in again.text
    gone = await bot.discord.slash("unfollow", author=WEI)
    assert "by DM again" in (await bot.discord.click(gone, "Undo")).text
    assert "cs.CL" in (await bot.discord.click(again, "Undo")).text
