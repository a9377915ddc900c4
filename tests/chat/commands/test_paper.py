"""/paper, the menu on messages, BibTeX, /author, /search, /export and autocomplete."""

import csv
import io
import json

import pytest

from tests.chat.conftest import (
    ANNIKA,
    WEI,
    annikas_papers,
    follow,
    listing,
    pick,
    post_of,
    settled,
    track,
    two_wei_wangs,
)
from tests.formats.rendering import bibtex_entries
from tests.rig import eventually, linked, old

FULL, OLD_STYLE = "2105.04321", "hep-th/9901001"
HERS = ["2403.00007", "2402.00007", "2401.00007"]


@pytest.fixture
def papers():
    details = {
        "title": r"A 95% bound on $\alpha$ & more",
        "categories": ["hep-ph", "hep-ex"],
        "comment": "12 pages",
        "journal_ref": "J. Small Results 4 (2022) 17",
        "doi": "10.1234/jsr.4.17",
        "version": 2,
        "updated": "2021-09-01T12:00:00Z",
    }
    strings = old("9901.00001", "Ada Aalto", id=OLD_STYLE, published="1999-01-04T12:00:00Z")
    return [
        *annikas_papers(),
        *two_wei_wangs(),
        old(FULL, "José Núñez", "Ada Aalto", **details),
        strings,
    ]


def only_file(message):
    (content,) = message.files.values()
    return content.decode("utf-8-sig")


async def test_a_paper_is_shown_in_full_however_its_id_is_pasted(bot):
    for typed in (
        f"arXiv:{FULL}v1",
        f"<https://arxiv.org/html/{FULL}v2>",
        f"https://doi.org/10.48550/arXiv.{FULL}",
    ):
        card = await bot.discord.slash("paper", id=typed)
        assert linked(card) == [FULL]
    facts = (
        "A 95% bound on α & more",
        "José Núñez",
        "small result",
        "hep-ex",
        "10 May 2021",
        "1 Sep 2021",
        "12 pages",
    )
    for fact in (*facts, "J. Small Results 4", "10.1234/jsr.4.17"):
        assert fact in card.text
    assert linked(await bot.discord.slash("paper", id=f"arxiv.org/pdf/{OLD_STYLE}v1.pdf")) == [
        OLD_STYLE
    ]


async def test_a_wrong_id_a_missing_paper_and_an_outage_are_told_apart(bot):
    wrong = await bot.discord.slash("paper", id="the blue one")
    assert wrong.ephemeral
    assert "not an arXiv id" in wrong.text
    assert (
        "arXiv has no paper 2105.99999" in (await bot.discord.slash("paper", id="2105.99999")).text
    )
    bot.arxiv.fail_next("500", 10_000, path="/api")
    assert "has no paper" not in (await bot.discord.slash("paper", id=FULL)).text


async def test_cards_and_announcements_give_bibtex(bot):
    reply = await bot.discord.click(await bot.discord.slash("paper", id=FULL), "BibTeX")
    (entry,) = bibtex_entries(reply.body.strip("`").removeprefix("bibtex"))
    assert (entry["eprint"], entry["year"], reply.ephemeral) == (FULL, "2022", True)
    assert r"95\%" in entry["title"]
    await track(bot, ANNIKA)
    new = bot.announce(ANNIKA)
    await settled(bot)
    assert new in (await bot.discord.click(post_of(bot, new), "BibTeX")).body


async def test_the_message_menu_shows_the_linked_papers(bot):
    content = f"See arXiv:\u00a0{FULL} and\nhttps://arxiv.org/abs/2105.99999"
    embeds = [{"title": "A link", "url": f"https://arxiv.org/abs/{OLD_STYLE}"}]
    reply = await bot.discord.message_command("Show arXiv papers", content, embeds)
    await eventually(lambda: len(reply.followups) == 2)
    second, remark = reply.followups
    assert (linked(reply), linked(second), second.ephemeral) == ([FULL], [OLD_STYLE], True)
    assert "2 of the 3" in remark.text
    assert (
        "no arXiv link"
        in (await bot.discord.message_command("Show arXiv papers", "Lunch at 12.30?")).text
    )


async def test_a_profile_has_figures_a_chart_and_a_choice_of_person(bot):
    profile = await bot.discord.slash(
        "author", author=WEI, until=lambda message: message.files, timeout=120
    )
    for fact in ("7 papers", "2024", "2025", "cs.CL", "Marisol Quintanilla", "Dependency parsing"):
        assert fact in profile.text
    assert profile.files["papers-per-year.png"].startswith(b"\x89PNG")
    assert "2025" in profile.payload["attachments"][0]["description"]
    assert len(linked(await bot.discord.click(profile, "List the papers"))) == 5
    assert (
        "3 papers"
        in (
            await pick(bot, profile, "cond-mat", until=lambda message: message.files, timeout=120)
        ).text
    )
    assert "no papers" in (await bot.discord.slash("author", author="Nobody Atall")).text


async def test_search_ranks_titles_first_pages_and_says_what_it_covered(bot):
    in_title = bot.announce("Ada Aalto", title="Axolotl limbs")
    in_abstract = [bot.announce("Ada Aalto", abstract="Also seen in axolotls.") for _ in range(6)]
    await settled(bot)
    first = await bot.discord.slash("search", query='(axolotl*) "')
    second = await bot.discord.click(first, "Next")
    assert linked(first) + linked(second) == [in_title, *reversed(in_abstract)]
    assert "45 papers" in first.text
    for odd in ("NOT OR", "title:x NEAR(", "'; DROP --", "量子"):
        assert "0 found" in (await bot.discord.slash("search", query=odd)).text
    assert "no word" in (await bot.discord.slash("search", query="*")).text


async def test_a_search_can_be_passed_on_to_arxiv(bot):
    nothing = await bot.discord.slash("search", query="kagome pressure")
    assert linked(nothing) == []
    assert sorted(linked(await bot.discord.click(nothing, "Ask arXiv"))) == [
        "2401.00202",
        "2402.00202",
        "2403.00202",
    ]


async def test_an_export_holds_the_whole_list_in_each_format(bot):
    async def exported(form):
        return only_file(await bot.discord.slash("export", author=ANNIKA, format=form))

    assert [entry["eprint"] for entry in bibtex_entries(await exported("bibtex"))] == HERS
    assert [paper["id"] for paper in json.loads(await exported("json"))] == HERS
    assert (await exported("ris")).count("ER  -") == 3
    assert len(list(csv.reader(io.StringIO(await exported("csv"))))) == 4
    assert (await exported("markdown")).count("arxiv.org/abs/") == 3


async def test_the_export_button_keeps_the_filters_and_the_person(bot):
    shown = await listing(bot, f"{WEI} (author of 2401.00202)", keyword="kagome", year=2024)
    choice = await bot.discord.click(shown, "Export")
    file = await bot.discord.click(choice, "export:json")
    assert [paper["id"] for paper in json.loads(only_file(file))] == [
        "2403.00202",
        "2402.00202",
        "2401.00202",
    ]
    assert "2024, “kagome”" in file.text


async def test_an_incomplete_export_says_so(bot):
    bot.arxiv.fail_next("500", 10_000, path="/api")
    reply = await bot.discord.slash("export", author="Changlong Yu", format="bibtex")
    assert "at least 18 papers" in reply.text
    assert "incomplete" in only_file(reply)


async def test_autocomplete_needs_no_request_and_puts_this_server_first(bot):
    async def offered(command, **typed):
        return [
            choice["value"]
            for choice in await bot.discord.autocomplete(command, admin=True, **typed)
        ]

    bot.announce("José Núñez", "Ada Aalto")
    await bot.polls()
    await track(bot, ANNIKA)
    await follow(bot, "Ada Aalto")
    await bot.discord.slash("topic add", query="dark matter", admin=True)
    bot.arxiv.down = True
    assert (await offered("papers", author="a"))[:2] == [ANNIKA, "Ada Aalto"]
    assert (
        await offered("author", author="nunez, jo")
        == await offered("track", author="JOSE N")
        == ["José Núñez"]
    )
    assert (await offered("papers", category="computation and l"))[0] == "cs.CL"
    assert await offered("untrack", author="") == [ANNIKA]
    assert await offered("untrack", channel_=bot.discord.channels[1], author="") == []
    assert await offered("unfollow", author="") == ["Ada Aalto"]
    assert await offered("topic remove", query="MAT") == ["dark matter"]
    assert await offered("settings", timezone="stockh") == ["Europe/Stockholm"]
