"""Random queries on random papers, against a model that knows nothing of FTS5, TeX or parsing."""

import random
import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import UserError
from bot.rules import words
from tests.rules.words.index import matching

quick = settings(derandomize=True, deadline=None, database=None, max_examples=300)

# Each word's ways of being written: in the singular, and in the plural.
VOCABULARY = {
    "quasar": (["quasar", "Quasar", r"\textbf{Q}uasar"], ["quasars"]),
    "supernova": (["supernova", r"\emph{supernova}"], ["supernovae", "Supernovas"]),
    "spectrum": (["spectrum"], ["spectra"]),
    "superfluid": (["superfluid"], ["superfluids"]),
    "gamma": (["gamma", "γ", r"$\gamma$"], []),
    "mos2": (["MoS2", "MoS₂", "MoS$_{2}$"], []),
    "orsted": (["Orsted", "Ørsted", r"{\O}rsted"], []),
    "c++": (["C++", r"C\texttt{++}"], []),
    "new": (["new"], []),
    "news": (["news"], []),
}
FIELDS = {"": (0, 1), "ti:": (0,), "abs:": (1,)}


def random_text(chance):
    """A list of (word, is it plural)."""
    chosen = chance.choices(list(VOCABULARY), k=chance.randint(0, 5))
    return [(word, bool(VOCABULARY[word][1]) and chance.random() < 0.4) for word in chosen]


def written(chance, text):
    return " ".join(chance.choice(VOCABULARY[word][plural]) for word, plural in text)


def random_term(chance):
    """The term as typed, and a test of one text."""
    first, second = chance.choices(list(VOCABULARY), k=2)
    typed = written(chance, [(first, False)])
    match chance.choice(["word", "word", "exact", "phrase", "prefix"]):
        case "word":
            return typed, lambda text: first in dict(text)
        case "exact":
            return f'"{typed}"', lambda text: (first, False) in text
        case "phrase":
            phrase = f'"{typed} {written(chance, [(second, False)])}"'
            return phrase, lambda text: any(
                one == (first, False) and other[0] == second for one, other in pairwise(text)
            )
        case _:
            start = chance.choice(["su", "super", "superf", "qua", "ne"])
            return f"{start}*", lambda text: any(word.startswith(start) for word, _ in text)


def random_operand(chance, depth):
    """The operand as typed, and a test of one paper."""
    if depth and chance.random() < 0.25:
        typed, test = random_query(chance, depth - 1)
        return f"({typed})", test
    typed, test = random_term(chance)
    field = chance.choice(["", "", "", "ti:", "abs:"])
    return field + typed, lambda paper: any(test(paper[part]) for part in FIELDS[field])


def random_query(chance, depth):
    groups = [
        [random_operand(chance, depth) for _ in range(chance.randint(1, 2))]
        for _ in range(chance.randint(1, 2))
    ]
    excluded = [random_operand(chance, depth) for _ in range(chance.randint(0, 1))]
    parts = [" OR ".join(typed for typed, _ in group) for group in groups]
    parts += [chance.choice(["-", "NOT ", "ANDNOT "]) + typed for typed, _ in excluded]
    chance.shuffle(parts)

    def test(paper):
        has_all = all(any(option(paper) for _, option in group) for group in groups)
        return has_all and not any(unwanted(paper) for _, unwanted in excluded)

    return chance.choice([" ", " AND ", ", "]).join(parts), test


@pytest.mark.parametrize("seed", range(4))
def test_a_query_matches_what_the_model_says(seed):
    chance = random.Random(seed)
    papers = [(random_text(chance), random_text(chance)) for _ in range(30)]
    texts = [(written(chance, title), written(chance, abstract)) for title, abstract in papers]
    for _ in range(100):
        query, test = random_query(chance, depth=1)
        expected = {position for position, paper in enumerate(papers) if test(paper)}
        assert matching(words.expression(query), texts) == expected, query


SYNTAX = [
    *[
        "AND",
        " OR ",
        " NOT ",
        "NEAR(",
        "title:",
        "au:",
        "x",
        "word",
        "é",
        "İ",
        "ß",
        "王",
        "½",
        "_",
        "γ",
        "²",
        "$",
    ],
    *[r"\unicode{xd800}", r"\bf", *"\"'“”()*^-+#:{}\\  \0\u0301\ud800"],
]
any_text = st.text(max_size=30) | st.lists(st.sampled_from(SYNTAX), max_size=14).map("".join)


@quick
@given(any_text)
def test_any_text_is_a_valid_query_or_is_refused(text):
    if words.is_query(text):
        assert matching(words.expression(text), [("", "")]) == set()


@quick
@given(any_text)
def test_any_text_is_reworded_once_and_then_has_no_exclusion_prefix_or_field(text):
    reworded = words.without_operators(text)
    assert words.without_operators(reworded) == reworded
    if words.is_query(reworded):
        assert not re.search(r'\) NOT [("]|" NOT "(?!0caps)|"\*| : ', words.expression(reworded))


@quick
@given(any_text)
def test_any_text_stays_inside_its_quotes_for_arxiv(text):
    try:
        query = words.arxiv_query(text)
    except UserError:
        return
    operators = re.sub(r'(?:ti|abs):"[a-z0-9][a-z0-9 +#]*\*?"', "", query)
    assert re.fullmatch(r"(?:[() ]|ANDNOT|AND|OR)*", operators)
