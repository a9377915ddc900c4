"""What is refused, and how a query is put into words and into arXiv's language."""

import pytest

from bot.errors import UserError
from bot.rules.words import arxiv_query, describe, expression, without_operators
from bot.rules.words.parsing import MAX_DEPTH, MAX_WORDS
from tests.rules.words.index import matches


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("?*", "no word"),
        ("-lensing", "only excludes"),
        ('NOT "weak lensing" -(a OR b)', "only excludes"),
        ("quasar OR -lensing", "only excluded"),
        ("quasar -(-lensing)", "excludes an exclusion"),
        ("au:Brandt foam", "`author` option"),
        ("foam AND cat:cs.CL", "`category` option"),
        ("jr:Nature", "titles and abstracts only"),
        ("*conductor", "star"),
        ("(" * 50 + "foam" + ")" * 50, "deep"),
        (" ".join(f"w{n}" for n in range(MAX_WORDS + 1)), "too long"),
    ],
)
def test_a_refusal_names_its_cause(query, cause):
    with pytest.raises(UserError, match=cause):
        expression(query)


def test_the_deepest_brackets_are_within_what_sqlite_takes():
    query = "ti:yak"
    for _ in range(MAX_DEPTH):
        query = f"ant -elk ant OR ({query})"
    assert matches(query, "An ant")


@pytest.mark.parametrize(
    ("query", "reading"),
    [
        ("the quasar -lensing NOT jet", "“quasar”, but not “lensing” and not “jet”"),
        ("magnon OR phonon gas", "(“magnon” or “phonon”) and “gas”"),
        (
            '"news" OR (CMS "dark matter")',
            "exactly “news” or (exactly “CMS” and the phrase “dark matter”)",
        ),
        ("ti:superconduct* A*", "anything that starts with “superconduct” in the title and “A*”"),
        ("OR", "“or”"),
        ("Ti:sapphire", "“Ti” and “sapphire”"),
    ],
)
def test_the_reading_is_said_in_words(query, reading):
    assert describe(query) == f"Read as: {reading}."


@pytest.mark.parametrize(
    ("query", "asked"),
    [
        (
            '"dark matter" in Zürich',
            '((ti:"dark matter" OR abs:"dark matter") AND (ti:"zurich" OR abs:"zurich"))',
        ),
        (
            "ti:(magnon OR phonon gas*) -abs:γ",
            '(((ti:"magnon" OR ti:"phonon") AND ti:"gas*") ANDNOT abs:"gamma")',
        ),
        ("ti:C++ ti:A*", '(ti:"c++" AND ti:"a")'),
    ],
)
def test_arxiv_is_asked_the_same(query, asked):
    assert arxiv_query(query) == asked


@pytest.mark.parametrize(
    ("stored", "reworded"),
    [
        ("-lensing", "lensing"),
        ("quasar -lensing", "quasar lensing"),
        ("quantum NOT gate", "quantum not gate"),
        ("magnon OR (phonon | gas)", "magnon or phonon gas"),
        ("au:Brandt ti:foam", "au Brandt ti foam"),
        ('*conductor "neural net*" Sgr A*', 'conductor "neural net" Sgr A*'),
        ('"halo" "the" -"dark matter"', 'halo "the" "dark matter"'),
        ("'dark matter'", "dark matter"),
        ("hep-th duality", '"hep-th" duality'),
        ("MoS$_2$ -bulk", "MoS$_2$ bulk"),
    ],
)
def test_a_topic_without_operators_requires_all_its_words(stored, reworded):
    assert without_operators(stored) == reworded


@pytest.mark.parametrize(
    "stored", ['"dark matter", halos', "SU(2) AND C++", "C*-algebra", r"K\"ahler", "?", ""]
)
def test_a_topic_that_needs_no_rewording_stays_as_typed(stored):
    assert without_operators(stored) == stored
