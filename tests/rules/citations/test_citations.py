"""When two records are one paper, and what a self-citation is."""

import pytest

from bot.rules.citations.citations import is_self_citation, marks


@pytest.mark.parametrize(
    ("title", "authors", "is_same"),
    [
        ("ETUDES on foam - a survey.", ["P. Barcelo", "A. N. Other"], True),
        ("Études on Foam: A Survey", ["Petra Ullman"], False),
        ("Études on Foam: A Survey II", ["Pablo Barceló"], False),
    ],
)
def test_records_without_a_common_id_are_one_by_title_and_first_author(title, authors, is_same):
    preprint = marks(["preprint"], "Études on Foam: A Survey", ["Pablo Barceló"])
    assert bool(set(preprint) & set(marks(["journal"], title, authors))) == is_same


def test_records_without_a_title_are_not_all_one():
    assert set(marks(["one"], "", [])).isdisjoint(marks(["other"], "?", []))


@pytest.mark.parametrize(
    ("followed", "printed", "expected"),
    [
        ("Annika Lindqvist", "A. Lindqvist", True),
        ("Annika Lindqvist", "Anders Lindqvist", False),
        ("Wei Wang", "Wei Wang", True),
        ("Wei Wang", "W. Wang", False),
    ],
)
def test_a_self_citation_names_the_followed_author(followed, printed, expected):
    assert is_self_citation(followed, ["Petra Ullman", printed]) == expected
