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
        cells, length = _record(lines, start, delimiter) if lines[start] else ([], 1)
        if any(map(str.strip, cells)):
            yield Row(start + 1, cells)
        start += length


def _record(lines: list[str], start: int, delimiter: str) -> tuple[list[str], int]:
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
        if line.count('"') % 2 or len(line) > csv.field_size_limit():
            return line.split(delimiter), 1
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)), 1
