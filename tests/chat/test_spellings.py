"""Papers that print the name another way, or gain it later."""

from datetime import timedelta

import pytest

from tests.chat.conftest import (
    ANNIKA,
    HER_TEAM,
    KAGOME,
    annikas_papers,
    listing,
    post_of,
    settled,
    track,
)
from tests.rig import linked, old

WITH_INITIALS, A_STRANGERS, WITHOUT_HER = "2301.00001", "2301.00002", "2502.00003"


@pytest.fixture
def papers():
    return [
        *annikas_papers(),
        old(WITH_INITIALS, "A. Lindqvist", "O. Brandt", "I. Solheim"),
        old(A_STRANGERS, "A. Lindqvist", "Zbigniew Okonkwo"),
        old(WITHOUT_HER, *HER_TEAM),
        old("2201.00004", "Jürgen Müller"),
        old("2201.00005", "Juergen Mueller"),
    ]


async def test_initials_count_only_among_usual_coauthors(bot):
    await track(bot, ANNIKA)
    hers = bot.announce("O. Brandt", "A. Lindqvist", "I. Solheim")
    strangers = bot.announce("A. Lindqvist", "Henrietta Vasquez", **KAGOME)
    bot.announce("B. Lindqvist", *HER_TEAM)
    await settled(bot)
    assert bot.posted() == [hers]
    assert "**A. Lindqvist**" in post_of(bot, hers).text
    assert "no usual co-author" in (await bot.discord.slash("why", paper=strangers)).text
    assert linked(await listing(bot, ANNIKA)) == [
        hers,
        "2403.00007",
        "2402.00007",
        "2401.00007",
        WITH_INITIALS,
    ]


async def test_a_paper_with_initials_can_say_who_is_meant(bot):
    confirmation = await track(bot, ANNIKA, paper=A_STRANGERS)
    assert "with Zbigniew Okonkwo)" in confirmation.text
    new = bot.announce("A. Lindqvist", "Zbigniew Okonkwo")
    await settled(bot)
    assert bot.posted() == [new]
    chosen = f"{ANNIKA} (author of {A_STRANGERS})"
    assert A_STRANGERS in linked(await listing(bot, chosen))
    assert A_STRANGERS not in linked(await listing(bot, chosen, year=2024))


async def test_an_author_page_vouches_for_its_papers_with_initials(bot):
    bot.arxiv.claim("lindqvist_a_1", ANNIKA, [A_STRANGERS, "2401.00007"])
    assert A_STRANGERS in linked(await listing(bot, "lindqvist_a_1"))


async def test_every_spelling_of_an_accent_is_listed_and_announced(bot):
    assert "2 papers" in (await track(bot, r"J\"urgen M\"uller")).text
    new = [bot.announce(name) for name in ("Jürgen Müller", "Juergen Mueller", "Jurgen K. Muller")]
    await settled(bot)
    assert bot.posted() == new


async def test_someone_added_in_a_later_version_is_announced_once(rig, clock):
    async with rig.running():
        await track(rig, ANNIKA)
        stored = rig.announce(*HER_TEAM)
        await settled(rig)
    for _ in range(2):
        clock.shift(timedelta(days=2))
        for paper_id in (WITHOUT_HER, stored):
            rig.arxiv.revise(paper_id, authors=[*HER_TEAM, ANNIKA])
        rig.arxiv.revise("2401.00007")
        async with rig.running():
            await settled(rig)
        assert rig.posted() == [WITHOUT_HER, stored]
    assert all(f"{ANNIKA} added as an author" in post.text for post in rig.posts())
