"""The controls for a followed person's list, and for the papers that may be theirs."""

import json

import pytest

from tests.chat.conftest import (
    KAGOME,
    LINGUIST_IDS,
    PARSING,
    PHYSICIST_IDS,
    WEI,
    labels,
    listing,
    menu,
    track,
    two_wei_wangs,
)
from tests.rig import linked, old

MARY = "Mary Smith"
IN_FULL = ["2402.00001", "2401.00001"]
ONE_TEAM = ["2304.00001", "2303.00001"]
STRAY = "2302.00001"


@pytest.fixture
def papers():
    team = ("Hideo Nakagawa", "Perpetua Okonkwo", "Zoltan Kettering")
    return [
        *(old(paper_id, MARY, "Ada Brandt", **PARSING) for paper_id in IN_FULL),
        *(old(paper_id, "M. Smith", *team, **PARSING) for paper_id in ONE_TEAM),
        old(STRAY, "M. Smith", "Tomas Quist", categories=["cs.CR"]),
        old("2301.00001", "M. Smith", "Ilse Varga", **KAGOME),
        *two_wei_wangs(),
    ]


async def choose(rig, message, action, label, **how):
    (value,) = [each["value"] for each in menu(message, action) if label in each["label"]]
    (control,) = [each for each in message.selects if each["custom_id"].startswith(action)]
    return await rig.discord.select(message, value, menu=control["custom_id"], **how)


async def group_ids(rig):
    reply = await rig.discord.slash("group export", format="json", until=lambda m: m.files)
    return [paper["id"] for paper in json.loads(*reply.files.values())]


async def test_every_list_counts_what_it_leaves_out_and_one_press_shows_it(bot):
    await track(bot, MARY)
    assert "3 further papers, signed M. Smith, may be" in (await track(bot, MARY)).text
    left_out = "3 papers that may be theirs, signed M. Smith"
    file = {"format": "bibtex", "until": lambda m: m.files}
    for command, options in {
        "papers": {"author": MARY},
        "author": {"author": MARY},
        "export": {"author": MARY, **file},
        "group papers": {},
        "group export": file,
    }.items():
        reply = await bot.discord.slash(command, **options)
        assert left_out in reply.text, command
        assert linked(await bot.discord.click(reply, "Show 3 that may be theirs")) == [
            *ONE_TEAM,
            STRAY,
        ], command
    assert "may be theirs" not in (await listing(bot, MARY, year=2024)).text
    assert left_out in " ".join((await bot.cli("papers", MARY)).err.split())
    doubtful = await bot.cli("group", bot.channel.id, "--doubtful", "--format", "json")
    assert [paper["id"] for paper in json.loads(doubtful.out)] == [*ONE_TEAM, STRAY]


async def test_a_member_answers_for_a_team_or_a_spelling_and_can_undo_it(bot):
    member, stranger = bot.discord.users[1:3]
    await track(bot, MARY, member=member)
    theirs = await bot.discord.slash("person", author=MARY, user=stranger)
    assert "You cannot" in (await choose(bot, theirs, "own-some", "All 3 signed M. Smith")).text

    outdated = await bot.discord.slash("person", author=MARY, user=member)
    card = await bot.discord.slash("person", author=MARY, user=member)
    assert linked(card) == [*ONE_TEAM, STRAY]
    rest = await choose(bot, card, "disown-some", "All 2 with", until=linked)
    assert ("2 papers are by another" in rest.text, linked(rest)) == (True, [STRAY])
    assert "have changed" in (await choose(bot, outdated, "own-some", "All 3 signed")).text
    await bot.discord.click(rest, "Undo")

    card = await bot.discord.slash("person", author=MARY, user=member)
    await choose(bot, card, "own-some", "All 3 signed M. Smith")
    assert await group_ids(bot) == [*IN_FULL, *ONE_TEAM, STRAY]
    assert bot.posted() == []


async def test_a_card_from_a_list_takes_an_old_paper_off_it(bot):
    await track(bot, WEI, paper=LINGUIST_IDS[0])
    for page in (await listing(bot, WEI), await bot.discord.slash("group papers")):
        card = await choose(bot, page, "open", "2.", admin=True)
        receipt = await bot.discord.click(card, "Not them", admin=True)
        assert await group_ids(bot) == [LINGUIST_IDS[0], *LINGUIST_IDS[2:]]
        await bot.discord.click(receipt, "Undo", admin=True)
        assert await group_ids(bot) == LINGUIST_IDS


async def test_a_name_means_the_person_chosen_here_and_nowhere_else(bot):
    await track(bot, WEI, paper=PHYSICIST_IDS[0])
    chosen = await listing(bot, WEI)
    assert (linked(chosen), f"the {WEI} chosen here" in chosen.text) == (PHYSICIST_IDS, True)
    everyone = await bot.discord.click(chosen, "Everyone of this name")
    assert "7 papers" in everyone.text

    file = await bot.discord.slash("export", author=WEI, format="json", until=lambda m: m.files)
    whole = await bot.discord.click(file, "Everyone of this name", until=lambda m: m.files)
    assert [len(json.loads(*each.files.values())) for each in (file, whole)] == [3, 7]

    elsewhere = await listing(bot, WEI, channel=bot.discord.channels[1])
    assert "7 papers" in elsewhere.text
    assert "Everyone of this name" not in labels(elsewhere)
