"""Decides what kind of list a file is, and whether enough of it was understood."""

import re
from dataclasses import replace
from itertools import islice

from bot.errors import UserError
from bot.formats.watchlist import decoding, delimited, workbook
from bot.formats.watchlist.commas import NOT_A_NAME
from bot.formats.watchlist.freetext import read_lines
from bot.formats.watchlist.headers import find_header
from bot.formats.watchlist.model import (
    MAX_BYTES,
    MAX_ROWS,
    PREAMBLE_ROWS,
    Entry,
    Finding,
    Problem,
    Row,
    Watchlist,
    check_count,
    excerpt,
    problem,
)
from bot.formats.watchlist.shapes import Shape, has_bullet, shape_of, without_asides
from bot.formats.watchlist.tables import ADD_HEADER, name_columns, read_column, read_table

_DECLARED_DELIMITER = re.compile(r'(?i)"?sep=([^\w\s"]|\t)"?[,;\t ]*')
# Cells may span lines, so the lines may outnumber the rows.
_MAX_LINES = 10 * MAX_ROWS


def read(content: bytes, filename: str) -> Watchlist:
    """Raises BylineError if the file cannot be read with confidence. The file's name serves only in messages."""
    try:
        if len(content) > MAX_BYTES:
            raise UserError(f"it is larger than {MAX_BYTES >> 20} MiB. Keep only the names, or split it")
        if workbook.is_archive(content):
            return _judged(_read_workbook(workbook.sheets(content)))
        return _judged(_read_text(decoding.decode(content).split("\n")))
    except UserError as error:
        raise UserError(f"Cannot read {excerpt(filename) or 'the file'}: {error}.") from error


def _judged(findings: list[Finding]) -> Watchlist:
    entries = [finding for finding in findings if isinstance(finding, Entry)]
    problems = [finding for finding in findings if isinstance(finding, Problem)]
    check_count(len(entries), allowance=0)
    if not findings:
        raise UserError("it holds no names")
    # An address or an affiliation on a line of its own is reported, but casts no doubt on the names.
    doubts = [found for found in problems if found.reason != NOT_A_NAME or not _is_detail(found.text)]
    if not entries or len(doubts) > len(entries) or len(problems) > 4 * len(entries):
        first = (doubts or problems)[0]
        verdict = "most of it is not a list of names" if entries else "it holds no readable names"
        raise UserError(f"{verdict}. Line {first.line}, “{first.text}”: {first.reason.rstrip('.')}")
    return Watchlist(entries, problems)


def _is_detail(text: str) -> bool:
    return len(text.split()) < 8 and shape_of(without_asides(text)) is Shape.DETAIL


def _read_text(lines: list[str]) -> list[Finding]:
    delimiters: tuple[str, ...] = delimited.DELIMITERS
    if declared := _DECLARED_DELIMITER.fullmatch(lines[0]):
        lines, delimiters = ["", *lines[1:]], (declared[1],)
    numbered = list(islice(((n, line) for n, line in enumerate(lines, 1) if line.strip(" \t,;\xa0")), _MAX_LINES + 1))
    if not numbered:
        raise UserError("it is empty")
    check_count(len(numbered), allowance=_MAX_LINES - MAX_ROWS)
    tops = {delimiter: list(islice(delimited.rows(lines, delimiter), PREAMBLE_ROWS)) for delimiter in delimiters}
    headers = {delimiter: header for delimiter, rows in tops.items() if (header := find_header(rows))}
    if headers:
        delimiter = max(headers, key=lambda delimiter: sum(map(bool, headers[delimiter].roles)))
        return read_table(_all_rows(lines, delimiter), headers[delimiter])
    check_count(len(numbered))
    for delimiter, rows in tops.items():
        if _is_table(rows, delimiter) and (findings := _read_bare_table(_all_rows(lines, delimiter), delimiter)):
            return findings
    return read_lines(numbered)


def _all_rows(lines: list[str], delimiter: str) -> list[Row]:
    rows = list(islice(delimited.rows(lines, delimiter), MAX_ROWS + PREAMBLE_ROWS + 1))
    check_count(len(rows))
    return rows


def _is_table(rows: list[Row], delimiter: str) -> bool:
    """People type a space after a comma; programs do not."""
    wide = [row for row in rows if len(row.filled) > 1 and not _is_list_item(row.filled)]
    if delimiter == ",":
        wide = [row for row in wide if not row.cells[1].startswith(" ")]
    return delimiter != delimited.ALIGNED and len(wide) > 1 and len(wide) * 2 > len(rows)


def _is_list_item(cells: list[str]) -> bool:
    """A word processor puts a tab after a bullet or number."""
    return len(cells) == 2 and len(cells[0]) <= 4 and has_bullet(cells[0]) and any(map(str.isalpha, cells[1]))


def _read_bare_table(rows: list[Row], delimiter: str) -> list[Finding]:
    """Nothing, if the rows are only a list that runs over several lines."""
    columns = name_columns(rows)
    if len(columns) == 1:
        return read_column(rows, columns[0])
    if not columns:
        raise UserError(f"none of its columns clearly holds full names. {ADD_HEADER}")
    width = max(len(row.filled) for row in rows)
    is_typed = all(cell.startswith(" ") for row in rows for cell in row.cells[1:] if cell)
    if delimiter in (",", ";") and len(columns) == width and (is_typed or width > 2):
        return []
    raise UserError(f"columns {columns[0] + 1} and {columns[1] + 1} could both be the names. {ADD_HEADER}")


def _read_workbook(sheets: list[workbook.Sheet]) -> list[Finding]:
    if not sheets:
        raise UserError("it is empty")
    if len(sheets) == 1:
        return _read_sheet(sheets[0].rows)
    findings: list[Finding] = []
    for title, rows in sheets:
        try:
            found = _judged(_read_sheet(rows))
        except UserError as error:
            findings.append(problem(rows[0].line, title, f"This sheet was left out: {error}."))
            continue
        findings += found.entries
        findings += [replace(each, reason=f"{each.reason} (Sheet “{excerpt(title)}”)") for each in found.problems]
    return findings


def _read_sheet(rows: list[Row]) -> list[Finding]:
    if all(len(row.filled) == 1 and not row.filled[0].startswith("=") for row in rows):
        # One column may hold a plain list, or a whole CSV file that was opened with the wrong separator.
        lines = [""] * rows[-1].line
        for row in rows:
            lines[row.line - 1] = " ".join(row.filled[0].splitlines())
        return _read_text(lines)
    if header := find_header([Row(row.line, [*row.cells, ""]) for row in rows[:PREAMBLE_ROWS]]):
        return read_table(rows, header)
    if len(rows) == 1:
        return read_lines([(rows[0].line, "; ".join(rows[0].filled))])
    return _read_bare_table(rows, "\t")
