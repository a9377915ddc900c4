"""A line break inside a name."""

import textwrap

import pytest

from tests.formats.watchlist.lists import PEOPLE, lines, names_in, read

GROUP = [
    "Nora Quist",
    "Omar Sesay",
    "Ida Marie Holm",
    "Joost van Dam",
    "Xiao-Yu Tan",
    "Ada J. Kent",
    "Inés Peña",
]
BIBTEX = (
    "Quist, Nora and Sesay, Omar and Holm, Ida Marie and van Dam, Joost and Tan, Xiao-Yu and "
    "Kent, Ada J. and Peña, Inés"
)


@pytest.mark.parametrize(
    "text", [BIBTEX, BIBTEX.replace(" and", ";"), " and ".join(GROUP), ", ".join(GROUP)]
)
@pytest.mark.parametrize("indent", ["", "   "])
def test_a_list_wrapped_at_any_width_invents_nobody_and_loses_nobody_in_silence(text, indent):
    for width in range(30, len(text)):
        result = read(textwrap.fill(text, width, subsequent_indent=indent))
        names = [entry.name for entry in result.entries]
        left_out = [problem.text for problem in result.problems]
        assert set(names) <= set(GROUP), width
        assert all(name in names or name in left_out for name in GROUP), width


@pytest.mark.parametrize(
    ("broken", "name"),
    [
        ("Pieter van\nHeel", "Pieter van Heel"),
        ("Mei-\nLin Ortega", "Mei-Lin Ortega"),
        ("Omar Se-\nsay", "Omar Sesay"),
        ("Holm,\n  Ida Marie", "Ida Marie Holm"),
        ('"Ida\nMarie Holm"', "Ida Marie Holm"),
    ],
)
def test_a_name_that_plainly_goes_on_is_joined(broken, name):
    assert names_in(lines("{name}") + broken) == [*PEOPLE, name]
    cell = broken.strip('"')
    assert names_in(f'Name,Desk\n"{cell}",1') == [name]


@pytest.mark.parametrize(
    ("cell", "signed"),
    [
        ("Ida Marie\nHolm", ["Ida Marie Holm"]),
        ("Juan Carlos\nGarcía López", ["Juan Carlos García López"]),
        ("Omar Sesay\nMia Kent", ["Omar Sesay", "Mia Kent"]),
        ("Omar Sesay\nOslo", ["Omar Sesay"]),
    ],
)
@pytest.mark.parametrize("form", ['"{name}"', '"{name}",{n}'])
def test_the_records_settle_a_cell_that_may_hold_one_name_or_two(cell, signed, form):
    assert names_in(lines(form, ["Name", *PEOPLE, cell]), signed) == PEOPLE + signed


def test_a_cell_with_a_list_or_an_affiliation_is_read_by_lines():
    result = read('Name,Desk\n"{}\n{}\n{}",1\n"{}\nUniversity of Oslo",2'.format(*PEOPLE))
    assert [entry.name for entry in result.entries] == PEOPLE


@pytest.mark.parametrize(
    "text",
    [
        "{}, {}, {}\n{}, {}, {}\n{}",
        "{}, {}, {}\n  {}\n  {}\n  {}\n  {}",
        "{} et al\n{}\n{}\n{}\n{}\n{}\n{}",
        "{}; {}\n{}; {}\n{}; {}; {}",
        "{} and {}\n{} and {}\n{}\n{}\n{}",
    ],
)
def test_lines_that_end_with_a_whole_name_stay_apart(text):
    assert names_in(text.format(*GROUP)) == GROUP


@pytest.mark.parametrize(
    ("broken", "name"),
    [
        ("Ida Marie\nHolm", "Ida Marie Holm"),
        ("- Gabriel García\n  Márquez", "Gabriel García Márquez"),
        ("4. Ida Marie\n   García López", "Ida Marie García López"),
    ],
)
def test_half_of_a_broken_name_is_not_tracked(broken, name):
    assert names_in(lines("{name}") + broken) == [*PEOPLE, name]


def test_a_name_broken_after_its_initial_is_joined():
    assert names_in(lines("{name}") + "Ida M.\nHolm") == [*PEOPLE, "Ida M. Holm"]


@pytest.mark.parametrize("text", [lines("- {name}\n  Lund"), lines("{name}") + "Koushiki"])
def test_a_town_or_a_single_name_leaves_the_name_above_it_alone(text):
    assert [entry.name for entry in read(text, signed=PEOPLE).entries] == PEOPLE


@pytest.mark.parametrize("below", ["Omar Sesay", "Omar Sesay, Oslo", "Omar Sesay (MIT)"])
def test_a_country_does_not_become_part_of_the_name_below_it(below):
    result = read(f"Nora Quist, Tel Aviv, Israel\n{below}", signed=["Nora Quist", "Omar Sesay"])
    assert [entry.name for entry in result.entries] == ["Nora Quist", "Omar Sesay"]
