"""Byline's own watchlist file: how its cells are written, and read again."""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from bot.errors import UserError
from bot.formats.cells import unguard, write_csv
from bot.formats.watchlist.model import Entry, Watchlist, excerpt
from bot.rules import references, words

HEADER = (
    "name",
    "topic",
    "papers",
    "not_papers",
    "category",
    "ping",
    "member",
    "max_authors",
    "citations",
)
# The topic of a whole category. An empty cell would not do: a row whose name was merely deleted
# would then follow hundreds of papers a day.
NO_WORDS = '[""]'
# How an export of the first release begins. Its topics had no operators.
_FIRST_RELEASE = b'"name","topic","papers","not_papers","category","ping"'

_ROLE = re.compile(r"<@&([0-9]{1,20})>")
_BARE_ROLE = re.compile("[0-9]{17,20}")
_MEMBER = re.compile(r"<@!?([1-9][0-9]{0,18})>")
_LARGEST_ID = 2**63 - 1  # that the database holds
_COUNT = re.compile(r"([1-9][0-9]{0,5})(?:[.,]0+)?")
_SWITCH = {"": False, "no": False, "false": False, "yes": True, "true": True}
_SPREADSHEET_DIGITS = 15
_NOT_A_NUMBER_OR_DATE = re.compile(r"^\D*$|[^\W\d]{10}")


def write(entries: Iterable[Entry]) -> bytes:
    """CSV in which a spreadsheet takes no text or id for a number, a date or a formula."""
    return write_csv([HEADER, *map(_cells, entries)])


def with_topics_as_meant(watchlist: Watchlist, content: bytes) -> Watchlist:
    """Reword each topic that required all its words when it was exported, such as "NOT gate"."""
    had_operators = content.removeprefix(BOM_UTF8).partition(b"\n")[0].rstrip() != _FIRST_RELEASE
    entries = []
    changes = []
    for entry in watchlist.entries:
        name = entry.name
        if entry.topic and not (had_operators and words.is_query(name)):
            name = words.without_operators(name)
        if name != entry.name:
            changes.append(f"“{excerpt(entry.name)}” is now “{excerpt(name)}”")
        entries.append(replace(entry, name=name))
    if not changes:
        return watchlist
    note = f"Topics reworded to require all their words: {len(changes):,}. {changes[0]}."
    return replace(watchlist, entries=entries, notes=[*watchlist.notes, note])


def _cells(entry: Entry) -> list[str]:
    cells = dict.fromkeys(HEADER, "")
    if entry.topic:
        cells["topic"] = _write_text(entry.name) or NO_WORDS
    else:
        cells["name"] = _write_text(entry.name)
    cells["papers"] = _write_papers(entry.papers)
    cells["not_papers"] = _write_papers(entry.not_papers)
    cells["category"] = _write_text(entry.category)
    if entry.ping:
        cells["ping"] = f"<@&{entry.ping}>"
    if entry.member:
        cells["member"] = f"<@{entry.member}>"
    if entry.max_authors:
        cells["max_authors"] = str(entry.max_authors)
    if entry.citations:
        cells["citations"] = "yes"
    return list(cells.values())


def _write_text(text: str) -> str:
    """The text itself, or a JSON list such as ["1/2"] if it might not come back as it is."""
    if _survives_spreadsheet(text):
        return text
    return json.dumps([text], ensure_ascii=not text.isprintable())


def _survives_spreadsheet(text: str) -> bool:
    if not text.isprintable() or text != text.strip():
        return False
    if text.startswith(("[", "'", "#")) or text.lower() in ("true", "false"):
        return False
    return bool(_NOT_A_NUMBER_OR_DATE.search(text))


def read_text(cell: str) -> str:
    """The name, query or category that a cell was written for."""
    if cell.startswith('["') and cell.endswith('"]'):
        with suppress(ValueError, RecursionError):
            (text,) = json.loads(cell)
            text.encode()  # JSON can spell half a surrogate pair, which cannot be stored.
            return str(text)
    return unguard(cell)


def _write_papers(papers: Iterable[str]) -> str:
    return " ".join(f"arXiv:{paper}" for paper in papers)


def read_papers(cell: str) -> tuple[str, ...]:
    """The ids in a cell, without versions. Raises UserError if it holds anything else."""
    return tuple(_read_paper(word) for word in re.findall(r"[^\s,;]+", cell))


def _read_paper(word: str) -> str:
    try:
        paper_id, _ = references.split_version(word)
    except ValueError:
        advice = "Write it as arXiv:2401.00010."
        raise UserError(f"“{excerpt(word)}” is not an arXiv id. {advice}") from None
    return paper_id


def read_role(cell: str) -> str:
    """The digits of the role in a cell, if any. Raises UserError if it holds anything else."""
    if not cell:
        return ""
    if mention := _ROLE.fullmatch(cell):
        return mention[1]
    # A spreadsheet keeps the first digits of a long number, and fills up with zeros.
    if _BARE_ROLE.fullmatch(cell) and cell[_SPREADSHEET_DIGITS:].strip("0"):
        return cell
    raise UserError(f"“{excerpt(cell)}” is not a role. Write it as <@&123456789012345678>.")


def read_member(cell: str) -> int | None:
    """The user in a cell, if any. Raises UserError if it holds anything else."""
    if not cell:
        return None
    mention = _MEMBER.fullmatch(cell)
    if not mention or int(mention[1]) > _LARGEST_ID:
        raise UserError(f"“{excerpt(cell)}” is not a member. Write it as <@123456789012345678>.")
    return int(mention[1])


def read_max_authors(cell: str) -> int | None:
    """The number in a cell, if any. Raises UserError if it holds anything else."""
    if not cell:
        return None
    if count := _COUNT.fullmatch(cell):
        return int(count[1])
    raise UserError(
        f"“{excerpt(cell)}” is not a number of authors. Write it as 50, or leave it empty."
    )


def read_switch(cell: str) -> bool:
    if cell.lower() not in _SWITCH:
        raise UserError(f"“{excerpt(cell)}” is neither yes nor no.")
    return _SWITCH[cell.lower()]
