"""Decides whether a text or a sheet is a table or a plain list, and reads it as that."""

import re
from itertools import islice

from bot.errors import UserError
from bot.formats.watchlist import delimited
from bot.formats.watchlist.freetext import read_lines
from bot.formats.watchlist.headers import find_header
from bot.formats.watchlist.linebreaks import is_running_list
from bot.formats.watchlist.model import MAX_ROWS, PREAMBLE_ROWS, Finding, Line, Row, check_count
from bot.formats.watchlist.tables import ADD_HEADER, name_columns, read_column, read_table
from bot.rules.names.surroundings import has_bullet

_DECLARED_DELIMITER = re.compile(r'(?i)"?sep=([^\w\s"]|\t)"?[,;\t ]*')
# Cells may span lines, so the lines may outnumber the rows.
_MAX_LINES = 10 * MAX_ROWS
_MAX_BULLET_CHARS = 4


def read_text(lines: list[str]) -> list[Finding]:
    """What the lines of a text file hold."""
    delimiters: tuple[str, ...] = delimited.DELIMITERS
    if declared := _DECLARED_DELIMITER.fullmatch(lines[0]):
        lines = ["", *lines[1:]]
        delimiters = (declared[1],)
    filled_lines = _filled_lines(lines)
    # csv.Sniffer gives up on a table with a title or a short row, and cuts "Quist, Nora<tab>Oslo"
    # at the comma. So each delimiter is tried, and the one that shows a header or names wins.
    tops = {delimiter: _first_rows(lines, delimiter, PREAMBLE_ROWS) for delimiter in delimiters}
    headers = {}
    for delimiter, rows in tops.items():
        if header := find_header(rows):
            headers[delimiter] = header
    if headers:
        delimiter = max(headers, key=lambda delimiter: headers[delimiter].known_count)
        return read_table(_all_rows(lines, delimiter), headers[delimiter])
    check_count(len(filled_lines))
    for delimiter, rows in tops.items():
        if _is_table(rows, delimiter):
            findings = _read_headerless_table(_all_rows(lines, delimiter), delimiter)
            if findings:
                return findings
    return read_lines(filled_lines)


def read_sheet(rows: list[Row]) -> list[Finding]:
    """What the rows of one sheet hold."""
    if all(len(row.filled) == 1 and not row.filled[0].startswith("=") for row in rows):
        # One column may hold a plain list, or a CSV file that was opened with the wrong separator.
        lines = [""] * rows[-1].line
        for row in rows:
            lines[row.line - 1] = "\n".join(row.filled[0].splitlines())
        return read_text(lines)
    # In a sheet, a heading with nothing beside it is still a cell among others.
    padded = [Row(row.line, [*row.cells, ""]) for row in rows[:PREAMBLE_ROWS]]
    if header := find_header(padded):
        return read_table(rows, header)
    if len(rows) == 1:
        return read_lines([Line(rows[0].line, "; ".join(rows[0].filled))])
    return _read_headerless_table(rows, "\t")


def _filled_lines(lines: list[str]) -> list[Line]:
    filled = []
    for number, text in enumerate(lines, 1):
        if text.strip(" \t,;\xa0"):
            filled.append(Line(number, text))
            check_count(len(filled), allowance=_MAX_LINES - MAX_ROWS)
    if not filled:
        raise UserError("it is empty")
    return filled


def _first_rows(lines: list[str], delimiter: str, count: int) -> list[Row]:
    return list(islice(delimited.rows(lines, delimiter), count))


def _all_rows(lines: list[str], delimiter: str) -> list[Row]:
    rows = _first_rows(lines, delimiter, 2 * MAX_ROWS)
    check_count(len(rows))
    return rows


def _is_table(rows: list[Row], delimiter: str) -> bool:
    """Whether most rows have several cells."""
    if delimiter == delimited.ALIGNED or not rows:
        return False
    if delimiter == ";" and _is_typed(rows[0]) and is_running_list(";".join(rows[0].cells)):
        return False
    wide = [row for row in rows if len(row.filled) > 1 and not _is_list_item(row.filled)]
    if delimiter == ",":
        # People type a space after a comma; programs do not.
        wide = [row for row in wide if not row.cells[1].startswith(" ")]
    return len(wide) > 1 and len(wide) * 2 > len(rows)


def _is_list_item(cells: list[str]) -> bool:
    """True of a linked name in Markdown, and of a word processor's bullet, tab and name."""
    if not has_bullet(cells[0]):
        return False
    if "](" in cells[0]:
        return True
    is_bullet_alone = len(cells[0]) <= _MAX_BULLET_CHARS
    return len(cells) == 2 and is_bullet_alone and any(map(str.isalpha, cells[1]))


def _read_headerless_table(rows: list[Row], delimiter: str) -> list[Finding]:
    """The people in the one column of names, or nothing if the rows are only a running list."""
    columns = name_columns(rows)
    if len(columns) == 1:
        return read_column(rows, columns[0])
    if not columns:
        raise UserError(f"none of its columns clearly holds full names. {ADD_HEADER}")
    width = max(len(row.filled) for row in rows)
    is_all_names = delimiter in (",", ";") and len(columns) == width
    if is_all_names and (width > 2 or all(map(_is_typed, rows))):
        return []
    first, second = columns[:2]
    raise UserError(f"columns {first + 1} and {second + 1} could both be the names. {ADD_HEADER}")


def _is_typed(row: Row) -> bool:
    """Whether a space follows each separator."""
    return all(cell.startswith(" ") for cell in row.cells[1:] if cell)
