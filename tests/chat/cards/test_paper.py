"""A paper's card, its entry in a list, and its citation."""

from dataclasses import replace

import pytest

from bot.chat import markdown
from bot.chat.cards import announcement, lists
from bot.chat.cards import paper as cards
from bot.rules.listing import Pager
from bot.rules.people.authors import Author
from bot.services.authors import summary
from bot.services.authors.listings import Listing, Query
from storage.models.matches import Kind
from storage.models.paper import Paper
from storage.models.posts import Cause, Notice

PAPER = Paper("2401.00001", "Trees", ("Abby Kent", "Omar Sesay"), "We grow trees.", ("cs.CL",))


def listed(paper):
    listing = Listing(Query(Author("Abby Kent")), [paper.key], None, stale=False)
    return lists.page(listing, Pager(1, 5, 0), [paper], [], in_server=True).embeds[0].description


def described(paper):
    return cards.card(paper).embeds[0].description


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Code: https://code.example/a_b/c.", "Code: <https://code.example/a_b/c>."),
        (r"(see \url{http://lab.example/~ada?x=1#y})", "(see <http://lab.example/~ada?x=1#y>)"),
        (
            "at https://a.example, https://b.example.",
            "at <https://a.example>, <https://b.example>.",
        ),
        ("https://w.example/Tree_(graph) grows", "<https://w.example/Tree_(graph)> grows"),
        (
            "at github.com/ada/trees; www.lab.example",
            "at <https://github.com/ada/trees>; <https://www.lab.example>",
        ),
        (r"\href{https://b.example/x}{our code}", "our code (<https://b.example/x>)"),
        ("[bank.example](https://b.example)", r"\[bank.example\](<https://b.example>)"),
        ("https://bank.example@b.example/x", r"https\://bank.example@b.example/x"),
        ("https://bank.example:1@b.example", r"https\://bank.example:1@b.example"),
        ("https://bänk.example/x", r"https\://bänk.example/x"),
        ("at trees.github.io.", "at <https://trees.github.io>."),
        ("ASP.NET/C and/or km/s", "ASP.NET/C and/or km/s"),
    ],
)
def test_a_link_shows_its_own_address(text, shown):
    assert markdown.prose(text, 200, links=True) == shown


def test_a_link_that_is_cut_short_is_not_live():
    assert "<" not in markdown.prose("See https://code.example/a-long-path-to-it", 35, links=True)


def test_links_are_live_on_a_card_and_in_no_post_or_list():
    paper = replace(PAPER, abstract="See https://a.example/x", comment="At https://b.example/y")
    (card,) = cards.card(paper).embeds
    assert "<https://a.example/x>" in card.description
    assert card.fields[-1].value == "At <https://b.example/y>"
    cause = Cause(1, "Abby Kent", "Abby Kent", True, "", None)
    (post,) = announcement.card(Notice(1, Kind.NEW, "", paper, (cause,))).embeds
    assert "a.example" in post.description
    assert "https://a.example" not in post.description
    assert "https://a.example" not in listed(paper)


@pytest.mark.parametrize("shown", [listed, described])
def test_a_withdrawn_paper_is_marked(shown):
    assert "Withdrawn" in shown(replace(PAPER, comment="This paper has been withdrawn"))
    assert "Withdrawn" not in shown(replace(PAPER, comment="Supersedes a withdrawn note"))


def test_only_real_authors_are_shown_and_only_people_are_frequent_coauthors():
    paper = replace(
        PAPER, authors=("Abby Kent", ":", "Omar Sesay", "on behalf of the Dust Collaboration")
    )
    assert described(paper).startswith("Abby Kent, Omar Sesay, Dust Collaboration\n")
    assert "-# with Omar Sesay, Dust Collaboration\n" in listed(paper)
    assert summary.summarise("Abby Kent", [paper]).coauthors == [("Omar Sesay", 1)]


def test_a_citation_comes_as_a_block_and_as_a_file():
    reply = cards.citation(PAPER)
    (file,) = reply.attachments
    assert file.name == "2401.00001.bib"
    assert reply.content == f"```bibtex\n{file.content.decode()}```"


@pytest.mark.parametrize("abstract", ["We grow trees.", "We grow trees. " * 200])
def test_a_huge_author_list_is_shortened_in_the_block_alone(abstract):
    crowd = tuple(f"Ada Brandt{letter}{other}" for letter in "abcdefgh" for other in "klmnopqr")
    reply = cards.citation(replace(PAPER, authors=crowd, abstract=abstract))
    assert "and others}" in reply.content
    assert "The file has the whole entry" in reply.content
    whole = reply.attachments[0].content.decode()
    assert "Brandthr" in whole
    assert "We grow trees" in whole
