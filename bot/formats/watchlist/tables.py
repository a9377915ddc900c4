"""Reads the people in a table, with a header or without."""

import re
from collections.abc import Callable
from dataclasses import replace

from bot.errors import UserError
from bot.formats.watchlist import export, pubmed
from bot.formats.watchlist.decorations import is_comment
from bot.formats.watchlist.headers import Header, Heading, heading_of, option_of
from bot.formats.watchlist.model import (
    INCOMPLETE,
    MAX_COLUMNS,
    Entry,
    Finding,
    Row,
    check_count,
    entry,
    problem,
)
from bot.formats.watchlist.name_cells import (
    is_inverted,
    is_name,
    is_single_word,
    is_team,
    read_cell,
    read_name_parts,
    row_problem,
)
from bot.formats.watchlist.shapes import is_title
from storage.models.subscriptions import Options

ADD_HEADER = "Add a header row with “Name”, or with “First name” and “Last name”"
_ABOVE_THE_HEADER = "This stands above the header, so it was taken for a title."
_NAME_OR_TOPIC = f"A row needs either a name or a topic, which is {export.NO_WORDS} for a category."
_TOO_MANY_CELLS = "This row has too many cells. Put the name in quotes."
_SAMPLE_ROWS = 50
_ID_COLUMNS = ("papers", "not_papers")
_PAPER = r"\d{4}\.\d{4}|/\d{7}"
_CUT_OFF = "Its list of ids was cut short in the export. The ids before the cut are imported."


def read_table(rows: list[Row], header: Header) -> list[Finding]:
    """The subscriptions in a table that has a header."""
    findings: list[Finding] = []
    for row in rows:
        if row.line < header.row.line and not is_comment(row.filled[0]) and is_name(row.filled[0]):
            findings.append(problem(row.line, row.filled[0], _ABOVE_THE_HEADER))
    body = [row for row in rows if row.line > header.row.line and _is_content(row, header)]
    columns = _option_columns(header, body)
    headings = [None if i in columns.values() else each for i, each in enumerate(header.headings)]
    header = replace(header, headings=headings)
    if "not_papers" not in columns:
        return findings + _read_people(body, header, columns)
    for row in body:
        _append(findings, _with_options(_exported(row, header, columns), row, columns))
        if any(row.cell(columns.get(ids)).endswith(export.CUT_OFF) for ids in _ID_COLUMNS):
            findings.append(problem(row.line, row.filled[0], _CUT_OFF))
    return findings


def _append(findings: list[Finding], finding: Finding) -> None:
    """Add a row of an export, which may go on with the ids of the row above."""
    above = findings[-1] if findings else None
    if isinstance(above, Entry) and isinstance(finding, Entry) and export.goes_on(above, finding):
        papers = above.papers + finding.papers[1:]
        not_papers = above.not_papers + finding.not_papers
        findings[-1] = replace(above, papers=papers, not_papers=not_papers)
    else:
        findings.append(finding)


def name_columns(rows: list[Row]) -> list[int]:
    """The columns of a table without a header that hold mostly names."""
    sample = [row for row in rows if len(row.filled) > 1][:_SAMPLE_ROWS]
    width = max((len(row.cells) for row in sample), default=0)
    columns = [index for index in range(min(width, MAX_COLUMNS)) if _mostly(is_name, sample, index)]
    # People differ from row to row; their town does not.
    varied = [column for column in columns if _is_varied(sample, column)]
    return varied or columns


def read_column(rows: list[Row], column: int) -> list[Finding]:
    """The people in one column of a table without a header."""
    findings: list[Finding] = []
    mostly_inverted = _mostly(is_inverted, rows, column)
    for row in rows:
        if is_comment(row.filled[0]) or (not findings and _is_preamble(row, column)):
            continue
        findings += read_cell(row, row.cell(column), mostly_inverted)
        check_count(len(findings))
    return pubmed.settle(findings)


def _mostly(test: Callable[[str], bool], rows: list[Row], column: int) -> bool:
    """Whether most cells at the top of a column pass a test. A sparse column passes none."""
    sample = rows[:_SAMPLE_ROWS]
    cells = [row.cell(column) for row in sample if row.cell(column)]
    return sum(map(test, cells)) * 2 > max(len(cells), len(sample) / 2)


def _is_varied(rows: list[Row], column: int) -> bool:
    return len({row.cell(column) for row in rows}) > 0.6 * len(rows)


def _is_preamble(row: Row, column: int) -> bool:
    """Whether a row is a title, or a header whose word for the names is not a known one."""
    headings = [heading_of(cell) for cell in row.filled[:MAX_COLUMNS]]
    is_header = sum(heading is not None for heading in headings) * 2 >= len(row.filled)
    if is_name(row.cell(column)):
        return is_header and Heading.OTHER in headings
    return is_header or is_title(" ".join(row.filled))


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


def _read_people(body: list[Row], header: Header, columns: dict[str, int]) -> list[Finding]:
    halves = _halves(header, body)
    if not halves and all(_mostly(is_single_word, body, column) for column in header.full_names):
        raise UserError(f"its column of names holds single words, not full names. {ADD_HEADER}")
    mostly_inverted = any(_mostly(is_inverted, body, column) for column in header.full_names)
    findings = []
    for row in body:
        for finding in _read_row(row, header, halves, mostly_inverted):
            findings.append(_with_options(finding, row, columns))
        check_count(len(findings))
    if halves:
        return findings
    return pubmed.settle(findings)


def _halves(header: Header, body: list[Row]) -> tuple[int, int] | None:
    """The columns of given and family names, unless a "Name" among them is the whole name."""
    name = header.column(Heading.NAME)
    if not header.halves or name not in header.halves:
        return header.halves
    (half,) = set(header.halves) - {name}
    repeats = 0
    for row in body:
        if row.cell(half) != row.cell(name) and row.cell(half) in row.cell(name):
            repeats += 1
    if repeats * 2 > len(body):
        return None
    return header.halves


def _read_row(
    row: Row,
    header: Header,
    halves: tuple[int, int] | None,
    mostly_inverted: bool,
) -> list[Finding]:
    cells = [row.cell(column) for column in header.full_names if row.cell(column)]
    if halves:
        given, family = map(row.cell, halves)
        if given and family:
            middle = row.cell(header.column(Heading.MIDDLE))
            return [read_name_parts(row.line, [given, middle, family])]
        if not any(map(is_name, cells)):
            return [_read_lone_half(row, given or family)]
    has_extra_cells = any(map(str.strip, row.cells[len(header.row.cells) :]))
    findings = []
    for cell in cells or [""]:
        if has_extra_cells and not is_name(cell):
            findings.append(row_problem(row, _TOO_MANY_CELLS))
        else:
            findings += read_cell(row, cell, mostly_inverted)
    return findings


def _read_lone_half(row: Row, half: str) -> Finding:
    if is_team(half):
        return entry(row.line, half)
    return row_problem(row, INCOMPLETE)


def _exported(row: Row, header: Header, columns: dict[str, int]) -> Finding:
    """The author or topic in a row that Byline wrote, which need not look like a name."""
    name = row.cell(min(header.full_names, default=None))
    topic = row.cell(header.column(Heading.TOPIC))
    if name and not topic:
        return entry(row.line, export.read_text(name))
    query = export.read_text(topic)
    if topic and not name and (query or row.cell(columns.get("category"))):
        return Entry(query, row.line, topic=True)
    return row_problem(row, _NAME_OR_TOPIC)


def _option_columns(header: Header, body: list[Row]) -> dict[str, int]:
    """The columns of options and ids. Outside an export, their cells must look like Byline's."""
    is_export = Heading.NOT_PAPERS in header.headings
    columns: dict[str, int] = {}
    for index, heading in enumerate(header.headings):
        if heading in (Heading.PAPERS, Heading.NOT_PAPERS):
            name, sign = heading.name.lower(), _PAPER
        elif option := option_of(header.row.cell(index)):
            name, sign = option, export.OPTION_COLUMNS[option].sign
        else:
            continue
        if is_export or any(re.search(sign, row.cell(index)) for row in body):
            columns.setdefault(name, index)
    return columns


def _with_options(finding: Finding, row: Row, columns: dict[str, int]) -> Finding:
    """The entry with its row's options. Without one of them it would be another subscription."""
    if not isinstance(finding, Entry):
        return finding
    try:
        papers, not_papers = (export.read_papers(row.cell(columns.get(c))) for c in _ID_COLUMNS)
        options = {
            name: column.read(cell)
            for name, column in export.OPTION_COLUMNS.items()
            if (cell := row.cell(columns.get(name)))
        }
    except UserError as error:
        return problem(row.line, finding.name or ", ".join(row.filled), str(error))
    return replace(finding, papers=papers, not_papers=not_papers, options=Options(**options))
