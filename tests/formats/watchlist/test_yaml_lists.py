"""YAML files, and plain lists that happen to be valid YAML."""

import pytest

from bot.errors import UserError
from tests.formats.watchlist.lists import names_in, read

TWO = ["Nora Quist", "Inés Peña"]


@pytest.mark.parametrize(
    "text",
    [
        'authors:\n  - "Nora Quist"\n  - Peña, Inés\ntopics:\n  - "sparse attention"\n',
        "keywords: [Black Holes]\nauthors: [Nora Quist, 'Inés Peña']\nchannel: Paper Feed",
        "authors: [Nora Quist, Inés Peña]",
        "- name: Nora Quist\n  affiliation: Bell House\n- name: Inés Peña\n  interests:\n  - Black Holes",
        "- Name: Nora Quist\n  Office: Bell House\n- Name: Inés Peña\n  Office: Bell House",
        "- first_name: Nora\n  last_name: Quist\n- first_name: Inés\n  last_name: Peña",
        "nq:\n  name: Nora Quist\n  bio: Likes Foam\nip:\n  name: Inés Peña",
        "Nora Quist:\n  affiliation: Bell House\nInés Peña:\n  role: Big Boss",
        "name: Daily Digest\narxiv:\n  followed_authors:\n  - Nora Quist\n  - Inés Peña\n  exclude_authors: [Li Na]",
        "people:\n  faculty:\n  - name: Nora Quist\n    advisor: Li Na\n  Black Holes:\n  - Inés Peña",
        "- name: Black Holes\n  members:\n  - Nora Quist\n  - Inés Peña",
        "---\nname: Nora Quist\nrole: Big Boss\n---\nname: Inés Peña\nrole: Big Boss\n",
        "- name: Nora Quist\n  students: [Inés Peña]\n  email: a@example.org",
        "affiliations:\n- name: Bell House\nauthors:\n- name: Nora Quist\n- name: Inés Peña",
    ],
)
def test_only_the_names_are_read(text):
    assert names_in(text) == TWO
    assert "YAML" in read(text).notes[0]


def test_a_name_under_an_unknown_key_is_reported_by_its_line():
    result = read("authors:\n- Nora Quist\nstuff:\n- Black Holes\n- Li Na")
    assert [(entry.line, entry.name) for entry in result.entries] == [(2, "Nora Quist")]
    assert [(problem.line, problem.text) for problem in result.problems] == [
        (4, "Black Holes"),
        (5, "Li Na"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Theory:\n- Nora Quist\nExperiment:\n- Inés Peña",
        "theory:\n  - Nora Quist\nstudents:\n  - Inés Peña",
        "Authors:\n- Nora Quist: likes foam\nGuests:\n- Inés Peña (MIT)",
        "theory: Nora Quist\nexperiment: Inés Peña",
        "authors:\n- Nora Quist\n- Inés Peña",
        "members:\n- Nora Quist\nguests:\n- Inés Peña",
        "members:\n* Nora Quist\nalumni:\n* Inés Peña",
    ],
)
def test_a_plain_list_with_headings_and_dashes_is_read_whole(text):
    assert names_in(text) == TWO


@pytest.mark.parametrize("heading", ["Keywords:", "## Topics", "**Research interests:**"])
def test_what_a_plain_list_puts_under_keywords_is_nobody(heading):
    result = read(
        f"- Nora Quist\n{heading}\n- Black Holes\n- Sparse Attention\n- Foam\nGuests:\n- Inés Peña"
    )
    assert [entry.name for entry in result.entries] == TWO
    assert [problem.line for problem in result.problems] == [3, 4, 5]


@pytest.mark.parametrize(
    "text",
    [
        "name: Daily Digest\nsteps:\n- name: Set Up\n  run: make",
        "authors:\n- Nora Quist\n  bad: [\nsite_name: Foam Town",
        "authors: " + "[" * 5000 + "\nmax_results: 1",
        "site_name: x\nauthors:\n" + "- Nora Quist\n" * 30_000,
        "authors: &a [*a, *a]\nmax_results: 1",
    ],
    ids=lambda text: text[:20],
)
def test_yaml_without_readable_names_is_refused_as_yaml(text):
    with pytest.raises(UserError, match="YAML"):
        read(text)


@pytest.mark.parametrize("key", ["projects", "search", "fields", "research areas"])
def test_what_a_group_works_on_is_not_tracked(key):
    result = read(f"people:\n  - Nora Quist\n{key}:\n  - Black Holes\n")
    assert [entry.name for entry in result.entries] == ["Nora Quist"]
