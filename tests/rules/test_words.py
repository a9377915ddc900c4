"""Queries for titles and abstracts, run by real SQLite."""

import re
import sqlite3
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import UserError
from bot.rules.words import MAX_WORDS, arxiv_query, expression, phrases

quick = settings(derandomize=True, deadline=None, database=None, max_examples=150)
SYNTAX = [
    *["AND", "OR", "NOT", "NEAR(", "title:", "au:", "x", "é", "İ", "ß", "王", "½", "_"],
    *"\"'“”()*^-+:{}\\ \0\u0301\ud800",
]
texts = st.text(max_size=30) | st.lists(st.sampled_from(SYNTAX), max_size=12).map("".join)


def matches(query, title):
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE VIRTUAL TABLE search USING fts5(title, tokenize = 'unicode61 remove_diacritics 2')")
        db.execute("INSERT INTO search VALUES (?)", [title])
        return bool(db.execute("SELECT 1 FROM search WHERE search MATCH ?", [expression(query)]).fetchall())


@pytest.mark.parametrize(
    ("query", "title", "found"),
    [
        ("matter DARK", "Dark and cold matter", True),
        ("dark energy", "Dark matter", False),
        ('"dark matter"', "Dark and cold matter", False),
        ("“dark matter” halo", "Halos of dark matter", True),
        ('"dark matter', "Matter is dark", True),
        ("self-attention", "Self attention", True),
        ("self-attention", "Attention to the self", False),
        ("the theory of lenses", "Lens theory", True),
        ("to be", "To be or not", True),
        ("schrodinger", "Schrödinger", True),
        ("İstanbul", "İstanbul", True),
        ("ﬁeld", "Field", True),
        ("dark NOT matter", "Dark energy", False),
        ("lens*", "Lensing", False),
        ("loss", "Los Alamos", False),
        ("IT security", "Food security", False),
        ('"as" doping', "Doping with As", True),
        ('"as" doping', "Doping with P", False),
        ("dark AND matter", "Dark matter", True),
        ("kagome/pressure kagome.metal", "Pressure on a kagome metal", True),
        ("Noether's theorem", "A Noether theorem", True),
        ("GPT-3.5", "GPT-5 in 3 steps", False),
        ("α-stable ΛCDM", r"$\alpha$-stable noise in $\Lambda$CDM", True),
    ],
)
def test_a_paper_matches_when_it_has_every_word_and_phrase(query, title, found):
    assert matches(query, title) is found


@pytest.mark.parametrize(
    "pair",
    [
        *("LLM LLMs", "galaxy galaxies", "mass masses", "gas gases", "cache caches", "ray rays", "epoch epochs"),
        *("bias biases", "lens lenses", "virus viruses", "GPU GPUs", "matrix matrices", "vertex vertices"),
        *("lattice lattices", "analysis analyses", "box boxes", "mesh meshes", "phase phases", "idea ideas"),
    ],
)
def test_a_plural_counts_as_its_singular(pair):
    one, many = pair.split()
    assert matches(one, many)
    assert matches(many, one)


def test_order_case_and_number_do_not_make_another_query():
    assert expression("Halos, dark") == expression("dark halo")


def test_a_long_text_is_cut():
    assert len(phrases(" ".join(f"word{n}" for n in range(500)))) == MAX_WORDS


@quick
@given(texts)
def test_any_text_is_a_valid_query_or_is_refused(text):
    if phrases(text):
        assert not matches(text, "unrelated0123")
    else:
        with pytest.raises(UserError, match="no word"):
            expression(text)


@quick
@given(texts)
def test_any_text_stays_inside_its_quotes_for_arxiv(text):
    terms = arxiv_query(text).split(" AND ") if arxiv_query(text) else []
    assert all(re.fullmatch(r'\(ti:"([A-Za-z0-9 ]+)" OR abs:"\1"\)', term) for term in terms)


def test_arxiv_is_asked_for_the_same_words():
    assert arxiv_query('"dark matter" in Zürich') == (
        '(ti:"dark matter" OR abs:"dark matter") AND (ti:"zurich" OR abs:"zurich")'
    )
