"""max_authors and citation figures in an author's lists, and what /author adds."""

import json
from datetime import timedelta

import pytest

from bot.chat.cards import list_links
from bot.rules.people.authors import Author
from bot.services.authors.listings import Query
from storage.citations import citations
from storage.database import open_database
from storage.models import ids
from storage.models.citations import CitationStats
from tests.chat.conftest import ANNIKA, HER_TEAM, LINGUISTS, NOON, WEI, listing, pick, two_wei_wangs
from tests.rig import linked, old

HERS = [f"24{month:02}.00007" for month in range(7, 0, -1)]
CROWDED = "2408.00007"
COUNTS = {HERS[6]: 412, HERS[3]: 37, HERS[1]: 0}


@pytest.fixture
def papers():
    return [
        old(CROWDED, *HER_TEAM, *LINGUISTS, "A. Lindqvist"),
        *(old(paper_id, ANNIKA, *HER_TEAM) for paper_id in HERS),
        *two_wei_wangs(),
    ]


@pytest.fixture
async def counted(rig):
    """The rig with figures stored, and with nothing at Semantic Scholar's address."""
    stats = {
        ids.key_of(i): CitationStats(n, NOON - timedelta(1), "Foam *Letters*")
        for i, n in COUNTS.items()
    }
    async with rig.running():
        await listing(rig, ANNIKA)
    async with open_database(rig.database) as db, db.transaction() as tx:
        await citations.save_stats(tx, stats, NOON)
    return rig


async def test_paging_and_export_keep_max_authors(bot):
    assert linked(await listing(bot, ANNIKA))[0] == CROWDED
    first = await listing(bot, ANNIKA, max_authors=3)
    second = await bot.discord.click(first, "Next")
    assert linked(first) + linked(second) == HERS
    assert "at most 3 authors" in second.text
    formats = await bot.discord.click(second, "Export")
    for reply in (
        await bot.discord.click(formats, "JSON", until=lambda m: m.files),
        await bot.discord.slash(
            "export", author=ANNIKA, format="json", max_authors=3, until=lambda m: m.files
        ),
    ):
        assert [paper["id"] for paper in json.loads(*reply.files.values())] == HERS


async def test_a_list_whose_keyword_is_no_longer_a_query_asks_to_be_run_again(bot):
    page = await listing(bot, ANNIKA)
    bot.discord.message(page.id).payload["embeds"][0]["url"] = list_links.link(
        Query(Author(ANNIKA), keyword="-small")
    )
    assert "Run the command again" in (await bot.discord.click(page, "Next")).text


async def test_the_most_cited_come_first_and_the_unknown_last(counted):
    counted.options["citations"] = True
    async with counted.running():
        first = await listing(counted, ANNIKA, sort="cited")
        second = await counted.discord.click(first, "Next")
        card = await counted.discord.slash("paper", id=HERS[6])
        results = await counted.discord.slash("search", query="problem 007")
        profile = await counted.discord.slash("author", author=ANNIKA, until=lambda m: m.files)
    assert linked(first) + linked(second) == [*COUNTS, CROWDED, HERS[0], HERS[2], HERS[4], HERS[5]]
    assert first.text.count(" citations · ") == 3
    assert "citation" not in second.text.lower()
    for message in (first, card):
        for fact in (
            "412 citations",
            r"Foam \*Letters\*",
            "[Semantic Scholar](https://",
            "9 Mar 2027",
        ):
            assert fact in message.text
    assert "Semantic Scholar" in results.text
    assert "449 citations, h-index 2" in profile.text
    assert "arXiv papers only, 3 of 8 counted" in profile.text


async def test_stored_figures_are_not_shown_while_citations_are_off(counted):
    async with counted.running():
        refusal = await listing(counted, ANNIKA, sort="cited")
        page = await listing(counted, ANNIKA)
        file = await counted.discord.slash(
            "export", author=ANNIKA, format="csv", until=lambda m: m.files
        )
    assert (refusal.ephemeral, "BYLINE" in refusal.text) == (True, True)
    assert "Foam" not in page.text + str(file.files)


async def test_a_profile_has_spellings_positions_and_recent_papers(bot):
    profile = await bot.discord.slash("author", author=ANNIKA, until=lambda m: m.files)
    assert linked(profile) == [CROWDED, *HERS[:2]]
    for fact in ("A. Lindqvist (1)", "7 as first author, 1 as last", "seems to be one person's"):
        assert fact in profile.text


async def test_a_profile_says_when_it_mixes_people(bot):
    mixed = await bot.discord.slash("author", author=WEI, until=lambda m: m.files)
    assert "mix several people" in mixed.text
    assert (
        "figures are for one person"
        in (await pick(bot, mixed, "cs.CL", until=lambda m: m.files)).text
    )
