"""From an xlsx file to the rows of its visible sheets."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any, NamedTuple

from bot.errors import UserError
from bot.formats.watchlist.decoding import SAVE_AS
from bot.formats.watchlist.model import MAX_COLUMNS, MAX_UNPACKED_BYTES, Row, check_count

_LAST_ROW = 1 << 20
_OTHER_KINDS = {
    "word/document.xml": "a Word document",
    "ppt/presentation.xml": "a PowerPoint file",
    "content.xml": "an OpenDocument file",
    "Index/Document.iwa": "a Numbers or Pages file",
    "xl/workbook.bin": "a binary Excel workbook (xlsb)",
}


class Sheet(NamedTuple):
    title: str
    rows: list[Row]


def is_archive(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def sheets(content: bytes) -> list[Sheet]:
    """The sheets that hold anything. A formula gives its saved result, or else its own text."""
    try:
        _check(content)
        found = _load(content, results=False)
        if any(cell.startswith("=") for sheet in found for row in sheet.rows for cell in row.cells):
            for sheet, computed in zip(found, _load(content, results=True), strict=True):
                _fill_in(sheet, computed)
    except UserError:
        raise
    except Exception as error:  # openpyxl lets through whatever a malformed part happens to cause.
        raise UserError("it is a damaged or cut-off workbook. Save it again, or as CSV") from error
    return [sheet for sheet in found if sheet.rows]


def _check(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.namelist()
        if "xl/workbook.xml" not in parts:
            kind = next((kind for part, kind in _OTHER_KINDS.items() if part in parts), "a zip archive")
            raise UserError(f"it is {kind}. {SAVE_AS}")
        # zipfile never unpacks more than a member declares, so the declared sizes can be trusted.
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise UserError(f"it unpacks to more than {MAX_UNPACKED_BYTES >> 20} MiB. Save the list as CSV")
        if any(b"<!ENTITY" in archive.read(part).replace(b"\0", b"") for part in parts):
            raise UserError("it defines XML entities, which no spreadsheet writes. Save the list as CSV")


def _load(content: bytes, results: bool) -> list[Sheet]:
    import openpyxl

    found: list[Sheet] = []
    count = visited = 0
    with closing(openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=results)) as book:
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                continue
            found.append(Sheet(sheet.title, []))
            for row in _rows(sheet):
                visited += 1
                if visited > 2 * _LAST_ROW:
                    raise UserError("it has millions of empty rows. Copy the list to a new workbook")
                if row:
                    found[-1].rows.append(row)
                    check_count(count := count + 1)
    return found


def _rows(sheet: Any) -> Iterator[Row | None]:
    # The size that a sheet declares is often wrong.
    sheet.reset_dimensions()
    blank = (None,) * MAX_COLUMNS
    for line, values in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), 1):
        if values is blank or tuple(values) == blank:
            blank = values
            yield None
            continue
        cells = ["" if value is None else str(getattr(value, "text", value)) for value in values]
        while cells and not cells[-1].strip():
            cells.pop()
        yield Row(line, cells) if cells else None


def _fill_in(sheet: Sheet, computed: Sheet) -> None:
    results = {row.line: row for row in computed.rows}
    for row in sheet.rows:
        for column, cell in enumerate(row.cells):
            if cell.startswith("=") and row.line in results:
                row.cells[column] = results[row.line].cell(column) or cell
