"""What a watchlist holds, and how large it may be."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.errors import UserError

MAX_ROWS = 5000
# An export of MAX_ROWS people fits with twenty papers each.
MAX_BYTES = 2 << 20
MAX_UNPACKED_BYTES = 10 << 20
MAX_COLUMNS = 256
# The rows that may stand above the names, the header included.
PREAMBLE_ROWS = 30
_QUOTED_CHARS = 100


@dataclass(frozen=True, slots=True)
class Entry:
    name: str  # for a topic, its query
    line: int = 0
    papers: tuple[str, ...] = ()  # ids known to be this person's
    not_papers: tuple[str, ...] = ()  # ids known to be a namesake's
    category: str = ""  # as typed, not validated
    ping: str = ""  # the digits of a role id
    topic: bool = False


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


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column].strip() if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell.strip()]


Finding = Entry | Problem


def problem(line: int, text: str, reason: str) -> Problem:
    return Problem(line, excerpt(text), reason)


def excerpt(text: str) -> str:
    """The start of a text, on one line, fit to be quoted in a message."""
    shown = "".join(filter(str.isprintable, " ".join(text[: 4 * _QUOTED_CHARS].split())))
    return shown if len(shown) <= _QUOTED_CHARS else shown[: _QUOTED_CHARS - 1] + "…"


def check_count(count: int, allowance: int = PREAMBLE_ROWS) -> None:
    if count > MAX_ROWS + allowance:
        raise UserError(f"it has more than {MAX_ROWS:,} rows or names. Split it into smaller files")
