"""Names in PubMed's style: the family name, then initials."""

import pytest

from tests.formats.watchlist.lists import PEOPLE, lines, names_in, read

STYLED = ["Brandt AJ", "Sesay O", "van Dam JK", "Peña Ruiz É", "Li X"]
TURNED = ["A. J. Brandt", "O. Sesay", "J. K. van Dam", "É. Peña Ruiz", "X. Li"]


@pytest.mark.parametrize(
    "text",
    [
        ", ".join(STYLED) + ".",
        ",".join(STYLED),
        "; ".join(STYLED),
        ", ".join(STYLED) + ", et al.",
        "{}, {}, {}, {} and {}".format(*STYLED),
        "{}, {},\n{}, {}, {}".format(*STYLED),
        "{}, {}\n{}, {}, {}".format(*STYLED),
        "Brandt AJ, Sesay O, van Dam\nJK, Peña Ruiz É, Li X.",
        "1. {}, {}, {}, {}, {}. Foam, Sand and Black Holes. Acta Spumae. 2020;12:3-4.".format(
            *STYLED
        ),
        "{}, {}, {}, {}, {}. Foam. 2020.".format(*STYLED),
        "Brandt A.J., Sesay O., van Dam J.K., Peña Ruiz É., Li X.",
        "Authors: " + ", ".join(STYLED),
        lines("{name}", STYLED),
        lines("{name}, University of Oslo", STYLED),
        "Name,Desk\n" + lines("{name},{n}", STYLED),
        'Title,Authors\nFoam,"{}, {}"\nSand,"{}, {}, {}."'.format(*STYLED),
    ],
)
def test_the_initials_move_to_the_front(text):
    assert names_in(text) == TURNED


def test_suffixes_hyphens_and_groups_come_through():
    text = "Chase TR Jr, Kent M 3rd, Roy J-P; ATLAS Collaboration."
    assert names_in(text) == ["T. R. Chase Jr", "M. Kent III", "J.-P. Roy", "ATLAS Collaboration"]


@pytest.mark.parametrize(
    "people",
    [
        ["Hongyu LI", "Zeyu HU", "Kit NG"],
        ["Ada KIM", "Omar FOX", "Mia REY"],
        ["Vinod P", "Ada J. Kent", "Li Na"],
    ],
)
@pytest.mark.parametrize("separator", ["\n", "; "])
def test_a_family_name_in_capitals_is_not_initials(people, separator):
    assert names_in(separator.join(people)) == people


def test_one_such_name_among_full_names_is_left_out_with_the_reason():
    result = read(lines("{name}", [*PEOPLE, "Brandt AJ"]))
    assert [entry.name for entry in result.entries] == PEOPLE
    assert [(problem.text, "initials" in problem.reason) for problem in result.problems] == [
        ("Brandt AJ", True)
    ]
