"""/review, and the same choices in an import's report and in the reply to /track."""

import pytest

from tests.chat.conftest import (
    KAGOME,
    LINGUIST_IDS,
    LINGUISTS,
    PARSING,
    PHYSICISTS,
    WEI,
    follow,
    labels,
    menu,
    post_of,
    settled,
    track,
    two_wei_wangs,
)
from tests.rig import linked, old

JING = "Jing Zhang"
GEOMETERS = ("Ottoline Przybylski", "Evander Castellanos")
ASTRONOMERS = ("Bartholomew Ferreira", "Solveig Nakashima")
STRANGERS = ("Zbigniew Okonkwo", "Henrietta Vasquez")
GEOMETRY = {"title": "Moduli of stable sheaves on surfaces", "categories": ["math.AG"]}
STARS = {"title": "Metallicity of dwarf galaxies", "categories": ["astro-ph.GA"]}


@pytest.fixture
def papers():
    geometers = [old(f"230{month}.00303", JING, *GEOMETERS, **GEOMETRY) for month in (1, 2, 3)]
    astronomers = [old(f"230{month}.00404", JING, *ASTRONOMERS, **STARS) for month in (1, 2)]
    return two_wei_wangs() + geometers + astronomers


async def imported(rig, *names, **how):
    file = ("group.txt", "\n".join(names).encode())
    return await rig.discord.slash(
        "watchlist import", file=file, admin=True, until=lambda m: "are loaded" in m.text, **how
    )


async def review(rig, **how):
    return await rig.discord.slash("review", admin=True, **how)


async def press(rig, message, label, **how):
    return await rig.discord.click(
        message, lambda button: button["label"].startswith(label), **{"admin": True} | how
    )


async def select(rig, message, action, *labels_):
    (found,) = [
        select for select in message.selects if select["custom_id"].startswith(f"{action}:")
    ]
    values = [option["value"] for option in found["options"] if option["label"].startswith(labels_)]
    return await rig.discord.select(message, *values, menu=found["custom_id"], admin=True)


async def teams_posted(rig):
    """Which of the four teams get a new paper of theirs posted."""
    teams = {
        rig.announce(WEI, LINGUISTS[1], LINGUISTS[2], **PARSING): "linguists",
        rig.announce(WEI, PHYSICISTS[1], PHYSICISTS[2], **KAGOME): "physicists",
        rig.announce(JING, GEOMETERS[1], **GEOMETRY): "geometers",
        rig.announce(JING, ASTRONOMERS[1], **STARS): "astronomers",
    }
    await settled(rig)
    return {teams[paper] for paper in rig.posted() if paper in teams}


async def test_one_press_on_an_import_settles_every_name_that_has_a_colleague(rig):
    async with rig.running():
        report = await imported(rig, PHYSICISTS[0], WEI, JING, ASTRONOMERS[0], "Gudrun Eisenbauer")
        assert f"**{WEI}** writes with {PHYSICISTS[0]} (cond-mat.supr-con, 3 papers)" in report.text
        assert (
            report.text.index("shared names")
            < report.text.index("Did you mean Gudrun")
            < report.text.index("Added")
        )
        assert len(await teams_posted(rig)) == 4
    async with rig.running():
        accepted = await press(rig, report, "Accept all 2")
        assert accepted.id != report.id
        assert await teams_posted(rig) == {"physicists", "astronomers"}
        assert "Nothing needs" not in (await review(rig)).text  # the two that were held back


async def test_accepting_can_be_undone_and_earlier_answers_return(bot):
    await imported(bot, PHYSICISTS[0], WEI)
    denied = bot.announce(WEI, *STRANGERS, **PARSING)
    await settled(bot)
    await press(bot, post_of(bot, denied), "Not them")
    undone = await press(bot, await press(bot, await review(bot), "Accept"), "Undo")
    assert "Accept" in labels(undone)
    again = bot.announce(WEI, *STRANGERS, **PARSING)
    assert await teams_posted(bot) == {"linguists", "physicists"}
    assert again not in bot.posted()


async def test_a_suggestion_can_be_changed(bot):
    await imported(bot, PHYSICISTS[0], WEI)
    people = await select(bot, await review(bot), "change", WEI)
    assert f"One person is chosen for {WEI}" in (await select(bot, people, "settle", "cs.CL")).text
    assert await teams_posted(bot) == {"linguists"}


async def test_an_old_accept_overrules_no_later_choice(bot):
    report = await imported(bot, PHYSICISTS[0], WEI)
    await track(bot, WEI, paper=LINGUIST_IDS[0])
    await press(bot, report, "Accept")
    assert await teams_posted(bot) == {"linguists"}


async def test_a_name_without_evidence_offers_its_people_and_everyone(bot):
    await imported(bot, WEI, JING)
    assert (await bot.discord.slash("tracked")).text.count("nobody chosen") == 2
    names = await review(bot)
    assert not any("Accept" in label for label in labels(names))
    assert [option["label"].split(" · ")[0] for option in menu(names, "settle")] == [
        "math.AG",
        "astro-ph.GA",
        "Everyone of this name",
    ]
    done = await press(bot, await select(bot, names, "settle", "math.AG"), "Keep everyone")
    assert "No name needs a choice" in done.text
    assert "nobody chosen" not in (await bot.discord.slash("tracked")).text
    assert await teams_posted(bot) == {"linguists", "physicists", "geometers"}


async def test_track_suggests_in_the_same_way(bot):
    await track(bot, LINGUISTS[0])
    offer = await track(bot, WEI, until=lambda message: "Accept" in labels(message))
    assert f"writes with {LINGUISTS[0]}" in offer.text
    accepted = await press(bot, offer, "Accept")
    assert await teams_posted(bot) == {"linguists"}
    await press(bot, accepted, "Undo")
    assert await teams_posted(bot) == {"linguists", "physicists"}


async def test_accept_leaves_a_hint_to_a_press_of_its_own(bot, monkeypatch):
    monkeypatch.setattr("bot.rules.people.colleagues.FEW_NAMESAKES", 1)
    await imported(bot, PHYSICISTS[0], WEI, JING, *ASTRONOMERS)
    names = await press(bot, await review(bot), "Accept")
    assert f"One person is chosen for {JING}." in names.text
    assert f"**{WEI}**, a hint: one writes with {PHYSICISTS[0]}" in names.text
    offer = await track(bot, WEI, until=lambda message: "Take the hint" in labels(message))
    assert "Accept" not in labels(offer)
    await select(bot, names, "hint", WEI)
    assert await teams_posted(bot) == {"physicists", "astronomers"}


async def test_in_a_dm_anyone_reviews_their_own_follows(bot):
    await follow(bot, LINGUISTS[0])
    await follow(bot, WEI)
    names = await bot.discord.slash("review", channel=bot.discord.dm(bot.discord.users[0]))
    assert "One person is chosen" in (await press(bot, names, "Accept", admin=False)).text


async def test_papers_come_likeliest_first_and_several_are_answered_at_once(bot):
    await track(bot, WEI, paper=LINGUIST_IDS[0])
    await bot.discord.slash("settings", doubtful="review", admin=True)
    far = bot.announce(WEI, *PHYSICISTS, **KAGOME)
    near = bot.announce(WEI, *STRANGERS, **PARSING)
    initials = bot.announce("W. Wang", *GEOMETERS, **GEOMETRY)
    await settled(bot)
    papers = await review(bot)
    assert (linked(papers)[0], set(linked(papers)), bot.posted()) == (
        near,
        {far, near, initials},
        [],
    )
    assert "signed W. Wang" in papers.text.replace("\\", "")

    first_two = linked(papers)[:2]
    rest = await select(bot, papers, "theirs", "1.", "2.")
    await settled(bot)
    assert sorted(bot.posted()) == sorted(first_two)
    denied = await press(bot, rest, "Not them")
    assert not linked(denied)
    assert linked(await select(bot, denied, "retract", "")) == linked(rest)


async def test_review_leads_with_the_likely_papers_and_counts_the_rest(bot):
    await track(bot, WEI, paper=LINGUIST_IDS[0])
    far = [bot.announce(WEI, *PHYSICISTS, **KAGOME) for _ in range(7)]
    near = bot.announce(WEI, *STRANGERS, **PARSING)
    await settled(bot)
    papers = await review(bot)
    assert linked(papers) == [near]
    assert "Not shown: 7 papers" in papers.text
    answered = await press(bot, papers, "Not them")
    assert not linked(answered)
    first = await press(bot, answered, "Show all 7")
    seen = linked(first)
    assert sorted(seen + linked(await press(bot, first, "Next"))) == far


async def test_tracked_lists_what_is_held_back_in_every_channel(bot):
    await track(bot, WEI, paper=LINGUIST_IDS[0], channel=bot.discord.channels[1])
    held = bot.announce(WEI, *PHYSICISTS, **KAGOME)
    await settled(bot)
    await press(
        bot,
        await press(bot, await bot.discord.slash("tracked"), "Papers held back", admin=False),
        "Yes",
    )
    await settled(bot)
    assert bot.posted(bot.discord.channels[1]) == [held]
    assert "Papers held back" not in labels(await bot.discord.slash("tracked"))


async def test_papers_outside_the_filters_crowd_out_no_other(bot, monkeypatch):
    monkeypatch.setattr("bot.services.subscriptions.review.MOST_DOUBTS", 1)
    await track(bot, WEI, paper=LINGUIST_IDS[0], max_authors=3)
    small = bot.announce(WEI, *PHYSICISTS[:2], **KAGOME)
    bot.announce(WEI, *PHYSICISTS, **KAGOME)
    await settled(bot)
    assert linked(await review(bot)) == [small]


async def test_a_doubt_waits_for_half_a_year(rig, clock):
    async with rig.running():
        await track(rig, WEI, paper=LINGUIST_IDS[0])
        held = rig.announce(WEI, *PHYSICISTS, **KAGOME)
        await settled(rig)
    for days, expected in ((179, [held]), (2, [])):
        clock.shift(days * 86_400)
        async with rig.running():
            assert linked(await review(rig)) == expected
