import random

import pytest

from bot.rules import names
from bot.rules.names import signatures

SPELLINGS = [
    *("Annika Lindqvist", "A. Lindqvist", "A. M. Lindqvist", "Annika Maria Lindqvist"),
    *("Lindqvist Annika", "Anders Lindqvist", "B. Lindqvist", "Xiao-Ming Tao", "X. M. Tao"),
    *("Xiaoming Tao", "Jürgen Müller", "J. Mueller", "The Borealis Collaboration", ":"),
    *("Pieter van Heel Maas", "P. Maas", "Mike Smith", "Michael Smith", "Mausam"),
]


@pytest.mark.parametrize(
    ("authors", "signed"),
    [
        (["A. Lindqvist", "Annika M. Lindqvist"], "Annika M. Lindqvist"),
        (["Anders Lindqvist", "A. Lindqvist"], "A. Lindqvist"),
        (["Anders Lindqvist"], None),
    ],
)
def test_the_same_spelling_goes_before_a_possible_one(authors, signed):
    assert signatures.signature("Annika Lindqvist", authors) == signed


@pytest.mark.parametrize("seed", range(5))
def test_a_signature_is_found_whenever_an_author_may_be_the_name(seed):
    rng = random.Random(seed)
    for name in SPELLINGS[: SPELLINGS.index(":")]:
        authors = rng.sample(SPELLINGS, 4)
        may_be = [a for a in authors if names.compare(name, a) is not names.Likeness.DIFFERENT]
        assert signatures.signature(name, authors) in (may_be or [None])


def test_spellings_of_one_full_name_go_by_the_commonest():
    printed = [
        "Annika Maria Lindqvist",
        *["Annika Lindqvist"] * 2,
        "Anders Lindqvist",
        "A. Lindqvist",
    ]
    assert signatures.full_names(printed) == {
        "Annika Lindqvist": "Annika Lindqvist",
        "Annika Maria Lindqvist": "Annika Lindqvist",
        "Anders Lindqvist": "Anders Lindqvist",
    }
