"""How messages are laid out and worded."""

from dataclasses import replace
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from bot.chat import markdown
from bot.chat.cards import list_links, paper_posts, possible, topic
from bot.chat.cards import paper as paper_cards
from bot.rules.people.authors import Author
from bot.rules.people.doubts import Batch
from bot.services.authors.listings import Query
from bot.services.papers.searching import TopicRate
from bot.services.subscriptions.topics import FollowedTopic
from storage.models.destinations import Place
from storage.models.matches import Kind
from storage.models.paper import Paper
from storage.models.people import Person
from storage.models.posts import Cause, Notice, PaperPost, PostStyle
from storage.models.subscriptions import Options

PAPER = Paper(
    "2401.00001", "Trees: A Survey", ("Abby Kent", "Omar Sesay"), "We grow trees.", ("cs.CL",)
)


def cause(name, *, sure=True):
    return Cause(len(name), name, name, sure, "", None)


def post(*causes, kind=Kind.NEW, paper=PAPER, style=PostStyle.CARD):
    return paper_posts.render(PaperPost(style, (Notice(1, kind, "2", paper, causes),)))


def test_a_title_is_its_papers_link():
    assert paper_cards.headline(PAPER, 100) == (f"[Trees: A Survey]({PAPER.url})", PAPER.id)


def test_the_id_is_the_link_when_the_title_needs_escapes():
    paper = replace(PAPER, title="A* search")
    assert paper_cards.headline(paper, 100) == (r"A\* search", f"[{PAPER.id}]({PAPER.url})")


@pytest.mark.parametrize("title", ["Trees", "A* search"])
def test_a_digest_entry_carries_the_mark_of_its_event(title):
    digest = post(
        cause("Abby Kent"),
        kind=Kind.VERSION,
        paper=replace(PAPER, title=title),
        style=PostStyle.DIGEST,
    )
    assert f"]({PAPER.url}#version-2)" in digest.embeds[0].description


def test_parts_without_markdown_get_no_escapes():
    reply = post(cause("A_b *C*"), cause("Omar Sesay"), paper=replace(PAPER, categories=("a_b",)))
    assert reply.embeds[0].author.name == "New paper by A_b *C* and Omar Sesay"
    assert reply.embeds[0].footer.text == "a_b"
    assert [option.label for option in reply.rows[1][0].options] == ["A_b *C*", "Omar Sesay"]


@pytest.mark.parametrize(("sure", "start"), [(True, "Abby Kent"), (False, "Possibly Abby Kent")])
def test_an_added_author_keeps_their_whole_name(sure, start):
    assert (
        post(cause("Abby Kent", sure=sure), kind=Kind.ADDED).embeds[0].author.name
        == f"{start} added as an author"
    )


def test_a_card_dates_a_revision():
    first, second = datetime(2024, 1, 2, tzinfo=UTC), datetime(2024, 3, 5, tzinfo=UTC)
    (embed,) = paper_cards.card(replace(PAPER, published=first, updated=second, version=3)).embeds
    assert [field.value for field in embed.fields if field.inline] == [
        "2 Jan 2024",
        "Version 3: 5 Mar 2024",
    ]


def recalled(query):
    url = list_links.link(query)
    assert len(url) <= 2048
    return list_links.query_of(SimpleNamespace(embeds=[SimpleNamespace(url=url)]))


@pytest.mark.parametrize("keys", [(), (PAPER.key,), (PAPER.key, PAPER.key - 1)])
def test_a_lists_link_holds_its_query(keys):
    query = Query(Author("Jörg Köhl-Ek", keys), "hep-th", 2024, 'a&b=c #d "e-f"')
    assert recalled(query) == query


@pytest.mark.parametrize("letter", ["a", "𠀀"])
def test_a_lists_link_keeps_the_first_of_too_many_papers(letter):
    keys = tuple(range(PAPER.key, PAPER.key + 500))
    found = recalled(
        Query(
            Author(letter * 100, keys), "cond-mat.quant-gas", 2024, letter * list_links.MAX_KEYWORD
        )
    )
    assert found.author.papers
    assert found.author.papers == keys[: len(found.author.papers)]


def test_a_quoted_phrase_is_not_quoted_twice():
    assert markdown.quoted('"spin liquid"') == markdown.quoted("spin liquid") == "“spin liquid”"
    assert markdown.quoted('"spin liquid" kagome') == '"spin liquid" kagome'


@pytest.mark.parametrize(("rate", "words"), [(1, "1 paper a day"), (2.5, "2.5 papers a day")])
def test_a_topics_rate_is_good_english(rate, words):
    followed = FollowedTopic(
        topic="trees", place=Place.dm(1), options=Options(), rate=TopicRate(rate, 7), added=True
    )
    assert words in topic.confirmation(followed).embeds[0].description


def test_the_last_author_takes_the_room_of_a_count():
    assert (
        markdown.authors(["Ada Brandt", "Omar Sesay", "Mia Kent"], 45)
        == "Ada Brandt, Omar Sesay, Mia Kent"
    )


def test_one_author_is_shown_however_long_the_name():
    assert markdown.authors(["The Very Long Collaboration " * 9] * 3, 80).startswith(
        "The Very Long"
    )


def test_neighbouring_emphasis_stays_apart():
    assert markdown.prose(r"\emph{a}\textbf{b}", 50) == "*a*\u200b**b**"


def test_yes_is_not_offered_for_every_paper_under_a_shared_name():
    followed = SimpleNamespace(id=1, author=Person(1, "Wei Wang", PAPER.key))
    batches = [Batch([1, 2, 3], "Wei Wang"), Batch([4, 5], "W. Wang")]
    (yes,), (no,) = possible.menus(followed, batches, [])
    assert [option.label for option in yes.options] == ["All 2 signed W. Wang"]
    assert len(no.options) == 2
