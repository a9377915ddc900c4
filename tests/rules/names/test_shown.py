"""A paper's authors as readers see them."""

import pytest

from bot.rules import names


@pytest.mark.parametrize(
    ("listed", "shown"),
    [
        ("On behalf of the CMS Collaboration", "CMS Collaboration"),
        ("on behalf of IceCube", "IceCube"),
        ("for the A2 Collaboration at MAMI", "A2 Collaboration at MAMI"),
        ("For BESIII Collaboration", "BESIII Collaboration"),
        ("and for the H1 Collaboration", "H1 Collaboration"),
        ("Representing the CDF Collaboration", "CDF Collaboration"),
        ("and Nora Quist", "Nora Quist"),
        ("STAR Collaboration:", "STAR Collaboration"),
    ],
)
def test_a_lead_in_is_not_shown(listed, shown):
    assert names.shown_authors([listed]) == (shown,)


@pytest.mark.parametrize(
    "nobody", [":", ".", "-", "3}", "", "et al.", "and others", "On behalf of the"]
)
def test_what_names_nobody_is_left_out(nobody):
    assert names.shown_authors(["Ada Brandt", nobody, "Omar Sesay"]) == ("Ada Brandt", "Omar Sesay")


def test_names_that_resemble_a_lead_in_stay():
    authors = (
        "On Tai Wong",
        "For Ming Lau",
        "Andy Ford",
        "The Anh Han",
        "The KLOE Collaboration",
        "王伟",
    )
    assert names.shown_authors(authors) == authors
