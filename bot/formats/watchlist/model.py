"""What a watchlist holds, and how large it may be."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.errors import UserError
from bot.rules import names
from bot.rules.papers import references
from bot.rules.text.wording import shortened
from bot.rules.text.wrapping import one_line
from storage.models.subscriptions import Options

MAX_ROWS = 5000
# The largest export that a server can have must fit.
MAX_BYTES = 4 << 20
MAX_UNPACKED_BYTES = 10 << 20
MAX_COLUMNS = 256
# The rows that may stand above the names, the header included.
PREAMBLE_ROWS = 30
# Rows allowed beyond MAX_ROWS: the preamble, and an export's further rows for long lists of ids.
_SPARE_ROWS = PREAMBLE_ROWS + 120
_QUOTED_CHARS = 100

SAVE_AS = "Save the list as text, CSV or xlsx"
OTHER_KIND = "it is neither readable text nor a workbook. Save the list as UTF-8 text, CSV or xlsx"
_SAMPLE_CHARS = 300
_SEPARATOR = re.compile(r"[,;|&\t\n、·•，；]| (?i:and|und|or|[/+]) ")
_SEPARATORS_PER_NAME = 8  # at most: the name and its affiliation
_AUTHOR_ID = "An ORCID or an arXiv author id is not looked up in a file. Give it to /track."


@dataclass(frozen=True, slots=True)
class Entry:
    """An author or a topic to follow."""

    name: str  # for a topic, its query, which is empty if the whole category is followed
    line: int = 0
    papers: tuple[str, ...] = ()  # ids known to be this person's
    not_papers: tuple[str, ...] = ()  # ids known to be a namesake's
    options: Options = field(default_factory=Options)  # its category is as typed
    topic: bool = False
    mention: names.Mention | None = None  # the ways to read `name`, until one is chosen
    also: tuple[str, ...] = ()  # the person's other names
    everyone: bool = False  # a user chose everyone of this name
    author_id: str = ""
    added_papers: tuple[str, ...] = ()  # as `papers`, but these choose no person

    @property
    def id_count(self) -> int:
        return len(self.papers) + len(self.not_papers) + len(self.added_papers)


@dataclass(frozen=True, slots=True)
class Problem:
    """Something in the file that was left out."""

    line: int
    text: str
    reason: str


@dataclass(frozen=True, slots=True)
class Watchlist:
    entries: list[Entry]
    problems: list[Problem]
    notes: list[str] = field(default_factory=list)  # plain text about the file as a whole

    @property
    def mentions(self) -> list[names.Mention]:
        return [entry.mention for entry in self.entries if entry.mention]


class Line(NamedTuple):
    number: int
    text: str


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        """The text in a column, which is empty if the row or the table has no such column."""
        if column is None or column >= len(self.cells):
            return ""
        return self.cells[column].strip()

    @property
    def filled(self) -> list[str]:
        """The cells that hold anything."""
        return [cell.strip() for cell in self.cells if cell.strip()]


Finding = Entry | Problem


def read_names(line: int, text: str, *, is_name: bool = False) -> list[Finding]:
    """Hand a text to the reader of names. `is_name` says that it stood in a column of names."""
    if len(text) < _SAMPLE_CHARS and references.author_id(text):
        return [problem(line, text, _AUTHOR_ID)]
    try:
        return [Entry(each.text, line, mention=each) for each in names.read(text, is_name=is_name)]
    except UserError as error:
        return [problem(line, text, str(error))]


def holds_name(text: str) -> bool:
    """Whether the text begins with something that has the shape of a whole name."""
    first = read_names(0, text[:_SAMPLE_CHARS])[0]
    return isinstance(first, Entry) and bool(first.mention and first.mention.likeliest.people)


def problem(line: int, text: str, reason: str) -> Problem:
    return Problem(line, excerpt(text), reason)


def excerpt(text: str) -> str:
    """The start of a text, on one line, fit to be quoted in a message."""
    start = one_line(text[: 4 * _QUOTED_CHARS])
    return shortened("".join(filter(str.isprintable, start)), _QUOTED_CHARS)


def check_count(count: int, allowance: int = _SPARE_ROWS) -> None:
    """Refuse a file as soon as it shows to be too long, before the work of reading it all."""
    if count > MAX_ROWS + allowance:
        raise UserError(f"it has more than {MAX_ROWS:,} rows or names. Split it into smaller files")


def check_separators(texts: Iterable[str]) -> None:
    """Refuse texts that have far more pieces than a list of names may, before they are read."""
    separators = sum(len(_SEPARATOR.findall(text)) for text in texts)
    check_count(separators // _SEPARATORS_PER_NAME)
