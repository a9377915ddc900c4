"""Names as people write and read them."""

from itertools import product

import pytest

from bot.rules import names
from bot.rules.names import printed


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Jörg K. Holm", ("Jörg K.", "Holm", "")),
        ("Joost van der Meer", ("Joost", "van der Meer", "")),
        ("Vega Prieto, Ana", ("Ana", "Vega Prieto", "")),
        ("T. R. Chase, Jr", ("T. R.", "Chase", "Jr")),
        ("R. -P. Voss", ("R.-P.", "Voss", "")),
        ("Naoki Ii", ("Naoki", "Ii", "")),
        (" The Aurora Collaboration", ("", "The Aurora Collaboration", "")),
        ("Sukarno", ("", "Sukarno", "")),
    ],
)
def test_a_name_is_split_for_citing(name, expected):
    assert names.parts(name) == expected


def test_groups_are_told_from_people():
    assert all(
        map(
            names.is_collaboration,
            ["Aurora Collaboration", "Team Aurora", "the Dust Working Group"],
        )
    )
    assert not any(
        map(names.is_collaboration, ["Ida Teamer", "Ida Holm (Aurora Collaboration)", ""])
    )


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Ida Holm, Tim Chase, and Ana\n  Vega", ["Ida Holm", "Tim Chase", "Ana Vega"]),
        (
            r"J\"org Holm \& R.P.~Voss; Sandy Anderson",
            ["Jörg Holm", "R. P. Voss", "Sandy Anderson"],
        ),
        (
            "Ida Holm (1), Ana Vega (1 and 2) ((1) Oslo, Norway (EU), (2) MIT)",
            ["Ida Holm", "Ana Vega"],
        ),
        ("Ida Holm (Oslo) Ana Vega (MIT", ["Ida Holm", "Ana Vega"]),
        ("Tim Chase, Jr., Bo Hall III", ["Tim Chase Jr.", "Bo Hall III"]),
        ("Kai-Wen (Kevin) Ho and Ida Holm", ["Kai-Wen Ho", "Ida Holm"]),
        ("Aurora Collaboration: I. Holm, et al.", ["Aurora Collaboration", "I. Holm"]),
        ("I. Holm for the Aurora Collaboration", ["I. Holm", "the Aurora Collaboration"]),
        ("I. Holm$^{1,2}$, A. Vega and 12 co-authors", ["I. Holm", "A. Vega"]),
        (" , - , ", []),
    ],
)
def test_an_author_line_is_split_into_names(line, expected):
    assert names.split_authors(line) == expected


def test_the_shortcut_for_bare_words_agrees_with_the_full_layout():
    words = [
        "Ada",
        "A.",
        "D",
        "D.",
        "Mei-Lin",
        "van",
        "Dr.",
        "Dr-Ing",
        "and",
        "Jr",
        "et",
        "al",
        "Ph.",
        "PhD",
        "Phil",
        "M.",
        "Sc",
        "MSc",
        "Team",
    ]
    for three in product(words, repeat=3):
        name = " ".join(three)
        assert printed.layout(name) == printed.layout(f" {name}"), name  # padded, it is not bare
