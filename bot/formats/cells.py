"""CSV that a spreadsheet opens as text, never as formulas."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

CELL_LIMIT = 32_767  # Excel's, in UTF-16 code units; a longer cell spills into the next row
BYTE_ORDER_MARK = "\ufeff"  # by which Excel recognises UTF-8

# Spreadsheets skip leading blanks, and some accept the full-width signs. Leading apostrophes are
# included so that a cell which already looks guarded is guarded again and comes back unchanged.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")


def write_csv(rows: Iterable[Sequence[str]]) -> bytes:
    """A whole file, in UTF-8 with a byte order mark."""
    text = BYTE_ORDER_MARK + "".join(map(csv_line, rows))
    return text.encode(errors="replace")


def csv_line(row: Sequence[str]) -> str:
    """One row with its line end. A cell over the limit is cut, and ends in "…"."""
    text = io.StringIO(newline="")
    # Where the list separator is a semicolon, an unquoted "a;=b" would be split into a formula.
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(_fit(guard(cell.replace("\0", ""))) for cell in row)
    return text.getvalue()


def guard(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would evaluate."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguard(cell: str) -> str:
    """Undo `guard`. A name that really begins with an apostrophe, like 't Hooft, keeps it."""
    if cell.startswith("'") and _FORMULA.match(cell):
        return cell[1:]
    return cell


def _fit(cell: str) -> str:
    units = cell.encode("utf-16-le", errors="replace")
    if len(units) <= 2 * CELL_LIMIT:
        return cell
    return units[: 2 * (CELL_LIMIT - 1)].decode("utf-16-le", errors="ignore") + "…"
