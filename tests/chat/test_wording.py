"""What the messages call people and places, and where their dead ends lead."""

import re

import pytest

from bot.chat.cards import digest, headlines
from bot.errors import UserError
from bot.rules.papers import references
from bot.rules.people import authors
from bot.rules.people.authors import Author
from storage.models import ids
from storage.models.matches import Kind
from storage.models.paper import Paper
from storage.models.people import AnchorFacts, Person
from storage.models.posts import Cause, Notice, PaperPost, PostStyle
from tests.chat.conftest import (
    LINGUIST_IDS,
    PHYSICIST_IDS,
    WEI,
    follow,
    listing,
    track,
    two_wei_wangs,
)

KEY = ids.key_of(LINGUIST_IDS[0])
LINGUIST = AnchorFacts("cs.CL", ("Ada Brandt", WEI))
PHYSICIST = AnchorFacts("hep-th", (WEI, "Omar Sesay"))


@pytest.fixture
def papers():
    return two_wei_wangs()


def wei(facts, anchor=KEY, *, sure=True, answer=None):
    return Cause(anchor, WEI, WEI, sure, "", None, answer=answer, anchor=anchor, anchor_facts=facts)


def notice(*causes, kind=Kind.NEW, detail=""):
    paper = Paper("2601.00001", "Foam", ("Mia Kent", WEI, "Tove Falk"), "", ("cs.CL",))
    return Notice(1, kind, detail, paper, causes)


def test_two_people_of_one_name_are_told_apart_by_field_and_co_author():
    assert headlines.whose([wei(LINGUIST), wei(PHYSICIST, KEY + 1, sure=False)]) == (
        "by Wei Wang (cs.CL, with Ada Brandt), possibly by Wei Wang (hep-th, with Omar Sesay)"
    )
    assert headlines.whose([wei(LINGUIST)]) == "by Wei Wang"
    assert LINGUIST_IDS[0] in headlines.whose([wei(LINGUIST), wei(LINGUIST, KEY + 1)])


@pytest.mark.parametrize("facts", [LINGUIST, None, AnchorFacts("", ("Xin (Sam) Liu",))])
def test_what_autocomplete_offers_is_read_back_as_that_person(facts):
    offered = authors.offered_label(Person(1, WEI, KEY, anchor_facts=facts))
    assert Author.parse(offered) == Author(WEI, (KEY,))


def test_a_topics_line_names_the_first_authors():
    post = PaperPost(PostStyle.DIGEST, (notice(Cause(1, "foam", "", True, "", None)),), total=1)
    assert "· Mia Kent, Wei Wang, … · on “foam”" in digest.listing(post).embeds[0].description


def test_an_answered_line_agrees_with_its_mark_and_keeps_its_link():
    doubt = wei(LINGUIST, sure=False)
    post = PaperPost(PostStyle.DOUBTS, (notice(doubt, kind=Kind.VERSION, detail="2"),), total=1)
    sent = digest.listing(post).embeds
    (ticked,) = digest.marked(sent, [notice(wei(LINGUIST, answer=True))])
    assert ticked.description.startswith("- ✅ ")
    assert ticked.description.endswith("2601.00001#version-2) · by Wei Wang")
    assert digest.marked([ticked], [notice(doubt)])[0].description == sent[0].description


def test_a_journals_doi_is_refused_with_the_kind_that_is_taken():
    with pytest.raises(UserError, match=r"only arXiv's own, which start with 10\.48550"):
        references.paper_id("https://doi.org/10.1103/PhysRevD.2401.00001")


async def test_a_channel_tracks_a_dm_follows_and_a_bare_name_says_whom_it_lists(bot):
    slash = bot.discord.slash
    for paper in (LINGUIST_IDS[0], PHYSICIST_IDS[0]):
        assert "Now tracking" in (await track(bot, WEI, paper=paper)).text
    assert "For one of the 2 who are chosen here" in (await listing(bot, WEI)).text
    copied = re.search(r"Wei Wang \(cs\.CL[^)]*\)", (await slash("tracked")).text)[0]
    removed = (await slash("untrack", author=copied, admin=True)).text
    assert re.findall(r"No longer tracking \*\*(.*)\*\*", removed) == [copied]
    assert "Now following" in (await follow(bot, WEI)).text
    assert "No longer following" in (await slash("unfollow", author=WEI)).text


async def test_in_an_empty_server_each_dead_end_has_a_command_to_click(bot):
    dead_ends = {
        "tracked": {},
        "recent": {},
        "picks": {},
        "review": {},
        "group papers": {},
        "watchlist export": {},
        "reading list": {},
        "untrack": {"author": WEI},
        "unfollow": {"author": WEI},
        "person": {"author": WEI},
        "topic remove": {"query": "foam"},
        "why": {"paper": LINGUIST_IDS[0]},
        "paper": {"id": "2301.99999"},
    }
    for command, options in dead_ends.items():
        text = (await bot.discord.slash(command, admin=True, **options)).text
        assert re.search(r"</[a-z ]+:\d+>", text), (command, text)
        assert not re.search(r"\bthere\b", text), (command, text)
