"""Lists and digests, and what an answer does to a post."""

import random
from dataclasses import replace
from types import SimpleNamespace

import pytest

from bot.chat.cards import paper_posts
from bot.rules.delivery import posting
from bot.services.delivery.sent import PostedPaper
from storage.models.matches import Kind
from storage.models.paper import Paper
from storage.models.posts import Cause, Notice, PaperPost, PostStyle
from tests.chat.cards.test_hostile_text import check, notice

PAPER = Paper(
    "2401.00001", "Trees", ("A. Kent", ":", "On behalf of the CMS Collaboration"), "", ("cs.CL",)
)
KENT = Cause(1, "Abby Kent", "A. Kent", True, "", None)


def split(style, notices):
    messages = []
    while notices:
        batch = posting.Batch(style, [each.event for each in notices], (7,))
        messages.append(
            posting.first_post(batch, notices[:50], paper_posts.fits, continued=bool(messages))
        )
        notices = notices[len(messages[-1].notices) :]
    return messages


def answered(post, answer):
    """The post after `answer()` has been given to each of its questions."""
    reply = paper_posts.render(post)
    papers = []
    for each in post.notices:
        causes = [replace(cause, answer=answer()) for cause in each.causes]
        papers.append(PostedPaper(each.paper, tuple(causes)))
    message = SimpleNamespace(embeds=reply.embeds, content=reply.content or "", components=[])
    return paper_posts.answered(message, papers)


@pytest.mark.parametrize("style", [PostStyle.DIGEST, PostStyle.DOUBTS])
@pytest.mark.parametrize("seed", range(3))
def test_a_list_is_split_into_messages_that_fit_with_any_answers(style, seed):
    rng = random.Random(seed)
    notices = [notice(rng, number) for number in range(1, 13)]
    messages = split(style, notices)
    assert [each for post in messages for each in post.notices] == notices
    for post in messages:
        edited = answered(post, lambda: rng.choice([True, False, None]))
        for reply in (paper_posts.render(post), paper_posts.render(post, plain=True), edited):
            check(reply, [each.paper for each in post.notices])


@pytest.mark.parametrize("seed", range(10))
def test_a_card_fits_with_any_answers(seed):
    rng = random.Random(seed)
    shown = notice(rng)
    reply = answered(PaperPost(PostStyle.CARD, (shown,)), lambda: rng.choice([True, False, None]))
    check(reply, [shown.paper])
    assert reply.embeds[0].url == shown.url


def test_a_released_list_with_no_room_for_marks_shows_its_answers_above():
    papers = [replace(PAPER, id=f"2401.{number:05}", title="T" * 52) for number in range(1, 51)]
    notices = tuple(Notice(1, Kind.NEW, "", paper, (KENT,)) for paper in papers)
    post = PaperPost(PostStyle.LIST, notices)
    size = sum(map(len, paper_posts.render(post).embeds))
    assert 5900 < size <= 6000
    reply = answered(post, lambda: False)
    check(reply, papers)
    assert "2401.00001 is by another" in reply.content


def test_another_spelling_is_shown_on_cards_and_lists():
    card, digest = (
        paper_posts.render(PaperPost(style, (Notice(1, Kind.NEW, "", PAPER, (KENT,)),))).embeds[0]
        for style in (PostStyle.CARD, PostStyle.DIGEST)
    )
    assert card.author.name == "New paper by Abby Kent (as A. Kent)"
    assert card.description.startswith("**A. Kent**, CMS Collaboration")
    assert digest.description.endswith("· by Abby Kent (as A. Kent)")


def test_a_whole_category_is_named():
    category = Cause(2, "", "", True, "", None, category="cs.CL")
    reply = paper_posts.render(
        PaperPost(PostStyle.CARD, (Notice(1, Kind.NEW, "", PAPER, (category,)),))
    )
    assert reply.embeds[0].author.name == "New paper in cs.CL"


def test_a_link_in_an_abstract_or_comment_stays_text():
    link = "https://arxiv.org/abs/1706.03762 https://evil.example/code"
    paper = replace(PAPER, abstract=link, comment=link)
    for kind in Kind:
        check(
            paper_posts.render(PaperPost(PostStyle.CARD, (Notice(1, kind, "2", paper, (KENT,)),))),
            [paper],
        )


@pytest.mark.parametrize("people", [1, 2, 3, 8, 30, 60])
def test_a_card_starts_with_the_papers_buttons_however_much_it_asks(people):
    causes = tuple(replace(KENT, subscription=number, sure=False) for number in range(people))
    rows = paper_posts.render(
        PaperPost(PostStyle.CARD, (Notice(1, Kind.NEW, "", PAPER, causes),))
    ).rows
    assert [button.label for button in rows[0][:4]] == ["Abstract", "Save", "BibTeX", "Similar"]
    assert max(len(rows), *map(len, rows)) <= 5
