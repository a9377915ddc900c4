"""CSV that a spreadsheet opens as text, never as formulas."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

CELL_LIMIT = 32_767  # Excel's, in UTF-16 code units; a longer cell spills into the next row

# Spreadsheets skip leading blanks, and some accept the full-width signs. Leading apostrophes are
# included so that a cell which already looks guarded is guarded again and comes back unchanged.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")


def write_csv(rows: Iterable[Sequence[str]]) -> bytes:
    """UTF-8 with the byte order mark by which Excel recognises it. A cell over the limit is cut, ending in "…"."""
    text = io.StringIO(newline="")
    # Where the list separator is a semicolon, an unquoted "a;=b" would be split into a formula.
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerows([_fit(guard(cell.replace("\0", ""))) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def guard(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would evaluate."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguard(cell: str) -> str:
    """Undo `guard`. A name that really begins with an apostrophe, like 't Hooft, keeps it."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _fit(cell: str) -> str:
    units = cell.encode("utf-16-le", errors="replace")
    if len(units) <= 2 * CELL_LIMIT:
        return cell
    return units[: 2 * (CELL_LIMIT - 1)].decode("utf-16-le", errors="ignore") + "…"
