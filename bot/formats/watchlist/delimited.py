"""Cuts text into rows and cells."""

import csv
import re
from collections.abc import Iterator

from bot.formats.watchlist.model import Row

ALIGNED = " "  # columns lined up with spaces
DELIMITERS = ("\t", ";", ",", "|", ALIGNED)


def rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    """The rows that hold anything, each with the number of its first line."""
    start = 0
    while start < len(lines):
        if not lines[start]:
            start += 1
            continue
        cells, line_count = _row_at(lines, start, delimiter)
        if any(map(str.strip, cells)):
            yield Row(start + 1, cells)
        start += line_count


def _row_at(lines: list[str], start: int, delimiter: str) -> tuple[list[str], int]:
    """The cells of the row that begins at a line, and how many lines it spans."""
    line = lines[start]
    if delimiter == ALIGNED:
        return re.split(r"\s{2,}", line.strip()), 1
    if '"' not in line:
        return line.split(delimiter), 1
    following = (lines[index] + "\n" for index in range(start, len(lines)))
    reader = csv.reader(following, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        # A quote that is never closed must not swallow the rows below it.
        return _lenient_cells(line.replace("\n", " "), delimiter), 1


def _lenient_cells(line: str, delimiter: str) -> list[str]:
    if line.count('"') % 2 or len(line) > csv.field_size_limit():
        return line.split(delimiter)
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
