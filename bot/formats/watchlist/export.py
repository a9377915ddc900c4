"""Byline's own watchlist file: how its cells are written, and read again."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress

from bot.errors import UserError
from bot.formats.cells import unguard, write_csv
from bot.formats.watchlist.model import Entry, excerpt
from storage.models import ids

HEADER = ("name", "topic", "papers", "not_papers", "category", "ping")

_PAPER = re.compile(r"(?i:arxiv:|(?:https?://)?arxiv\.org/(?:abs|pdf)/)?(\S+?)(?:v\d+)?(?:\.pdf)?")
_ROLE = re.compile(r"<@&([0-9]{1,20})>")
_NOT_A_NUMBER_OR_DATE = re.compile(r"^\D*$|[^\W\d]{10}")


def write(entries: Iterable[Entry]) -> bytes:
    """CSV in which no cell looks like a number, a date or a formula, so that a spreadsheet leaves it alone."""
    return write_csv([HEADER, *map(_cells, entries)])


def _cells(entry: Entry) -> tuple[str, ...]:
    return (
        "" if entry.topic else _shield(entry.name),
        _shield(entry.name) if entry.topic else "",
        " ".join(f"arXiv:{paper}" for paper in entry.papers),
        " ".join(f"arXiv:{paper}" for paper in entry.not_papers),
        _shield(entry.category),
        f"<@&{entry.ping}>" if entry.ping else "",
    )


def _shield(text: str) -> str:
    """Writes ["1/2"] for a text that might not come back as it is."""
    plain = text.isprintable() and text == text.strip() and not text.startswith(("[", "'", "#"))
    if plain and _NOT_A_NUMBER_OR_DATE.search(text) and text.lower() not in ("true", "false"):
        return text
    return json.dumps([text], ensure_ascii=not text.isprintable())


def read_text(cell: str) -> str:
    if cell.startswith('["') and cell.endswith('"]'):
        with suppress(ValueError, RecursionError):
            (text,) = json.loads(cell)
            text.encode()  # JSON can spell half a surrogate pair, which cannot be stored.
            return str(text)
    return unguard(cell)


def read_papers(cell: str) -> tuple[str, ...]:
    return tuple(_paper(word) for word in re.findall(r"[^\s,;]+", cell))


def _paper(word: str) -> str:
    paper_id = match[1] if (match := _PAPER.fullmatch(word)) else word
    with suppress(ValueError):
        return ids.canonical(paper_id)
    raise UserError(f"“{excerpt(word)}” is not an arXiv id. Write it as arXiv:2401.00010.")


def read_role(cell: str) -> str:
    if match := _ROLE.fullmatch(cell):
        return match[1]
    # Spreadsheets keep 15 digits of a number and fill up with zeros.
    if not cell or (re.fullmatch("[0-9]{17,20}", cell) and cell[15:].strip("0")):
        return cell
    raise UserError(f"“{excerpt(cell)}” is not a role. Write it as <@&123456789012345678>.")
