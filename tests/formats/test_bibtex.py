from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.formats import bibtex, exports, latex
from bot.formats.works import Work
from storage.models.paper import Paper
from tests.formats.rendering import bibtex_entries, render

PAPER = Paper(
    "2312.04560",
    "Tidal Tails",
    ("Inés Roca", "Tom Hale"),
    categories=("astro-ph.GA", "gr-qc"),
    published=datetime(2023, 12, 7, tzinfo=UTC),
    updated=datetime(2025, 3, 1, tzinfo=UTC),
)
PIECES = [*'{}$\\%&#_^@,="\n a', r"\{", r"\}", r"\(", r"\)", r"\url{", " and ", "@misc{x,"]
PIECES += [r"\sqrt", r"\frac", r"\textcolor", r"\unicode{x7b}", "｛", "₂", "["]
soup = st.lists(st.sampled_from(PIECES), max_size=15).map("".join)


def written_entry(paper, **options):
    return bibtex.entry(Work.of_paper(paper), **options)


def key_of(paper):
    return bibtex.key(Work.of_paper(paper))


def fields(paper):
    (entry,) = bibtex_entries(written_entry(paper))
    return entry


def test_an_entry_has_the_first_year_and_the_eprint_fields():
    assert fields(PAPER) == {
        "ENTRYTYPE": "misc",
        "ID": "Roca:2312.04560",
        "author": r"Roca, In{\'e}s and Hale, Tom",
        "title": "{Tidal Tails}",
        "year": "2023",
        "month": "dec",
        "abbr": "arXiv",
        "arxiv": "2312.04560",
        "eprinttype": "arxiv",
        "eprint": "2312.04560",
        "archiveprefix": "arXiv",
        "primaryclass": "astro-ph.GA",
        "howpublished": "arXiv:2312.04560",
        "url": "https://arxiv.org/abs/2312.04560",
    }


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (
            {"journal_ref": "J. Tides 12 (2024) 7-19"},
            {"ENTRYTYPE": "article", "journal": "J. Tides", "volume": "12", "pages": "7--19"}
            | {"year": "2024", "month": None, "note": "arXiv:2312.04560", "howpublished": None},
        ),
        (
            {"journal_ref": "Tides; 2024; 39(20) pp 7 - 19"},
            {"journal": "Tides", "note": "Tides; 2024; 39(20) pp 7 - 19. arXiv:2312.04560"},
        ),
        (
            {"comment": "Accepted at the Workshop on Tides 2024"},
            {"ENTRYTYPE": "inproceedings", "year": "2024", "note": "Accepted. arXiv:2312.04560"},
        ),
        (
            {"comment": "Submitted to J. Tides", "doi": "10.5281/zenodo.7"},
            {"ENTRYTYPE": "misc", "journal": None, "month": "dec", "doi": "10.5281/zenodo.7"},
        ),
        (
            {"comment": "This paper has been withdrawn", "journal_ref": "J. Tides 1 (2024) 7"},
            {"ENTRYTYPE": "misc", "note": "Withdrawn", "howpublished": "arXiv:2312.04560"},
        ),
    ],
)
def test_an_entry_cites_the_published_version_under_the_same_key(record, expected):
    entry = fields(replace(PAPER, **record))
    assert {name: entry.get(name) for name in expected} == expected
    assert (entry["ID"], entry["eprint"]) == ("Roca:2312.04560", PAPER.id)


def test_a_long_author_list_can_be_shortened():
    paper = replace(PAPER, authors=("Tom Hale", ":", "Ada Brandt", "Omar Sesay"))
    assert "author = {Hale, Tom and Brandt, Ada and others}," in written_entry(paper, max_authors=2)
    assert written_entry(paper, max_authors=3) == written_entry(paper)


@pytest.mark.parametrize(
    ("first_author", "label"),
    [
        ("Piet van der Veen", "vanderVeen"),
        ("Łucja Černá", "Cerna"),
        ("The Lyra Collaboration", "Lyra"),
        ("On behalf of the Lyra Collaboration", "On"),
        ("Harbour AI Lab", "Lab"),
        (":", "arXiv"),
    ],
)
def test_keys_are_those_of_the_first_release(first_author, label):
    assert key_of(replace(PAPER, authors=(first_author, "Tom Hale"))) == f"{label}:2312.04560"


def test_a_key_survives_a_revision_and_differs_between_papers():
    assert key_of(replace(PAPER, title="Renamed", published=None, version=3)) == key_of(PAPER)
    assert key_of(replace(PAPER, id="2312.04561")) != key_of(PAPER)
    assert key_of(Paper("hep-th/9711001", "Old", ())) == "arXiv:hep-th/9711001"


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("The Search and Survey Collaboration", "{The Search and Survey Collaboration}"),
        ("Piet van der Veen", "van der Veen, Piet"),
        ("Carl Webb Jr.", "Webb, Jr., Carl"),
        ("Łucja Černá", r"{\v{C}}ern{\'a}, {\L}ucja"),
        ("Suparna", "{Suparna}"),
        ("Harbour AI Lab", "{Harbour AI Lab}"),
        ("Harbour Quantum", "{Harbour Quantum}"),
        ("Lantern Data Systems", "{Lantern Data Systems}"),
        ("ByteDance Seed", "{ByteDance Seed}"),
        ("Harbour AI", "{Harbour AI}"),
        ("Lantern Robotics Inc.", "{Lantern Robotics Inc.}"),
        ("Centre for Tidal Studies", "{Centre for Tidal Studies}"),
        ("Northern Data Center", "{Northern Data Center}"),
        ("On behalf of the Lyra Collaboration", "{Lyra Collaboration}"),
        ("Wei Ai", "Ai, Wei"),
        ("Ann Center", "Center, Ann"),
        ("Marc Vidal-Company", "Vidal-Company, Marc"),
    ],
)
def test_names_are_written_so_that_bibtex_splits_them_rightly(name, written):
    assert f"author = {{{written}}}," in written_entry(replace(PAPER, authors=(name,)))


def test_a_title_keeps_its_case_and_compiles_without_unicode_support():
    assert (
        fields(replace(PAPER, title=r"\emph{DNA} in α"))["title"]
        == r"{{}\emph{DNA} in \ensuremath{\alpha}}"
    )


@pytest.mark.parametrize(
    ("journal_ref", "comment", "year", "month"),
    [
        ("Icarus, Volume 189, July 2007, Pages 246-255", "", "2007", "jul"),
        ("Proc. Foam Conference, Dec. 4-8, 2016", "", "2016", "dec"),
        ("ApJL 826, L13, 2016 July 20", "", "2016", "jul"),
        ("J. Foam 7, 1 (2017); erratum May 2018", "", "2017", None),
        ("", "Accepted at ACL 2024", "2024", None),
        ("", "Accepted for publication in ApJ", "2024", "mar"),
    ],
)
def test_a_month_is_given_only_for_the_version_that_is_cited(journal_ref, comment, year, month):
    submitted = datetime(2024, 3, 5, tzinfo=UTC)
    cited = fields(replace(PAPER, journal_ref=journal_ref, comment=comment, published=submitted))
    assert (cited["year"], cited.get("month")) == (year, month)


def test_the_note_is_a_comment_that_starts_no_entry():
    text = render(
        [PAPER],
        exports.ExportFormat.bibtex,
        title="@misc{x,\ntitle={y}}",
        is_complete=False,
    ).decode()
    assert "% This list may be incomplete.\n" in text
    assert text.count("@") == 1


@settings(derandomize=True, max_examples=120, deadline=None)
@given(soup)
def test_no_text_breaks_out_of_its_field(text):
    paper = replace(PAPER, title=text, abstract=text, authors=(text,), doi=text, journal_ref=text)
    assert all(latex.is_balanced(line) for line in written_entry(paper).splitlines()[1:-1])
    assert fields(paper)["eprint"] == PAPER.id
