"""The operator's .bib file."""

import json
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

import feedparser
import lxml.html
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.errors import UserError
from bot.formats import bibtex, exports, latex
from bot.formats.exports import ExportFormat
from bot.formats.extra import reader
from bot.formats.extra.merging import Extra
from bot.formats.works import Header, TrackedPerson, Work
from bot.rules.papers.periods import Period
from storage.models.paper import Paper
from tests.formats.rendering import bibtex_entries

ADA = TrackedPerson("Ada Brandt", ("Ada Brandt",))
PAPER = Paper(
    "2402.00001",
    "Chunking by mist",
    ("Ada Brandt", "Omar Sesay"),
    abstract="We chunk.",
    categories=("cs.CL",),
    published=datetime(2024, 2, 1, tzinfo=UTC),
    doi="10.1234/mist",
)
LISTED = Work.of_paper(PAPER, people=[ADA])
BOOK = "@book{foam, title={Foam}, author={Brandt, A.}, publisher={Bell House}, year=2022}"
AL_FOLIO = r"""---
---
@STRING{fl = "Foam" # { Letters}}
% @article{old, title = {Commented out}}
@comment{
  @book{older, title = {Commented out too}}
}
@ARTICLE{brandt2021,
  abbr = {FL},
  TITLE = {{CO}$_2$ in \emph{wet} {F}oam: 9% more},
  % note = {dropped, for now},
  Author = "Brandt*, Ada and van der Veen$^\dagger$, Piet, and {Lyra and Co} and
    Roca, In{\'e}s and others",
  journal = FL, volume = 7, number = {2}, pages = {11--19}, % checked
  year = {2021}, year = {2021}, month = sept, keywords = {},
  doi = {https://doi.org/10.1234/foam\_7},
  html = {https://example.org/a_(b)}, pdf = {foam_7.pdf}, code = {https://example.org/code},
  selected = true
}
"""


@pytest.fixture
def notes():
    return []


@pytest.fixture
def read(tmp_path, notes):
    def read(text, encoding="utf-8"):
        path = tmp_path / "extra.bib"
        path.write_text(text, encoding)
        return reader.read([path], notes.append)

    return read


def merged(works, listed=(LISTED,), unlisted=(), since="", until="", category=""):
    return Extra(works, [ADA], [], Period(since, until), category).merged(listed, unlisted)


def written(works, form):
    return b"".join(exports.stream(works, form, Header("Lab").describing(works))).decode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_for_al_folio_reads_as_it_is(read, encoding):
    (work,) = read(AL_FOLIO.replace(r"{\'e}", "é").replace("\n", "\r\n"), encoding)
    assert work.title == r"CO$_2$ in \emph{wet} Foam: 9% more"
    assert work.authors == ("Ada Brandt", "Piet van der Veen", "Lyra and Co", "Inés Roca", "et al.")
    assert (work.date, work.reference) == ("2021-09", "Foam Letters 7(2), 11–19 (2021)")
    assert (work.doi, work.url) == ("10.1234/foam_7", "https://example.org/a_%28b%29")
    assert (work.pdf_url, work.code_url) == ("", "https://example.org/code")


def test_bibtex_keeps_an_entrys_own_key_and_fields(read):
    (entry,) = bibtex_entries(written(read(AL_FOLIO), ExportFormat.bibtex))
    assert entry["title"] == r"{CO}$_2$ in \emph{wet} {F}oam: 9\% more"
    kept = [entry[name] for name in ("ID", "journal", "month", "pdf", "selected")]
    assert kept == ["brandt2021", "Foam Letters", "sep", "foam_7.pdf", "true"]


@pytest.mark.parametrize(
    ("broken", "line", "cause"),
    [
        ("@book{b,\n title={A}\n year={2020}}", 3, "comma is missing before “year="),
        ('@book{b,\n title="A"\n year=2020}', 3, "comma is missing"),
        ("@book{b,\n title={A},\n year={2020", 2, "lacks a brace"),
        ("@book{b,\n title={A {B},\n year={2020}}\n@book{c,}", 2, "lacks a brace"),
        ("@book{b, year=2020,\n title={A}},\n publisher={P}}", 3, "after the end of its entry"),
        ("@book{b, year=2020,\n title={A \\{ B}}", 3, "do not pair up"),
        ("@book b,\n title={A}}", 2, "opening brace"),
        ("@book{b, title={A}, year=2020,\n journal=prd}", 3, "defines prd"),
        ("@book{b, title={A}, year=2020,\n TITLE={B}}", 3, "two different values for title"),
        ("@book{, title={A}, year=2020}", 2, "key of one word"),
        ("@comment{\n@book{b}\n}\n@comment{", 5, "never closed"),
        ("@book{b, year=2020}", 2, "has no title"),
        ("@string{a={xx}}" + "@string{a=a#a}" * 40, 2, "over 200,000 characters"),
    ],
)
def test_a_broken_entry_is_refused_with_its_line(read, broken, line, cause):
    with pytest.raises(UserError, match=f"extra.bib, line {line}: .*{cause}"):
        read(f"{BOOK}\n{broken}")


def test_a_repeated_key_loses_no_work(read, notes):
    works = read(f"{BOOK}\n{BOOK}\n@book{{Foam, title={{B}}}}\n@book{{foam-2, title={{C}}}}")
    assert [(work.key, work.title) for work in works] == [
        ("foam", "Foam"),
        ("Foam-3", "B"),
        ("foam-2", "C"),
    ]
    assert ["line 2: foam repeats" in notes[0], "line 3: Foam is also" in notes[1]] == [True, True]


@pytest.mark.parametrize(
    ("fields", "date", "label"),
    [
        ("journal={Tides}, year={2024a}", "2024", "Tides, 2024"),
        ("journal={Tides}, year={to appear}", "", "Accepted in Tides"),
        ("journal={Tides}, year={In press, 2025}", "2025", "Accepted in Tides, 2025"),
        ("journal={Tides}, volume=7", "", "Tides 7"),
        ("booktitle={ACL 2024}", "2024", "ACL 2024"),
    ],
)
def test_a_year_may_be_odd_or_missing(read, fields, date, label):
    (work,) = read(f"@article{{k, title={{A}}, {fields}}}")
    assert (work.date, work.reference) == (date, label)


@pytest.mark.parametrize("form", ExportFormat)
def test_an_undated_work_comes_first_and_is_given_no_year(read, form):
    text = written(merged(read("@book{k, title={Lava}}")), form)
    assert text.index("Lava") < text.index("Chunking")
    assert "9999" not in text
    assert (">Undated</h2>" in text) == (form is ExportFormat.html)


def test_a_file_may_be_empty_but_not_missing_or_of_another_kind(read, tmp_path):
    assert read("") == read("---\n---\n% Nothing yet\n") == []
    with pytest.raises(UserError, match="not a BibTeX file"):
        read("TY  - BOOK\nTI  - Foam\n")
    with pytest.raises(UserError, match=r"Cannot read .*absent\.bib"):
        reader.read([tmp_path / "absent.bib"], print)


@pytest.mark.parametrize(
    ("kind", "fields", "label"),
    [
        ("phdthesis", "school={Lyra University}", "PhD thesis, Lyra University, 2024"),
        ("article", "journal={arXiv preprint arXiv:2402.00001}", ""),
        ("misc", "publisher={Zenodo}", ""),
        ("article", "journal={Under review at Tides}", ""),
        ("article", "journal={Tides}, note={Submitted}", ""),
        ("article", "journal={Tides}, note={To appear}", "Accepted in Tides, 2024"),
        ("article", "journal={Tides (in press)}", "Accepted in Tides, 2024"),
        ("inproceedings", "booktitle={Accepted at ACL 2024}", "Accepted at ACL 2024"),
        ("article", r"journal={\mnras}", "MNRAS, 2024"),
        ("article", r"journal={\aap}", "A&A, 2024"),
        ("article", "journal={arXiv}, booktitle={ACL 2024}", "ACL 2024"),
        ("inproceedings", "crossref={all}", "Mist Days, 2024"),
    ],
)
def test_an_entry_claims_only_the_venue_that_it_names(read, kind, fields, label):
    parent = "@proceedings{all, title={Mist Days}, year=2024}"
    work, _ = read(f"@{kind}{{k, title={{A}}, year=2024, {fields}}}\n{parent}")
    assert work.publication.label == label


@pytest.mark.parametrize(
    "fields",
    [
        "title={New}, eprint={2402.00001v2}",
        "title={New}, arxiv={2402.00001}",
        "title={New}, url={https://arxiv.org/abs/2402.00001}",
        "title={New}, doi={10.1234/MIST}",
        "title={Chunking by {M}ist.}",
    ],
)
def test_an_entry_replaces_its_paper_under_the_papers_key(read, fields):
    (work,) = merged(read(f"@inproceedings{{mist, booktitle={{Mist Days}}, year=2025, {fields}}}"))
    assert (work.id, work.year, work.publication.venue) == (PAPER.id, "2025", "Mist Days")
    assert (work.authors, work.abstract, work.people) == (PAPER.authors, PAPER.abstract, (ADA,))
    (entry,) = bibtex_entries(bibtex.entry(work))
    assert (entry["ID"], entry["ids"]) == ("Brandt:2402.00001", "mist")
    assert (entry["eprint"], entry["note"]) == (PAPER.id, "arXiv:2402.00001")


def test_a_thesis_of_the_same_title_and_a_second_version_are_works_of_their_own(read):
    works = read(
        "@phdthesis{thesis, title={Chunking by mist}, year=2023}"
        "@inproceedings{short, title={A}, year=2025, arxiv={2402.00001}}"
        "@article{long, title={B}, year=2026, arxiv={2402.00001}}"
    )
    assert [work.id for work in merged(works)] == ["long", PAPER.id, "thesis"]


@pytest.mark.parametrize(
    ("entry", "kind", "journal"),
    [
        ("@misc{m, arxiv={2402.00001}, code={https://example.org}}", "article", "J. Mist"),
        ("@misc{m, title={Chunking by Mist}}", "article", "J. Mist"),
        ("@article{m, arxiv={2402.00001}, journal={Tides}}", "article", "Tides"),
        ("@unpublished{m, arxiv={2402.00001}}", "unpublished", None),
    ],
)
def test_a_paper_keeps_what_its_entry_is_silent_on(read, entry, kind, journal):
    published = Work.of_paper(replace(PAPER, journal_ref="J. Mist 3, 14 (2025)"))
    (work,) = merged(read(entry), [published])
    (cited,) = bibtex_entries(bibtex.entry(work))
    assert (work.title.lower(), work.moment) == ("chunking by mist", PAPER.published)
    assert (cited["ENTRYTYPE"], cited.get("journal")) == (kind, journal)
    assert ("month" in cited) == (journal is None)


def test_an_entry_without_a_title_must_correct_a_paper(read):
    with pytest.raises(UserError, match="line 1: m has no title, and corrects none"):
        merged(read("@misc{m, arxiv={2402.00002}}"))


def test_the_page_shows_none_of_the_operators_own_fields(read):
    fields = "annote={private}, file={/home/private.pdf}, url={javascript:private}, year"
    works = merged(read(BOOK.replace("year", fields)), [])
    assert "private" not in written(works, ExportFormat.html)
    assert "javascript" not in written(works, ExportFormat.bibtex)


def test_an_entry_without_a_venue_does_not_hide_a_withdrawal(read):
    withdrawn = Work.of_paper(replace(PAPER, comment="This paper has been withdrawn"))
    (work,) = merged(read("@misc{m, title={A}, arxiv={2402.00001}}"), [withdrawn])
    assert (work.title, work.reference) == ("A", "Withdrawn")


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({}, [PAPER.id, "foam"]),
        ({"since": "2022-06", "until": "2022-07-01"}, ["foam"]),
        ({"since": "2023"}, [PAPER.id]),
        ({"until": "2024"}, ["foam"]),
        ({"category": "cs"}, [PAPER.id]),
    ],
)
def test_the_filters_apply_to_an_entrys_own_date(read, filters, expected):
    works = read(BOOK + "@article{m, title={Chunking by mist}, year=2025}")
    for papers in ({"listed": [LISTED]}, {"listed": [], "unlisted": [LISTED]}):
        assert [work.id for work in merged(works, **papers, **filters)] == expected


@pytest.mark.parametrize("form", ExportFormat)
def test_a_book_is_in_every_format_and_not_called_arxivs(read, form):
    text = written(merged(read(BOOK), []), form)
    assert ("Foam" in text, "Bell House" in text, "arXiv:" in text) == (True, True, False)


def test_the_group_is_bold_and_only_web_addresses_are_links(read):
    fields = "url={javascript:a}, pdf={data:b}, code={//c}, title={<img src=x>}"
    works = merged(read(BOOK.replace("title={Foam}", fields)), [])
    page = lxml.html.fromstring(written(works, ExportFormat.html))
    assert page.xpath("//article//strong/text()") == ["A. Brandt"]
    assert not page.xpath("//article//@href | //img")


PIECES = [*'{}"#%,=@\\$ \n', "title", "year=2020", "author={", " and ", "@misc{k,", "note={a}"]


@settings(
    derandomize=True,
    max_examples=150,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
def test_any_text_is_refused_or_gives_whole_files(read, text):
    works = []
    with suppress(UserError):
        works = read(f"@book{{b, year=2020, title={{A{text}}}, author={{{text}}}, x={{{text}}}}}")
    assert len(json.loads(written(works, ExportFormat.json))) == len(works)
    assert not feedparser.parse(written(works, ExportFormat.atom)).bozo
    assert all(latex.is_balanced(bibtex.entry(work)) for work in works)
