"""Finds the cells of a table that hold names, with a header or without, and each row's options."""

import re
from collections.abc import Callable
from dataclasses import replace

from bot.errors import UserError
from bot.formats.watchlist import export, linebreaks
from bot.formats.watchlist.freetext import is_comment
from bot.formats.watchlist.headers import Header, Heading, heading_of, option_of
from bot.formats.watchlist.model import (
    MAX_COLUMNS,
    Entry,
    Finding,
    Problem,
    Row,
    check_count,
    check_separators,
    holds_name,
    problem,
    read_names,
)
from bot.rules import names
from storage.models.subscriptions import Options

ADD_HEADER = "Add a header row with “Name”, or with “First name” and “Last name”"
_ABOVE_THE_HEADER = "This stands above the header, so it was taken for a title."
_NAME_OR_TOPIC = f"A row needs either a name or a topic, which is {export.NO_WORDS} for a category."
_TOO_MANY_CELLS = "This row has too many cells. Put the name in quotes."
_INCOMPLETE = "This is not a full name. Give the given and the family name."
_NO_RESULT = "This formula has no saved result. Open the file and save it again."
_CUT_OFF = "Its list of ids was cut short in the export. The ids before the cut are imported."
_SAMPLE_ROWS = 50
_MAX_VOUCHED_WORDS = 3  # in a column of names, a cell this short is a name whatever its shape
_ID_COLUMNS = ("papers", "not_papers")
_PAPER = r"\d{4}\.\d{4}|/\d{7}"


def read_table(rows: list[Row], header: Header) -> list[Finding]:
    """The subscriptions in a table that has a header."""
    findings: list[Finding] = []
    for row in rows:
        title = row.filled[0]
        if row.line < header.row.line and not is_comment(title) and holds_name(title):
            findings.append(problem(row.line, title, _ABOVE_THE_HEADER))
    body = [row for row in rows if row.line > header.row.line and _is_content(row, header)]
    columns = _option_columns(header, body)
    headings = [None if i in columns.values() else each for i, each in enumerate(header.headings)]
    header = replace(header, headings=headings)
    with_names = {*header.full_names, *(header.halves or ())}
    check_separators(row.cell(column) for row in body for column in with_names)
    if "not_papers" in columns:
        return findings + _read_export(body, header, columns)
    halves = _halves(header, body)
    if not halves and all(_mostly(_is_one_word, body, column) for column in header.full_names):
        raise UserError(f"its column of names holds single words, not full names. {ADD_HEADER}")
    for row in body:
        findings += [_with_options(each, row, columns) for each in _read_row(row, header, halves)]
        check_count(len(findings))
    return findings


def name_columns(rows: list[Row]) -> list[int]:
    """The columns of a table without a header that hold mostly names."""
    sample = [row for row in rows if len(row.filled) > 1][:_SAMPLE_ROWS]
    width = min(MAX_COLUMNS, max((len(row.cells) for row in sample), default=0))
    columns = [index for index in range(width) if _mostly(holds_name, sample, index)]
    # A column of towns such as "New Haven" looks like names too, but repeats itself.
    varied = [c for c in columns if len({row.cell(c) for row in sample}) > 0.6 * len(sample)]
    return varied or columns


def read_column(rows: list[Row], column: int) -> list[Finding]:
    """The people in one column of a table without a header."""
    check_separators(row.cell(column) for row in rows)
    findings: list[Finding] = []
    for row in rows:
        if not is_comment(row.filled[0]) and (findings or not _is_preamble(row, column)):
            findings += read_cell(row, row.cell(column))
            check_count(len(findings))
    return findings


def read_cell(row: Row, cell: str) -> list[Finding]:
    """The people in a cell that is meant to hold a name."""
    if not cell:
        return [_row_problem(row, "This row has no name.")]
    if cell.startswith("="):
        return [problem(row.line, cell, _NO_RESULT)]
    is_name = len(cell.split()) <= _MAX_VOUCHED_WORDS and "\n" not in cell
    texts = linebreaks.texts_in_cell(cell)
    return [each for text in texts for each in read_names(row.line, text, is_name=is_name)]


def read_name_parts(line: int, cells: list[str]) -> list[Finding]:
    """The person whose given name is in the first of these cells, and family name in the last."""
    words = " ".join(cells).replace(",", " ").split()
    return read_names(line, " ".join(words), is_name=len(words) <= _MAX_VOUCHED_WORDS)


def _mostly(test: Callable[[str], bool], rows: list[Row], column: int) -> bool:
    """Whether most cells at the top of a column pass a test. A sparse column passes none."""
    sample = rows[:_SAMPLE_ROWS]
    cells = [row.cell(column) for row in sample if row.cell(column)]
    return sum(map(test, cells)) * 2 > max(len(cells), len(sample) / 2)


def _is_one_word(cell: str) -> bool:
    return " " not in cell and not holds_name(cell)


def _is_preamble(row: Row, column: int) -> bool:
    """Whether a row is a title, or a header whose word for the names is not a known one."""
    headings = [heading_of(cell) for cell in row.filled[:MAX_COLUMNS]]
    is_header = sum(heading is not None for heading in headings) * 2 >= len(row.filled)
    if holds_name(row.cell(column)):
        return is_header and Heading.OTHER in headings
    return is_header or len(row.filled) == 1


def _is_content(row: Row, header: Header) -> bool:
    """False of a comment, a rule, and the header over again."""
    if re.match(r"#\s|//|```", row.cells[0]):
        return False
    if [cell.lower() for cell in row.filled] == [cell.lower() for cell in header.row.filled]:
        return False
    text = "".join(row.filled)
    if row.cell(header.column(Heading.TOPIC)):
        return bool(text.strip("-:=+ "))  # A topic needs no letters.
    return any(map(str.isalpha, text))


def _halves(header: Header, body: list[Row]) -> tuple[int, int] | None:
    """The columns of given and family names, unless a "Name" among them is the whole name."""
    name = header.column(Heading.NAME)
    if not header.halves or name not in header.halves:
        return header.halves
    (half,) = set(header.halves) - {name}
    repeats = sum(r.cell(half) != r.cell(name) and r.cell(half) in r.cell(name) for r in body)
    return None if repeats * 2 > len(body) else header.halves


def _read_row(row: Row, header: Header, halves: tuple[int, int] | None) -> list[Finding]:
    cells = [row.cell(column) for column in header.full_names if row.cell(column)]
    if halves:
        given, family = map(row.cell, halves)
        if given and family:
            middle = row.cell(header.column(Heading.MIDDLE))
            return read_name_parts(row.line, [given, middle, family])
        if not any(map(holds_name, cells)):
            if not names.is_collaboration((given or family)[: names.MAX_LENGTH]):
                return [_row_problem(row, _INCOMPLETE)]
            cells = [given or family]
    has_extra_cells = any(map(str.strip, row.cells[len(header.row.cells) :]))
    if has_extra_cells and not all(map(holds_name, cells)):
        return [_row_problem(row, _TOO_MANY_CELLS)]
    return [finding for cell in cells or [""] for finding in read_cell(row, cell)]


def _read_export(body: list[Row], header: Header, columns: dict[str, int]) -> list[Finding]:
    findings: list[Finding] = []
    for row in body:
        for each in _read_exported_row(row, header, columns):
            finding = _with_options(each, row, columns)
            if findings and (whole := export.continued(findings[-1], finding)):
                findings[-1] = whole
            else:
                findings.append(finding)
        if any(row.cell(columns.get(ids)).endswith(export.CUT_OFF) for ids in _ID_COLUMNS):
            findings.append(problem(row.line, row.filled[0], _CUT_OFF))
        check_count(len(findings))
    return findings


def _read_exported_row(row: Row, header: Header, columns: dict[str, int]) -> list[Finding]:
    name = export.read_text(row.cell(min(header.full_names, default=None)))
    topic = row.cell(header.column(Heading.TOPIC))
    if name and not topic:
        return export.read_name(row.line, name)
    query = export.read_text(topic)
    if topic and not name and (query or row.cell(columns.get("category"))):
        return [Entry(query, row.line, topic=True)]
    return [_row_problem(row, _NAME_OR_TOPIC)]


def _row_problem(row: Row, reason: str) -> Problem:
    return problem(row.line, ", ".join(row.filled), reason)


def _option_columns(header: Header, body: list[Row]) -> dict[str, int]:
    """The columns of options and ids. Outside an export, their cells must look like Byline's."""
    is_export = Heading.NOT_PAPERS in header.headings
    columns: dict[str, int] = {}
    for index, heading in enumerate(header.headings):
        if heading in (Heading.PAPERS, Heading.NOT_PAPERS):
            name, sign = heading.name.lower(), _PAPER
        elif option := option_of(header.row.cell(index)):
            name, sign = option, export.COLUMNS[option].sign
        else:
            continue
        if is_export or any(re.search(sign, row.cell(index)) for row in body):
            columns.setdefault(name, index)
    return columns


def _with_options(finding: Finding, row: Row, columns: dict[str, int]) -> Finding:
    """The entry with its row's options, or a problem if one of them is unreadable.

    Importing the row without that option would follow something other than what was meant.
    """
    if not isinstance(finding, Entry):
        return finding
    try:
        papers, not_papers = (export.read_papers(row.cell(columns.get(c))) for c in _ID_COLUMNS)
        values = {
            name: column.read(cell)
            for name, column in export.COLUMNS.items()
            if (cell := row.cell(columns.get(name)))
        }
    except UserError as error:
        return problem(row.line, finding.name or ", ".join(row.filled), str(error))
    options = Options(
        **{name: values.pop(name) for name in export.OPTION_COLUMNS if name in values}
    )
    return replace(finding, papers=papers, not_papers=not_papers, options=options, **values)
