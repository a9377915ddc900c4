import csv
import hashlib
import io
import json
import zipfile
from dataclasses import replace
from datetime import UTC, date, datetime

import feedparser
import pytest

from bot.errors import UserError
from bot.formats.cells import CELL_LIMIT
from bot.formats.exports import ExportFormat, stream
from bot.formats.works import Header, Work
from storage.models.paper import Paper
from tests.formats.rendering import package, render

DATED = Paper(
    "2305.00120",
    r"On $\beta$ decay",
    ("Inés Roca", "Lyra Collaboration"),
    abstract="First.\n  Second.",
    categories=("nucl-ex", "hep-ex"),
    published=datetime(2023, 4, 28, 9, 30, tzinfo=UTC),
    doi="10.1000/one 10.1000/erratum",
)
UNDATED = Paper("2502.00007", "Plain", ("Tom Hale",))


def text_of(papers, form, **options):
    return render(papers, form, **{"title": "Papers"} | options).decode("utf-8-sig")


def table(papers):
    return list(csv.DictReader(io.StringIO(text_of(papers, ExportFormat.csv), newline="")))


def incompressible(count):
    return [
        replace(
            DATED,
            id=f"2305.{number:05}",
            abstract=hashlib.shake_128(bytes([number])).hexdigest(300),
        )
        for number in range(1, count + 1)
    ]


def opened(file):
    if not file.name.endswith(".zip"):
        return file.content
    with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
        return archive.read(file.name.removesuffix(".zip"))


def test_json_keeps_the_order_and_the_raw_text_and_admits_an_estimated_date():
    dated, undated = json.loads(text_of([DATED, UNDATED], ExportFormat.json, is_complete=False))
    assert (dated["title"], dated["abstract"]) == (DATED.title, DATED.abstract)
    assert (dated["published"], dated["published_exact"]) == ("2023-04-28T09:30:00Z", True)
    assert (undated["published"], undated["published_exact"]) == ("2025-02-01T00:00:00Z", False)


def test_json_is_indented_as_the_standard_library_would():
    for papers in ([], [DATED], [DATED, UNDATED]):
        text = text_of(papers, ExportFormat.json)
        assert text == json.dumps(json.loads(text), ensure_ascii=False, indent=2) + "\n"


@pytest.mark.parametrize(
    ("form", "written"),
    [
        (
            ExportFormat.bibtex,
            "author = {{Harbour AI Lab} and Hale, Tom and {Lyra Collaboration}},",
        ),
        (
            ExportFormat.ris,
            "Plain\r\nAU  - Harbour AI Lab,\r\nAU  - Hale, Tom\r\nAU  - Lyra Collaboration,\r\nPY",
        ),
        (ExportFormat.csv, '"Harbour AI Lab; Tom Hale; Lyra Collaboration"'),
        (ExportFormat.markdown, "   Harbour AI Lab, Tom Hale, Lyra Collaboration  \n"),
        (
            ExportFormat.json,
            '":",\n      "Tom Hale",\n      ".",\n      "On behalf of the Lyra Collaboration"',
        ),
    ],
)
def test_only_json_keeps_stray_marks_and_lead_ins(form, written):
    authors = ("Harbour AI Lab", ":", "Tom Hale", ".", "On behalf of the Lyra Collaboration")
    assert written in text_of([replace(UNDATED, authors=authors)], form)


@pytest.mark.parametrize("form", ExportFormat)
def test_a_paper_is_written_before_the_next_is_taken(form):
    papers = iter([DATED, UNDATED])
    assert DATED.id.encode() in next(stream(map(Work.of_paper, papers), form, Header("Papers")))
    assert list(papers) == [UNDATED]


def test_csv_has_an_id_that_is_no_number_and_no_invented_date():
    dated, undated = table([DATED, UNDATED])
    assert (dated["id"], dated["title"], dated["published"]) == (
        "arXiv:2305.00120",
        "On β decay",
        "2023-04-28",
    )
    assert (undated["year"], undated["published"]) == ("2025", "")


def test_csv_guards_a_formula_that_appears_only_once_tex_is_read():
    assert table([replace(DATED, title="$=1+1$")])[0]["title"] == "'=1+1"


def test_csv_counts_the_authors_that_a_cell_cannot_hold():
    cell = table([replace(DATED, authors=tuple(f"Member Number{n}" for n in range(3000)))])[0][
        "authors"
    ]
    *shown, rest = cell.split("; ")
    assert len(cell) <= CELL_LIMIT
    assert rest == f"and {3000 - len(shown)} more"


def test_ris_has_one_line_for_each_value():
    lines = text_of(
        [replace(DATED, abstract="First.\n  ER  - \n  TY  - BOOK")], ExportFormat.ris
    ).split("\r\n")
    assert lines[:4] == [
        "TY  - UNPB",
        "TI  - On β decay",
        "AU  - Roca, Inés",
        "AU  - Lyra Collaboration,",
    ]
    assert {"DA  - 2023/04/28/", "DO  - 10.1000/one"} <= set(lines)
    assert [line[:2] for line in lines if line.startswith(("TY", "ER"))] == ["TY", "ER"]


PUBLISHED = replace(UNDATED, journal_ref="J. Tides 12 (2026) 7-19")


def test_ris_cites_the_published_version():
    lines = set(text_of([PUBLISHED], ExportFormat.ris).split("\r\n"))
    assert {"TY  - JOUR", "T2  - J. Tides", "PY  - 2026", "VL  - 12", "SP  - 7"} <= lines
    assert {"EP  - 19", "AN  - arXiv:2502.00007"} <= lines
    assert "PB  - arXiv" not in lines


def test_json_and_csv_end_with_the_publication():
    records = json.loads(text_of([PUBLISHED, UNDATED], ExportFormat.json))
    assert [record.popitem() for record in records] == [
        ("publication", {"status": "published", "venue": "J. Tides", "year": 2026}),
        ("publication", {"status": "preprint", "venue": None, "year": None}),
    ]
    (row,) = table([PUBLISHED])
    assert list(row.items())[-3:] == [
        ("publication_status", "published"),
        ("publication_venue", "J. Tides"),
        ("publication_year", "2026"),
    ]


@pytest.mark.parametrize("form", ExportFormat)
def test_a_withdrawn_paper_is_marked(form):
    paper = replace(UNDATED, comment="This paper has been withdrawn")
    assert "withdrawn" in text_of([paper], form).replace(paper.comment, "").lower()


def test_a_feed_holds_text_as_text():
    paper = replace(DATED, title="a <b> & \x01c", abstract="<script>x</script>")
    feed = feedparser.parse(render([paper], ExportFormat.atom, title="<Lab>"))
    (entry,) = feed.entries
    assert (feed.bozo, feed.version, feed.feed.title) == (False, "atom10", "<Lab>")
    assert (entry.title, entry.link) == ("a <b> & c", paper.url)
    assert "&lt;script&gt;" in entry.content[0].value


def test_a_rewritten_feed_shows_nothing_twice():
    today, later = (
        render([DATED], ExportFormat.atom, updated=date(2026, 1, day)) for day in (1, 2)
    )
    assert today == later
    revised = replace(DATED, title="New", version=2, updated=datetime(2026, 1, 1, tzinfo=UTC))
    (before,) = feedparser.parse(today).entries
    _, after = feedparser.parse(render([UNDATED, revised], ExportFormat.atom)).entries
    assert (before.id, before.updated) == (after.id, after.updated)


def test_markdown_shows_markup_as_text():
    paper = replace(UNDATED, title="a](b) *c* <i>d</i> &amp;", authors=("1. Tom_Hale",))
    assert text_of(
        [paper], ExportFormat.markdown, title="A\n# B", note="Incomplete."
    ).splitlines() == [
        r"# A \# B",
        "",
        "> Incomplete.",
        "",
        r"1. **[a\](b) \*c\* \<i\>d\</i\> \&amp;](https://arxiv.org/abs/2502.00007)**  ",
        r"   1\. Tom\_Hale  ",
        "   arXiv:2502.00007 · 2025-02",
    ]


@pytest.mark.parametrize("form", ExportFormat)
def test_an_empty_list_and_broken_text_still_make_a_file(form):
    for papers in ([], [Paper("2502.00007", "\ud800", ("", "\ud800"))]):
        (file,) = package(papers, form, title="Nobody", limit=100_000)
        file.content.decode()


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Inés Roca", "ines-roca.bib"),
        ("../../a\\b\n", "a-b.bib"),
        ("?", "papers.bib"),
        ("Con", "con-papers.bib"),
    ],
)
def test_a_file_is_named_safely_after_the_title(title, name):
    assert package([DATED], ExportFormat.bibtex, title=title, limit=10_000)[0].name == name


def test_a_file_is_zipped_only_when_it_is_over_the_limit():
    papers = incompressible(20)
    content = render(papers, ExportFormat.ris, title="Roca")
    assert package(papers, ExportFormat.ris, title="Roca", limit=len(content)) == [
        ("roca.ris", content)
    ]
    (file,) = package(papers, ExportFormat.ris, title="Roca", limit=len(content) - 1)
    assert (file.name, opened(file)) == ("roca.ris.zip", content)


@pytest.mark.parametrize("limit", [900, 1500, 5000])
def test_parts_fit_and_stand_alone_and_hold_every_paper_in_order(limit):
    papers = incompressible(60)
    files = package(iter(papers), ExportFormat.json, title="Roca", limit=limit)
    assert len(files) > 1
    assert max(len(file.content) for file in files) <= limit
    assert [file.name for file in files] == sorted({file.name for file in files})
    assert [record["id"] for file in files for record in json.loads(opened(file))] == [
        paper.id for paper in papers
    ]


def test_every_part_repeats_the_note():
    files = package(
        incompressible(30), ExportFormat.bibtex, title="Roca", is_complete=False, limit=4000
    )
    assert all(
        b"part of the list.\n% This list may be incomplete" in opened(file) for file in files
    )


def test_a_limit_too_small_for_one_paper_is_refused():
    with pytest.raises(UserError, match="cannot be split"):
        package(incompressible(3), ExportFormat.json, title="Roca", limit=100)
