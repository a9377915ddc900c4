"""Names in PubMed's style: the family name, then initials."""

import pytest

from tests.formats.watchlist.lists import PEOPLE, lines, names_in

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


def test_a_middle_initial_does_not_end_a_list_of_authors():
    assert names_in("Ada J. Kent and Inés Peña (2020)") == ["Ada J. Kent", "Inés Peña"]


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
    assert names_in(separator.join(people), signed=["Vinod P"]) == people


@pytest.mark.parametrize(("signed", "name"), [([], "A. J. Brandt"), (["Brandt AJ"], "Brandt AJ")])
def test_the_records_settle_one_such_name_among_full_names(signed, name):
    assert names_in(lines("{name}", [*PEOPLE, "Brandt AJ"]), signed) == [*PEOPLE, name]
