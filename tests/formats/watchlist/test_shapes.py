"""Real names that look like something else, and what stands beside a name."""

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
    *("Natalie Person", "A. Matter", "Tony Dear", "Debdoot Sheet"),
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


@pytest.mark.parametrize("text", ["Dark Matter", "Gravitational Waves", "Gemini Team"])
def test_what_has_the_shape_of_a_name_is_an_entry_whatever_it_means(text):
    assert names_in(lines("{name}", [*PEOPLE, text])) == [*PEOPLE, text]


@pytest.mark.parametrize("text", ["Koushiki", "Ting luo", "Kenneth Center", "LHCb collaboration"])
def test_what_lacks_that_shape_is_an_entry_only_if_arxiv_knows_it(text):
    content = lines("{name}", [*PEOPLE, text])
    assert names_in(content, signed=[text]) == [*PEOPLE, text]
    assert [problem.text for problem in read(content).problems] == [text]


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
    assert [entry.name for entry in read("# Our people\n\n" + lines(item)).entries] == PEOPLE


def test_several_linked_names_on_a_line_are_all_read():
    links = [f"[{name}](https://example.org)" for name in PEOPLE]
    assert names_in("- {}, {}, {} and {}".format(*links)) == PEOPLE
