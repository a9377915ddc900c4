"""Lists of authors in xlsx files."""

import io
import zipfile

import openpyxl
import pytest

from bot.errors import UserError
from bot.formats import watchlist

PEOPLE = ["Nora Quist", "Inés Peña"]


def workbook(*sheets, hidden=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for index, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Tab {index}")
        sheet.sheet_state = "hidden" if index in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def with_part(content, name, data):
    with zipfile.ZipFile(buffer := io.BytesIO(content), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return buffer.getvalue()


def read(content):
    return watchlist.settled(watchlist.read(content, "list.xlsx"), signed=())


@pytest.mark.parametrize(
    "rows",
    [
        [[name] for name in PEOPLE],
        [PEOPLE],
        [
            ["Seminar 2026"],
            [],
            [None, "No.", "Author"],
            [None, 1, PEOPLE[0]],
            [],
            [None, 2, PEOPLE[1]],
        ],
        [["Surname", "Given name"], ["Quist", "Nora"], ["Peña", "Inés"]],
        [[PEOPLE[0], "MIT"], [PEOPLE[1], "CERN"]],
        [["Name;Desk"], ["Nora Quist;1"], ["Inés Peña;2"]],
    ],
)
def test_any_usual_sheet_gives_the_same_people(rows):
    found = read(workbook(rows))
    assert ([entry.name for entry in found.entries], found.problems) == (PEOPLE, [])


def test_visible_sheets_are_read_and_one_without_names_is_reported():
    found = read(
        workbook(
            [["Please read this first"]], [[PEOPLE[0]]], [["Omar Sesay"]], [[PEOPLE[1]]], hidden=[2]
        )
    )
    assert [entry.name for entry in found.entries] == PEOPLE
    assert [problem.text for problem in found.problems] == ["Please read this first"]


def test_a_formula_without_a_result_is_reported_by_its_row():
    (problem,) = read(workbook([["Name", "Desk"], [PEOPLE[0], 1], [], ["=A2", 2]])).problems
    assert problem.line == 4
    assert "formula" in problem.reason


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda good: good[: len(good) // 2], "damaged"),
        (
            lambda good: with_part(good, "xl/filler.xml", b" " * watchlist.MAX_UNPACKED_BYTES),
            "unpacks to more",
        ),
        (
            lambda good: with_part(good, "xl/extra.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a/>'),
            "entities",
        ),
        (lambda _: with_part(b"", "word/document.xml", "<a/>"), "nor a workbook"),
        (lambda _: workbook([]), "empty"),
        (lambda _: workbook([[1]] * (watchlist.MAX_ROWS + 200)), "5,000"),
    ],
)
def test_a_workbook_that_cannot_be_read_is_refused_with_the_cause(spoil, cause):
    with pytest.raises(UserError, match=cause):
        read(spoil(workbook([[name] for name in PEOPLE])))


def with_sheet(rows, after="", compression=zipfile.ZIP_DEFLATED):
    """A workbook whose sheet holds this XML."""
    namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    sheet = f'<worksheet xmlns="{namespace}"><sheetData>{rows}</sheetData>{after}</worksheet>'
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook([]))) as parts,
        zipfile.ZipFile(packed, "w", compression) as book,
    ):
        for name in parts.namelist():
            book.writestr(name, sheet if name.endswith("sheet1.xml") else parts.read(name))
    return packed.getvalue()


def text_row(text):
    return f'<row><c t="inlineStr"><is><t>{text}</t></is></c></row>'


def shared_formula(text, cells):
    first = f'<c r="A1"><f t="shared" si="0">{text}</f></c>'
    return "<row>" + first + '<c><f t="shared" si="0"/></c>' * cells + "</row>"


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: with_sheet("<row>" + "<c/>" * 2_500_000 + "</row>"), "16,384 cells"),
        (lambda: with_sheet("<row>" + "<v/>" * 20_000 + "</row>"), "16,384 cells"),
        (
            lambda: with_sheet(("<row>" + '<c a="" b="" c="" d=""/>' * 10_000 + "</row>") * 11),
            "far more",
        ),
        (lambda: with_sheet("<row><c><is>" + "<r/>" * 250_000 + "</is></c></row>"), "far more"),
        (
            lambda: with_sheet("<row " + " ".join(f'a{n}=""' for n in range(50_000)) + "/>"),
            "far more",
        ),
        (lambda: with_sheet("", f'<conditionalFormatting sqref="{"A1 " * 500_000}"/>'), "far more"),
        (lambda: with_sheet(shared_formula("A1+" * 2000, 10_000)), "far more"),
        (lambda: with_sheet(text_row("x" * 30_000) * 100), "far more"),
        (lambda: with_sheet("<a>" * 1000 + "</a>" * 1000), "far more"),
        (
            lambda: with_sheet(text_row("Nora Quist"), compression=zipfile.ZIP_BZIP2),
            "packed in a way",
        ),
        (lambda: workbook(*[[]] * 51), "50 sheets"),
    ],
)
def test_a_small_workbook_that_would_take_much_memory_is_refused(make, cause):
    with pytest.raises(UserError, match=cause):
        read(make())


def test_a_row_that_is_formatted_to_its_end_is_read():
    content = with_sheet(text_row("Nora Quist").replace("</row>", '<c s="0"/>' * 16_383 + "</row>"))
    assert [entry.name for entry in read(content).entries] == ["Nora Quist"]


def test_a_line_break_in_a_single_column_invents_nobody():
    result = read(workbook([[PEOPLE[0]], ["Ida\nHolm"], ["Omar Sesay\nMia Kent"]]))
    assert [entry.name for entry in result.entries] == [
        PEOPLE[0],
        "Ida Holm",
        "Omar Sesay",
        "Mia Kent",
    ]


def with_shared_text(text, rows):
    """A workbook as Excel saves it, whose cells point to one stored text."""
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    override = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
    namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    source = with_sheet('<row><c t="s" s="3"><v>0</v></c></row>' * rows)
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(source)) as parts, zipfile.ZipFile(packed, "w") as book:
        for name in parts.namelist():
            book.writestr(name, parts.read(name).replace(b"</Types>", override.encode()))
        book.writestr(
            "xl/sharedStrings.xml", f'<sst xmlns="{namespace}"><si><t>{text}</t></si></sst>'
        )
    return packed.getvalue()


def test_a_stored_text_is_read_and_counts_for_each_cell_that_shows_it():
    assert [entry.name for entry in read(with_shared_text("Inés Peña", 1)).entries] == ["Inés Peña"]
    with pytest.raises(UserError, match="far more"):
        read(with_shared_text("x" * 30_000, 100))
