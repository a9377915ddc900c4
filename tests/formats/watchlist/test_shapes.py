"""Real names that look like something else, and what only looks like a name."""

import pytest

from tests.formats.watchlist.lists import PEOPLE, lines, names_in, read

WORDS_AS_NAMES = [
    *(
        "Amara See",
        "See-Lian Ng",
        "Been Kim",
        "Are Raklev",
        "Mit Kotak",
        "Wei Tech Ang",
        "Jan Staff",
    ),
    *("Radu State", "Cody Reading", "Synge Todo", "Tomasz Wąs", "E. Richter-Was", "Peter de With"),
    *("Natalie Person", "A. Matter", "Tony Dear", "Debdoot Sheet", "Kenneth Center", "R. Group"),
]
PHRASES = [
    *(
        "See Below",
        "Dear All",
        "Dear Bob",
        "Further Reading",
        "Ohio State",
        "Dark Matter",
        "CERN Staff",
    ),
    *("Georgia Tech", "Quist Group", "Simons Center", "Technical Staff", "Last Updated", "go see"),
    *("Software Engineer", "Principal Investigator", "Bell Research", "Group Leader"),
]


def inverted(name):
    given, _, family = name.replace(" de ", " de_").rpartition(" ")
    return family.replace("_", " "), given


@pytest.mark.parametrize("name", WORDS_AS_NAMES)
def test_a_name_that_is_also_a_word_is_read_in_every_layout(name):
    people = [name, *PEOPLE[:2]]
    assert names_in(lines("{name}", people)) == people
    assert names_in(", ".join(people)) == people
    assert names_in("Name,Desk\n" + lines("{name},{n}", people)) == people
    assert names_in("Last,First\n" + lines("{name[0]},{name[1]}", map(inverted, people))) == people
    assert names_in(lines("{name[0]}, {name[1]}", map(inverted, people))) == people


@pytest.mark.parametrize("phrase", PHRASES)
def test_a_phrase_with_such_a_word_is_nobody(phrase):
    result = read(lines("{name}", [*PEOPLE, phrase]))
    assert [entry.name for entry in result.entries] == PEOPLE
    assert [problem.text for problem in result.problems] == [phrase]


@pytest.mark.parametrize(
    "form",
    [
        *(
            "{name} 0002",
            "{n}. {name} 0013 (MIT)",
            "{name} 0001, University of Oslo",
            "{name} 0102;",
        ),
        *(
            "PD Dr. {name}",
            "Assoc. Prof. {name}",
            "Univ.-Prof. Dr. rer. nat. {name}",
            "Dr.-Ing. {name}",
        ),
        *("Assistant Professor {name}", "{name}, PD Dr.", "{name}, Prof. Dr.", "{name}, M.Sc."),
    ],
)
@pytest.mark.parametrize("layout", ["{}", "Name | Desk\n{}"])
def test_ranks_and_dblp_numbers_are_dropped(form, layout):
    cell = form if layout == "{}" else form + " | {n}"
    assert names_in(layout.format(lines(cell))) == PEOPLE


@pytest.mark.parametrize(
    "digits", ["0000-0002-1825-0097\n2401.00010", "12\n34", "+47 22 85 50 50\n2024"]
)
def test_a_name_above_rows_of_digits_is_no_title(digits):
    assert [entry.name for entry in read(f"Nora Quist\n{digits}").entries] == ["Nora Quist"]


def test_rules_between_names_underline_no_title():
    assert names_in("\n---\n".join(PEOPLE)) == PEOPLE


@pytest.mark.parametrize(
    "form",
    [
        *(
            "- {}, Principal Investigator",
            "- {}, Head",
            "* **{}** (PI)",
            "{} Team Lead",
            "1. {}: Black Holes",
        ),
        *(
            "- {} – Lead, Black Holes",
            "- {}, PhD student, Uppsala",
            "- {} | Head | Uppsala",
            "- {}; Chair",
        ),
        *(
            "- ![Her Photo](a.png) {}, postdoc",
            "- Dr. {} - _Head_",
            "- {} · [Google Scholar](https://a.org)",
        ),
        *("- {}, Senior Lead", "- {}, Head of Imaging", "- Head: {}", "- {}, Master's student"),
    ],
)
def test_a_markdown_list_of_linked_names_gives_no_roles(form):
    item = form.format("[{name}](https://example.org/wiki/{n}_(physicist))")
    assert names_in("# Our people\n\n" + lines(item)) == PEOPLE


def test_several_linked_names_on_a_line_are_all_read():
    links = [f"[{name}](https://example.org)" for name in PEOPLE]
    assert names_in("- {}, {}, {} and {}".format(*links)) == PEOPLE
