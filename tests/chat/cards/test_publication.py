"""Where a paper was published, as messages show it."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from bot.chat.cards import paper as cards
from bot.chat.cards import ranked
from storage.models.citations import CitationStats
from storage.models.matches import Kind
from storage.models.paper import Paper

PAPER = Paper(
    "2401.00001", "Foam", ("Ada Brandt",), comment="9 pages. Accepted at ACL 2024 Findings"
)


@pytest.mark.parametrize(
    ("comment", "kind", "ending"),
    [
        (PAPER.comment, Kind.NEW, "removed · Accepted at ACL 2024 Findings"),
        (PAPER.comment, Kind.PUBLICATION, "removed · ACL 2024 Findings"),
        ("This paper has been withdrawn", Kind.NEW, "removed · Withdrawn"),
        ("This paper has been withdrawn", Kind.WITHDRAWAL, "removed"),
    ],
)
def test_a_digests_line_says_how_far_the_paper_has_come_once(comment, kind, ending):
    assert ranked.line(replace(PAPER, comment=comment), PAPER.url, [], kind).endswith(ending)


def test_a_repositorys_doi_is_linked_but_is_no_publication():
    fields = cards.publication(replace(PAPER, doi="10.5281/zenodo.1"))
    assert fields["Accepted"] == "ACL 2024 Findings"
    assert "https://doi.org/10.5281/zenodo.1" in fields["DOI"]


@pytest.mark.parametrize(
    "stats", [None, CitationStats(3, datetime(2027, 1, 1, tzinfo=UTC), "Lava")]
)
def test_the_bibtex_button_credits_semantic_scholar_if_it_is_used(stats):
    reply = cards.citation(PAPER, stats)
    (file,) = reply.attachments
    assert ("Semantic Scholar" in reply.content) is bool(stats)
    assert (b"Semantic Scholar" in file.content) is bool(stats)
