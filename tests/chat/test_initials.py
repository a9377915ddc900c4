"""Initials that are typed, and people who sign with nothing else."""

import pytest

from tests.chat.conftest import (
    ANNIKA,
    HER_TEAM,
    KAGOME,
    LINGUISTS,
    PARSING,
    PHYSICISTS,
    annikas_papers,
    has_people,
    listing,
    menu,
    pick,
    settled,
    track,
)
from tests.rig import linked, old

SOLVEIG, HER_BYLINE = "Solveig Randulfsen", ("S. Randulfsen", "K. Frimpong", "G. Eisenhauer")
SOLVEIGS = ["2303.00001", "2302.00001", "2301.00001"]
ANNIKAS = ["2403.00007", "2402.00007", "2401.00007"]
MARYS, MARKS = ["2203.00002", "2202.00002"], ["2203.00003", "2202.00003"]


@pytest.fixture
def papers():
    return [
        *annikas_papers(),
        old("2401.00008", "Bo Lindqvist"),
        *(old(paper_id, *HER_BYLINE) for paper_id in SOLVEIGS),
        *(old(paper_id, "Mary Smith", *LINGUISTS, **PARSING) for paper_id in MARYS),
        *(old(paper_id, "Mark B. Smith", *PHYSICISTS, **KAGOME) for paper_id in MARKS),
        old("2101.00004", "T. Kasparavicius", *LINGUISTS, **PARSING),
        old("2102.00004", "Tomas Kasparavicius", *PHYSICISTS, **KAGOME),
    ]


async def test_someone_who_signs_only_with_initials_is_found_in_full(bot):
    shown = await listing(bot, SOLVEIG)
    assert linked(shown) == SOLVEIGS
    assert "as S. Randulfsen, with K. Frimpong, G. Eisenhauer" in shown.text
    assert "3 papers" in (await track(bot, SOLVEIG)).text
    new = bot.announce(*HER_BYLINE)
    await settled(bot)
    assert bot.posted() == [new]


async def test_initials_that_another_full_name_fits_are_only_suggested(bot):
    reply = await listing(bot, "Tereza Kasparavicius")
    assert not linked(reply)
    assert "T. Kasparavicius" in reply.text


async def test_typed_initials_find_the_one_person_they_fit(bot):
    shown = await listing(bot, "A. Lindqvist")
    assert linked(shown) == ANNIKAS
    assert f"as {ANNIKA}" in shown.text


async def test_imported_names_find_their_papers_both_ways(bot):
    file = ("group.txt", f"A. Lindqvist\n{SOLVEIG}\n".encode())
    await bot.discord.slash(
        "watchlist import",
        admin=True,
        file=file,
        until=lambda report: "Loading" not in report.text,
    )
    new = [bot.announce(ANNIKA, *HER_TEAM), bot.announce(*HER_BYLINE)]
    await settled(bot)
    assert bot.posted() == new


async def test_initials_keep_their_own_signer_apart_from_an_unrelated_full_name(bot):
    shown = await listing(bot, "T. Kasparavicius", until=has_people)
    assert linked(shown) == ["2101.00004"]
    labels = sorted(option["label"].split(" · ")[0] for option in menu(shown, "person"))
    assert labels == ["Tomas Kasparavicius", "cs.CL"]


async def test_shared_initials_offer_their_people_by_full_name(bot):
    offer = await listing(bot, "M. Smith", until=has_people)
    assert "fits several people" in offer.text
    marys = await pick(bot, offer, "Mary Smith")
    assert linked(marys) == MARYS
    assert marys.payload["embeds"][0]["title"] == "Mary Smith"


async def test_a_person_can_be_chosen_for_tracked_initials(bot):
    await pick(bot, await track(bot, "M. Smith", until=has_people), "Mary Smith")
    bot.announce("Mark Smith", *PHYSICISTS, **KAGOME)
    hers = bot.announce("Mary Smith", *LINGUISTS, **PARSING)
    await settled(bot)
    assert bot.posted() == [hers]


async def test_a_middle_initial_lends_no_papers_to_the_shared_initials(bot):
    assert "Mark B. Smith" in (await listing(bot, "M. B. Smith")).text
    assert not linked(await listing(bot, "M. Smith"))


@pytest.mark.parametrize("papers", [[old("2401.00009", "Thomas K. Ashdown", *HER_TEAM)]])
async def test_a_paper_adopted_for_one_middle_initial_is_not_listed_for_another(bot):
    assert linked(await listing(bot, "T. K. Ashdown")) == ["2401.00009"]
    assert not linked(await listing(bot, "T. M. Ashdown"))
