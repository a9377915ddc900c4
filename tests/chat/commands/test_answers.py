"""Possibly, Yes and Not them, and what is held back."""

from copy import deepcopy

import pytest

from tests.chat.conftest import (
    KAGOME,
    LINGUIST_IDS,
    LINGUISTS,
    PARSING,
    PHYSICISTS,
    WEI,
    follow,
    has_people,
    labels,
    listing,
    menu,
    pick,
    post_of,
    settled,
    track,
    two_wei_wangs,
)
from tests.rig import eventually, linked, open_rig

STRANGERS = ("Zbigniew Okonkwo", "Henrietta Vasquez")


@pytest.fixture
def papers():
    return two_wei_wangs()


async def announced(rig, *coauthors, **fields):
    paper_id = rig.announce(WEI, *coauthors, **fields)
    await settled(rig)
    return paper_id


async def test_a_doubtful_paper_asks_without_a_ping_and_yes_settles_its_team(rig):
    async with rig.running():
        await track(rig, WEI, paper=LINGUIST_IDS[0], ping=rig.discord.roles[rig.channel.guild])
        doubtful = post_of(rig, await announced(rig, *STRANGERS, **PARSING))
    assert "Possibly" in doubtful.text
    assert (labels(doubtful), doubtful.pings) == (
        ["Abstract", "Save", "BibTeX", "Similar", "Yes", "Not them"],
        set(),
    )
    async with rig.running():
        assert "Manage Channels" in (await rig.discord.click(doubtful, "Yes")).text
        assert "New paper by" in (await rig.discord.click(doubtful, "Yes", admin=True)).text
        sure = post_of(rig, await announced(rig, *STRANGERS, **PARSING))
    assert "Possibly" not in sure.text
    assert sure.pings
    assert len(rig.posts()) == 2


async def test_not_them_silences_that_team_until_it_is_undone(bot):
    await track(bot, WEI, paper=LINGUIST_IDS[0])
    first = await announced(bot, *STRANGERS, **PARSING)
    noted = await bot.discord.click(post_of(bot, first), "Not them", admin=True)
    await announced(bot, *STRANGERS, **PARSING)
    assert bot.posted() == [first]
    await bot.discord.click(noted, lambda button: "Undo" in button["label"], admin=True)
    third = await announced(bot, *STRANGERS, **PARSING)
    assert bot.posted() == [first, third]


async def test_a_held_back_paper_is_explained_and_posted_by_yes(bot):
    await track(bot, WEI, paper=LINGUIST_IDS[0])
    paper = await announced(bot, *PHYSICISTS, **KAGOME)
    why = await bot.discord.slash("why", paper=paper)
    assert "judged not to be" in why.text
    assert "no co-author in common" in why.text
    assert bot.posted() == []
    await bot.discord.click(why, lambda button: "Yes" in button["label"], admin=True)
    await settled(bot)
    assert bot.posted() == [paper]


async def test_an_answer_holds_for_one_server_or_user_only(tmp_path, clock, papers):
    async with open_rig(tmp_path, papers, guilds=2, channels=2) as rig, rig.running():
        here, sibling, elsewhere, _ = rig.discord.channels
        for channel in (here, sibling, elsewhere):
            await track(rig, WEI, channel=channel)
        await follow(rig, WEI)
        first = await announced(rig, *PHYSICISTS, **KAGOME)
        await rig.discord.click(post_of(rig, first), "Not them", admin=True)
        second = await announced(rig, *PHYSICISTS, **KAGOME)
        assert rig.posted(here) == rig.posted(sibling) == [first]
        assert (
            rig.posted(elsewhere)
            == rig.posted(rig.discord.dm(rig.discord.users[0]))
            == [first, second]
        )


async def test_answers_survive_picking_the_person(bot):
    offer = await track(bot, WEI, until=has_people)
    first = await announced(bot, *STRANGERS, **PARSING)
    await bot.discord.click(post_of(bot, first), "Not them", admin=True)
    await pick(bot, offer, "cs.CL")
    await announced(bot, *STRANGERS, **PARSING)
    assert bot.posted() == [first]


async def test_picking_the_person_again_overrules_no_answer(bot):
    await track(bot, WEI, paper=LINGUIST_IDS[3])
    denied, latest = (
        await announced(bot, *LINGUISTS, **PARSING),
        await announced(bot, *LINGUISTS, **PARSING),
    )
    await bot.discord.click(post_of(bot, denied), "Not them", admin=True)
    chosen = await listing(bot, WEI)
    everyone = await bot.discord.click(chosen, "Everyone of this name", until=has_people)
    person = await pick(bot, everyone, "cs.CL")
    assert "Still tracking" in (await bot.discord.click(person, "Track here", admin=True)).text
    assert linked(await listing(bot, f"{WEI} (author of {latest})")) == [latest, *LINGUIST_IDS]


async def test_a_person_can_be_untracked_after_their_naming_paper_is_denied(bot):
    await track(bot, WEI)
    first = await announced(bot, *LINGUISTS, **PARSING)
    await track(bot, WEI, paper=first)
    await bot.discord.slash("person", author=WEI, remove=first, add=LINGUIST_IDS[0], admin=True)
    await eventually(lambda: "another" in post_of(bot, first).text)
    (choice,) = await bot.discord.autocomplete("untrack", author="", admin=True)
    assert (
        "No longer" in (await bot.discord.slash("untrack", author=choice["value"], admin=True)).text
    )
    assert (
        "has been removed"
        in (await bot.discord.click(post_of(bot, first), "Undo", admin=True)).text
    )


def looks(message):
    return deepcopy([message.body, message.payload["embeds"], message.payload["components"]])


@pytest.mark.parametrize(
    ("button", "heading", "verdict"),
    [
        ("Yes", "New paper by Wei Wang", "is by this"),
        ("Not them", "Not by Wei Wang", "is by another"),
    ],
)
async def test_an_answer_changes_the_card_for_all_and_undo_restores_it(
    bot, button, heading, verdict
):
    await track(bot, WEI, paper=LINGUIST_IDS[0])
    paper = await announced(bot, *STRANGERS, **PARSING)
    post = post_of(bot, paper)
    before = looks(post)
    await bot.discord.click(post, button, admin=True)
    assert post.payload["embeds"][0]["author"]["name"] == heading
    assert verdict in post.body
    assert (linked(post), labels(post)) == (
        [paper],
        ["Abstract", "Save", "BibTeX", "Similar", "Undo"],
    )
    await bot.discord.click(post, "Undo", admin=True)
    assert looks(post) == before
    await settled(bot)
    assert bot.posted() == [paper]


async def test_an_edit_keeps_the_mention_and_the_mark_of_an_update_and_pings_nobody(bot):
    role = bot.discord.roles[bot.channel.guild]
    await track(bot, WEI, ping=role)
    await bot.discord.slash("settings", updates=True, admin=True)
    bot.arxiv.revise(LINGUIST_IDS[0])
    await eventually(bot.posts)
    (post,) = bot.posts()
    await bot.discord.click(post, "Not them", admin=True)
    assert post.payload["embeds"][0]["url"].endswith(f"{LINGUIST_IDS[0]}#version-2")
    assert post.body.startswith(f"<@&{role}>\n")
    assert not post.notifies(f"<@&{role}>")


@pytest.mark.parametrize("kind", ["text", "forum"])
async def test_one_polls_doubts_are_one_message_that_shows_its_answers(bot, kind):
    channel = bot.discord.add_channel(kind)
    await track(bot, WEI, paper=LINGUIST_IDS[0], channel_=channel)
    teams = [STRANGERS, ("Ottoline Przybylski",), ("Evander Castellanos",)]
    doubtful = [bot.announce(WEI, *team, **PARSING) for team in teams]
    sure = await announced(bot, *LINGUISTS, **PARSING)
    card, doubts = bot.posts(channel)
    assert (linked(card), linked(doubts)) == ([sure], doubtful)
    assert "with Zbigniew Okonkwo, Henrietta Vasquez" in doubts.text
    before = looks(doubts)

    first, second, _ = (option["value"] for option in menu(doubts, "yes"))
    await bot.discord.select(doubts, first, menu="yes", admin=True)
    await bot.discord.select(doubts, second, menu="no", admin=True)
    lines = doubts.payload["embeds"][0]["description"].splitlines()
    assert [line[:3] for line in lines] == ["- ✅", "- ❌", "- ["]
    assert linked(doubts) == doubtful
    assert [len(menu(doubts, action)) for action in ("yes", "no", "unanswer")] == [1, 1, 2]

    for value in (second, first):
        await bot.discord.select(doubts, value, menu="unanswer", admin=True)
    assert looks(doubts)[:2] == before[:2]
    assert {option["value"] for option in menu(doubts, "yes")} >= {first, second}


async def test_a_private_answer_can_be_undone_too(bot):
    await track(bot, WEI, paper=LINGUIST_IDS[0])
    await bot.discord.slash("settings", delivery="weekly", admin=True)
    paper = await announced(bot, *PHYSICISTS, **KAGOME)
    why = await bot.discord.slash("why", paper=paper)
    noted = await bot.discord.click(why, lambda button: "Yes" in button["label"], admin=True)
    assert "Noted" in noted.text
    assert "Undone" in (await bot.discord.click(noted, "Undo", admin=True)).text
    assert "judged not to be" in (await bot.discord.slash("why", paper=paper)).text


async def test_doubts_can_be_left_to_review_until_a_yes(bot):
    await track(bot, WEI, paper=LINGUIST_IDS[0])
    await track(bot, STRANGERS[0])
    assert (
        "They wait in" in (await bot.discord.slash("settings", doubtful="review", admin=True)).text
    )
    doubtful = await announced(bot, "Ottoline Przybylski", **PARSING)
    shared = await announced(bot, *STRANGERS, **PARSING)
    assert bot.posted() == [shared]
    assert "ossibly" not in post_of(bot, shared).text
    why = await bot.discord.slash("why", paper=doubtful)
    await bot.discord.click(why, lambda button: "Yes" in button["label"], admin=True)
    await settled(bot)
    assert bot.posted() == [shared, doubtful]


async def test_doubts_that_wait_for_a_digest_leave_it_when_they_are_left_to_review(bot):
    await track(bot, WEI, paper=LINGUIST_IDS[0])
    await bot.discord.slash("settings", delivery="weekly", admin=True)
    await announced(bot, *STRANGERS, **PARSING)
    sure = await announced(bot, *LINGUISTS, **PARSING)
    await bot.discord.slash("settings", delivery="instant", doubtful="review", admin=True)
    await settled(bot)
    assert bot.posted() == [sure]


async def test_a_post_for_a_shared_name_alone_says_so_and_offers_the_choice(bot):
    await track(bot, WEI)
    await track(bot, STRANGERS[0])
    alone = post_of(bot, await announced(bot, *PHYSICISTS, **KAGOME))
    beside = post_of(bot, await announced(bot, *STRANGERS, **PARSING))
    assert "Several people publish as Wei Wang" in alone.text
    assert "Several people" not in beside.text
    assert labels(alone)[3:] == ["Similar", "Not them", "Which Wei Wang?"]
    offer = await bot.discord.click(alone, "Which Wei Wang?", admin=True)
    assert offer.ephemeral
    assert offer.selects


async def test_an_answer_is_confirmed_in_private_if_the_post_cannot_be_changed(bot):
    await track(bot, WEI, paper=LINGUIST_IDS[0])
    post = post_of(bot, await announced(bot, *STRANGERS, **PARSING))
    bot.discord.fail_next(400, route="PATCH /webhooks")
    noted = await bot.discord.click(post, "Not them", admin=True)
    assert noted.ephemeral
    assert "Noted" in noted.text
