"""From an xlsx file to the rows of its visible sheets."""

import io
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from bot.errors import UserError
from bot.formats.watchlist import unpacking
from bot.formats.watchlist.model import MAX_COLUMNS, Row, check_count

_MAX_VISITED_ROWS = 2 << 20  # two of Excel's sheets from top to bottom
_MAX_CHARACTERS = 2 << 20
_BLANK_ROW = (None,) * MAX_COLUMNS


class Sheet(NamedTuple):
    title: str
    rows: list[Row]


def is_archive(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def sheets(content: bytes) -> list[Sheet]:
    """The sheets that hold anything. A formula gives its saved result, or else its own text."""
    try:
        content = unpacking.checked_copy(content)
        loaded = _load(content, results=False)
        if any(map(_has_formula, loaded)):
            for sheet, computed in zip(loaded, _load(content, results=True), strict=True):
                _fill_in_results(sheet, computed)
    except UserError:
        raise
    except Exception as error:  # openpyxl lets through whatever a malformed part happens to cause.
        raise UserError("it is a damaged or cut-off workbook. Save it again, or as CSV") from error
    return [sheet for sheet in loaded if sheet.rows]


def _load(content: bytes, results: bool) -> list[Sheet]:
    """Every visible sheet, with its formulas or, if `results`, what they gave."""
    import openpyxl

    loaded = []
    reader = RowReader()
    file = io.BytesIO(content)
    book = openpyxl.load_workbook(file, read_only=True, data_only=results, keep_links=False)
    with closing(book):
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                # The size that a sheet declares is often wrong.
                sheet.reset_dimensions()
                values = sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True)
                loaded.append(Sheet(sheet.title, reader.rows(values)))
    return loaded


class RowReader:
    """Turns values into rows of text, within limits that hold for all sheets together."""

    def __init__(self) -> None:
        self._visited = 0
        self._filled = 0
        self._characters = 0

    def rows(self, sheet: Iterator[Sequence[object]]) -> list[Row]:
        """The rows of a sheet that hold anything."""
        rows = []
        blank: Sequence[object] = _BLANK_ROW
        for line, values in enumerate(sheet, 1):
            self._visited += 1
            if self._visited > _MAX_VISITED_ROWS:
                raise UserError("it has millions of empty rows. Copy the list to a new workbook")
            if values is blank or tuple(values) == _BLANK_ROW:
                blank = values  # openpyxl reuses this object through a gap, and `is` is quick.
            elif cells := self._cells(values):
                rows.append(Row(line, cells))
                self._filled += 1
                check_count(self._filled)
        return rows

    def _cells(self, values: Sequence[object]) -> list[str]:
        cells = [_text(value) for value in values]
        # The file stores a text once for all cells that show it, so its size is no bound here.
        self._characters += sum(map(len, cells))
        if self._characters > _MAX_CHARACTERS:
            raise UserError(unpacking.TOO_MUCH)
        while cells and not cells[-1].strip():
            cells.pop()
        return cells


def _text(value: object) -> str:
    if value is None:
        return ""
    return str(getattr(value, "text", value))  # An array formula is an object with a text.


def _has_formula(sheet: Sheet) -> bool:
    return any(cell.startswith("=") for row in sheet.rows for cell in row.cells)


def _fill_in_results(sheet: Sheet, computed: Sheet) -> None:
    results = {row.line: row for row in computed.rows}
    for row in sheet.rows:
        for column, cell in enumerate(row.cells):
            if cell.startswith("=") and row.line in results:
                row.cells[column] = results[row.line].cell(column) or cell
