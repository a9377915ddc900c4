"""/group and `byline group`."""

import json

import pytest

from bot.services.authors import own_papers
from tests.chat.conftest import (
    ANNIKA,
    HER_TEAM,
    KAGOME,
    LINGUIST_IDS,
    LINGUISTS,
    PARSING,
    PHYSICIST_IDS,
    WEI,
    follow,
    labels,
    post_of,
    settled,
    track,
    two_wei_wangs,
)
from tests.rig import linked, old

OSKAR = HER_TEAM[0]
JOINT, HERS, HIS, CROWDED = "2403.00007", "2402.00007", "2312.00007", "2311.00007"


@pytest.fixture
def papers():
    return [
        old(JOINT, "Mia Kent", ANNIKA, OSKAR),
        old(HERS, ANNIKA, "Mia Kent", categories=["math.AG"]),
        old(HIS, OSKAR, categories=["math.AG"]),
        old(CROWDED, OSKAR, ANNIKA, *LINGUISTS),
        *two_wei_wangs(),
    ]


async def exported(rig, **options):
    reply = await rig.discord.slash(
        "group export", format="json", until=lambda m: m.files, **options
    )
    (content,) = reply.files.values()
    return [paper["id"] for paper in json.loads(content)]


async def test_each_paper_is_listed_once_with_the_group_in_bold_and_arxiv_is_not_asked(bot):
    await track(bot, ANNIKA)
    await track(bot, OSKAR)
    await track(bot, WEI, channel=bot.discord.channels[1])
    asked = sum("search_query" in request.query for request in bot.arxiv.requests)
    page = await bot.discord.slash("group papers")
    assert (linked(page), page.ephemeral) == ([JOINT, HERS, HIS, CROWDED], False)
    assert f"Mia Kent, **{ANNIKA}**, **{OSKAR}**" in page.text
    assert "least" not in page.text
    assert await exported(bot, since="2023-12", until_="2024-02-10") == [HERS, HIS]
    assert await exported(bot, category="cs") == [JOINT, CROWDED]
    assert (
        "matches 1999"
        in (await bot.discord.slash("group papers", since="1999", until_="1999")).text
    )
    assert sum("search_query" in request.query for request in bot.arxiv.requests) == asked


async def test_each_subscription_filters_only_its_own_papers(bot):
    await track(bot, ANNIKA, category="math")
    await track(bot, OSKAR, max_authors=3)
    assert await exported(bot) == [JOINT, HERS, HIS]


async def test_an_unchosen_name_is_pointed_out_and_not_them_is_honoured(bot):
    await track(bot, WEI)
    new = bot.announce(WEI, "Zoe Kettering", **KAGOME)
    await settled(bot)
    assert f"No person is chosen for {WEI}" in (await bot.discord.slash("group papers")).text
    assert await exported(bot) == [new, *LINGUIST_IDS, *PHYSICIST_IDS]
    await bot.discord.click(post_of(bot, new), "Not them", admin=True)
    assert await exported(bot) == [*LINGUIST_IDS, *PHYSICIST_IDS]


async def test_a_chosen_persons_papers_are_kept_over_a_restart_and_follow_new_ones(
    rig, monkeypatch
):
    monkeypatch.setattr(own_papers, "QUICK_PAPERS", 0)
    async with rig.running():
        await rig.polls(1)
        await track(rig, WEI, paper=LINGUIST_IDS[0])
        assert await exported(rig) == LINGUIST_IDS
    async with rig.running():
        page = await rig.discord.slash("group papers", until=linked)
        assert (linked(page), "loading" in page.text, "chosen" in page.text) == (
            LINGUIST_IDS,
            False,
            False,
        )
        new = rig.announce(WEI, *LINGUISTS, **PARSING)
        await settled(rig)
        page = await rig.discord.slash(
            "group papers", until=lambda m: linked(m) and "loading" not in m.text
        )
        assert linked(page) == [new, *LINGUIST_IDS]


async def test_buttons_keep_the_filters_and_another_channels_list_is_private(bot):
    other = bot.discord.channels[1]
    await track(bot, WEI, channel=other)
    first = await bot.discord.slash("group papers", channel_=other, since="2024-02")
    assert first.ephemeral
    second = await bot.discord.click(first, "Next")
    assert linked(second) == [PHYSICIST_IDS[1]]
    formats = await bot.discord.click(second, "Export")
    assert labels(formats) == ["BibTeX", "RIS", "CSV", "JSON", "Markdown", "HTML", "Atom"]
    (content,) = (await bot.discord.click(formats, "HTML", until=lambda m: m.files)).files.values()
    assert content.count(f"<strong>{WEI}</strong>".encode()) == 6
    assert b"No person is chosen" not in content


async def test_mistakes_are_answered_and_a_dm_has_its_own_list(bot):
    unclear = await bot.discord.slash("group papers", since="03/04/2025")
    assert (unclear.ephemeral, "2025-03-04 or 2025-04-03" in unclear.text) == (True, True)
    assert "No author is tracked in this channel" in (await bot.discord.slash("group papers")).text
    dm = bot.discord.dm(bot.discord.users[1])
    await follow(bot, ANNIKA, channel=dm)
    assert await exported(bot, channel=dm) == [JOINT, HERS, CROWDED]


async def test_a_name_that_has_yet_to_load_is_named(bot):
    await track(bot, ANNIKA)
    bot.arxiv.fail_next("503", 1000, path="/api")
    await track(bot, OSKAR, until=lambda m: OSKAR in m.text)
    page = await bot.discord.slash("group papers")
    assert f"Still loading the papers of {OSKAR}." in page.text
    assert "At least 3 papers" in page.text


async def test_the_terminal_writes_a_page_or_nothing(bot):
    nobody = await bot.cli("group", bot.channel.id, "--format", "html")
    assert (nobody.status, nobody.out) == (1, "")
    await track(bot, ANNIKA)
    page = await bot.cli(
        "group", bot.channel.id, "--format", "html", "--since", "2024", "--title", "Lyra Lab"
    )
    assert ("<h1>Lyra Lab</h1>" in page.out, HERS in page.out, CROWDED in page.out) == (
        True,
        True,
        False,
    )
    assert (await bot.cli("group", bot.channel.id, "--until", "1/2/2024")).status == 2


async def test_a_bib_file_joins_the_list_and_a_broken_one_writes_nothing(bot, tmp_path):
    await track(bot, ANNIKA)
    await track(bot, OSKAR, category="math.AG")
    path = tmp_path / "extra.bib"
    path.write_text(
        f"@book{{book, title={{Foam}}, author={{{OSKAR}}}, year=2025}}\n"
        f"@article{{late, title={{Late}}, journal={{Tides}}, year=2026, arxiv={{{CROWDED}}}}}"
    )
    command = ("group", bot.channel.id, "--since", "2024", "--extra", path, "--format")
    records = json.loads((await bot.cli(*command, "json")).out)
    assert [record["id"] for record in records] == [CROWDED, "book", JOINT, HERS]
    # His own filter leaves out both papers that he shares with her, but he is bold on them.
    assert (await bot.cli(*command, "html")).out.count(f"<strong>{OSKAR}</strong>") == 3
    path.write_text("@book{book,\n title={Foam}\n year=2025}")
    broken = await bot.cli(*command, "html")
    assert (broken.status, broken.out) == (2, "")
    assert f"{path}, line 2: A comma is missing" in broken.err


@pytest.mark.parametrize("papers", [[old(HIS, "Thomas K. Ashdown", *HER_TEAM), old(HERS, ANNIKA)]])
async def test_a_paper_adopted_for_another_middle_initial_is_not_the_groups(bot):
    await bot.discord.slash("papers", author="T. K. Ashdown", until=linked)
    await track(bot, "T. M. Ashdown")
    await track(bot, ANNIKA)
    assert await exported(bot) == [HERS]


async def test_a_thread_that_follows_nothing_shows_its_channels_list(bot):
    await track(bot, OSKAR)
    thread = bot.discord.add_channel("thread")
    assert linked(await bot.discord.slash("group papers", channel=thread)) == [JOINT, HIS, CROWDED]
    await track(bot, ANNIKA, channel=thread)
    assert linked(await bot.discord.slash("group papers", channel=thread)) == [JOINT, HERS, CROWDED]
