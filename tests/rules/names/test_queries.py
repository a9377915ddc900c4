"""Terms for arXiv's search, and suggestions when it finds nothing."""

import pytest

from bot.rules import names


def reaches(terms, printed):
    """As on arXiv: one author has all the words of some term, and only spaces and dots divide words."""
    words = set(printed.lower().replace(".", " ").split())
    return any(set(term.split()) <= words for term in terms)


@pytest.mark.parametrize(
    "spellings",
    [
        ["Jianguo Shen", "Jian-Guo Shen", "Jian Guo Shen"],
        ["Shen Jianguo", "Shen Jian-Guo"],
        ["Sunghoon Park", "Sung-Hoon Park", "Sung Hoon Park"],
        ["Kenichi Mori", "Ken-ichi Mori", "Ken'ichi Mori", "Ken’ichi Mori"],
        ["Ana Sol Vega Prieto", "Ana-Sol Vega-Prieto", "Ana Sol Vega-Prieto"],
        ["Joost van der Meer", "Joost K. Vandermeer"],
        ["Ana de la Cruz", "Ana Delacruz"],
        ["Ida Holm", "Dr. Ida M. Holm Jr"],
        ["R.-P. Voss", "R. -P. Voss", "R. P. Voss"],
        ["Maeve O'Hara", "Maeve O’Hara"],
        ["The Aurora/Borealis Collaboration", "Aurora/Borealis Collaboration"],
    ],
)
def test_each_spelling_reaches_the_others(spellings):
    for typed in spellings:
        assert [
            printed for printed in spellings if not reaches(names.search_terms(typed), printed)
        ] == []


def test_a_plain_name_needs_one_term_however_it_is_typed():
    for typed in ("Jörg Holm", "JORG  HOLM", r"Holm, J\"org K."):
        assert names.search_terms(typed) == ["jorg holm"]


def test_query_syntax_is_stripped():
    assert names.search_terms('Id*a" \\Holm?)') == ["ida holm"]
    assert names.search_terms('"*"') == names.possible_terms('"*"') == []


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("Ida Holm", "I. M. Holm"),
        ("I. Holm", "Ida Holm"),
        ("Ida Marie Holm", "Ida Holm"),
        ("Ana Vega Prieto", "A. Vega-Prieto"),
        ("Michael Voss", "Mike Voss"),
        ("Robert Voss", "Bob Voss"),
        ("Bill Voss", "William Voss"),
        ("Thomas Voss", "Th. Voss"),
        ("Christian Voss", "Chr. Voss"),
        ("Yuri Orlov", "Yu. A. Orlov"),
    ],
)
def test_possible_terms_reach_what_search_terms_miss(typed, printed):
    assert not reaches(names.search_terms(typed), printed)
    assert reaches(names.possible_terms(typed), printed)


def test_suggestions_are_near_names_best_first():
    candidates = [
        "Omar Diallo",
        "A. Lindstrom",
        "Anika Lindström",
        "ANIKA LINDSTROM",
        "Annika Lindström",
    ]
    assert names.suggest("Annika Lindstrom", candidates) == ["Anika Lindström", "A. Lindstrom"]
    assert names.suggest("Annika Lindstrom", candidates, limit=1) == ["Anika Lindström"]


@pytest.mark.parametrize(
    "typed", ["Lindstrom Annika", "Lindstorm Annika", "Annika Lindstorm", "Lindstrom"]
)
def test_a_swapped_mistyped_or_partial_name_gets_a_suggestion(typed):
    assert names.suggest(typed, ["Omar Diallo", "Annika Lindström", "-"]) == ["Annika Lindström"]


def test_junk_gets_no_suggestion():
    assert names.suggest("?", ["Ida Holm", "!"]) == []


@pytest.mark.parametrize("pair", [("Anne LeBrun", "Anne Le Brun"), ("Yves LeCun", "Yves Le Cun")])
def test_a_joined_and_a_split_article_find_each_other(pair):
    assert names.reaches(*pair)
    assert names.reaches(*reversed(pair))
