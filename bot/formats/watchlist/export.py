"""Byline's own watchlist file: how its cells are written, and read again."""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest
from typing import Any, NamedTuple

from more_itertools import chunked

from bot.errors import UserError
from bot.formats.cells import CELL_LIMIT, unguard, write_csv
from bot.formats.watchlist.model import Entry, Finding, Watchlist, excerpt, read_names
from bot.rules import names, words
from bot.rules.papers import periods, references
from storage.models.people import MAX_OTHER_NAMES

# The topic of a whole category. An empty cell would not do: a row whose name was merely deleted
# would then follow hundreds of papers a day.
NO_WORDS = '[""]'
# How an export of the first release begins. Its topics had no operators.
_FIRST_RELEASE = b'"name","topic","papers","not_papers","category","ping"'
CUT_OFF = "…"  # older exports end a cell so when its ids did not fit
IDS_IN_A_CELL = CELL_LIMIT // len("arXiv:cond-mat/0101001 ") - 1  # less one, for the first paper

_ROLE = re.compile(r"<@&([0-9]{1,20})>")
_BARE_ROLE = re.compile("[0-9]{17,20}")
_MEMBER = re.compile(r"<@!?([1-9][0-9]{0,18})>")
_LARGEST_ID = 2**63 - 1  # that the database holds
_COUNT = re.compile(r"([1-9][0-9]{0,5})(?:[.,]0+)?")
_SWITCH = {"no": False, "false": False, "yes": True, "true": True}
_SPREADSHEET_DIGITS = 15
_NOT_A_NUMBER_OR_DATE = re.compile(r"^\D*$|[^\W\d]{10}")


def write(entries: Iterable[Entry]) -> bytes:
    """CSV in which a spreadsheet takes no text or id for a number, a date or a formula."""
    header = ["name", "topic", "papers", "not_papers", *COLUMNS]
    return write_csv([header, *(row for entry in entries for row in _rows(entry))])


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


def _rows(entry: Entry) -> Iterator[list[str]]:
    """One row, or several if the ids overflow a cell. Each repeats the person's first paper."""
    text = _write_text(entry.name)
    subject = ["", text or NO_WORDS] if entry.topic else [text, ""]
    values = _values(entry)
    unset = _values(Entry(entry.name))
    theirs = list(chunked(entry.papers[1:], IDS_IN_A_CELL)) or [[]]
    others = chunked(entry.not_papers, IDS_IN_A_CELL)
    added = chunked(entry.added_papers, IDS_IN_A_CELL)
    for papers, not_papers, added_papers in zip_longest(theirs, others, added, fillvalue=()):
        ids = [_write_papers([*entry.papers[:1], *papers]), _write_papers(not_papers)]
        values["added_papers"] = added_papers
        rest = [
            "" if values[name] == unset[name] else column.write(values[name])
            for name, column in COLUMNS.items()
        ]
        yield [*subject, *ids, *rest]


def _values(entry: Entry) -> dict[str, Any]:
    return vars(entry.options) | {name: getattr(entry, name) for name in PERSON_COLUMNS}


def continued(above: Finding, below: Finding) -> Entry | None:
    """The two rows as one entry, if the lower only holds further ids of the person above."""
    if not isinstance(above, Entry) or not isinstance(below, Entry):
        return None
    is_full = max(map(len, (above.papers, above.not_papers, above.added_papers))) >= IDS_IN_A_CELL
    if not is_full or (above.name, above.papers[:1]) != (below.name, below.papers[:1]):
        return None
    return replace(
        above,
        papers=above.papers + below.papers[1:],
        not_papers=above.not_papers + below.not_papers,
        added_papers=above.added_papers + below.added_papers,
    )


def read_name(line: int, text: str) -> list[Finding]:
    """The name in a row of an export.

    A name that Byline has stored is taken as it is, even if it is ambiguous like "Prathosh AP". One
    that a user has typed into the file is read like any other.
    """
    findings = read_names(line, text, is_name=True)
    first, *others = findings
    if isinstance(first, Entry) and first.mention and not (first.mention.spellings or others):
        return findings
    with suppress(UserError):
        if len(text) <= names.MAX_LENGTH and names.literal(text) == text:
            return [Entry(text, line)]
    return findings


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
    papers = []
    for word in re.findall(r'[^\s,;"]+', cell):
        try:
            paper_id, _ = references.split_version(word.removesuffix(CUT_OFF))
        except ValueError:
            if word.endswith(CUT_OFF):
                break
            advice = "Write it as arXiv:2401.00010."
            raise UserError(f"“{excerpt(word)}” is not an arXiv id. {advice}") from None
        papers.append(paper_id)
    return tuple(papers)


def _read_role(cell: str) -> int:
    if mention := _ROLE.fullmatch(cell):
        return int(mention[1])
    # A spreadsheet keeps the first digits of a long number, and fills up with zeros.
    if _BARE_ROLE.fullmatch(cell) and cell[_SPREADSHEET_DIGITS:].strip("0"):
        return int(cell)
    raise UserError(f"“{excerpt(cell)}” is not a role. Write it as <@&123456789012345678>.")


def _read_member(cell: str) -> int:
    mention = _MEMBER.fullmatch(cell)
    if not mention or int(mention[1]) > _LARGEST_ID:
        raise UserError(f"“{excerpt(cell)}” is not a member. Write it as <@123456789012345678>.")
    return int(mention[1])


def _read_count(cell: str) -> int:
    if count := _COUNT.fullmatch(cell):
        return int(count[1])
    raise UserError(
        f"“{excerpt(cell)}” is not a number of authors. Write it as 50, or leave it empty."
    )


def _write_switch(is_on: bool) -> str:
    return "yes" if is_on else "no"


def _read_switch(cell: str) -> bool:
    if cell.lower() not in _SWITCH:
        raise UserError(f"“{excerpt(cell)}” is neither yes nor no.")
    return _SWITCH[cell.lower()]


def _read_date(cell: str) -> str:
    return periods.read_date("Its date", read_text(cell))


def _write_names(other_names: Iterable[str]) -> str:
    return _write_text("; ".join(other_names))


def _read_names(cell: str) -> tuple[str, ...]:
    texts = [text for text in read_text(cell).split(";") if text.strip()]
    if len(texts) > MAX_OTHER_NAMES:
        raise UserError(f"One person can have {MAX_OTHER_NAMES} other names, and this has more.")
    return tuple(map(names.literal, texts))


def _read_author_id(cell: str) -> str:
    if author_id := references.author_id(read_text(cell)):
        return author_id
    raise UserError(f"“{excerpt(cell)}” is neither an ORCID nor an arXiv author id.")


class Column(NamedTuple):
    """How one field is kept in a cell. An empty cell stands for the field's default."""

    write: Callable[[Any], str]
    read: Callable[[str], Any]  # raises UserError for a cell that holds something else
    # In a table that is no export, "Category" may be a kind of staff and "Citations" a count. So
    # there the column is read as this option only if one of its cells matches this pattern.
    sign: str = "(?!)"  # nothing matches this, so the column is read only in an export


_CATEGORY = (
    r"(?i)^(?:cs|econ|eess|math|nlin|physics|stat|(?:astro|cond|gr|hep|math|nucl|q|quant)-\w+)"
    r"(?:\.|$)"
)
# One column for each field of `Options`, under the field's name.
OPTION_COLUMNS = {
    "category": Column(_write_text, read_text, _CATEGORY),
    "ping": Column("<@&{}>".format, _read_role, r"<@&|\d{17}"),
    "member": Column("<@{}>".format, _read_member, "^<@"),
    "max_authors": Column(str, _read_count, ""),
    "citations": Column(_write_switch, _read_switch, "(?i)^(?:yes|no|true|false)$"),
    "joined": Column(_write_text, _read_date),
    "left": Column(_write_text, _read_date),
}
# These are fields of `Entry` itself.
PERSON_COLUMNS = {
    "also": Column(_write_names, _read_names),
    "everyone": Column(_write_switch, _read_switch),
    "author_id": Column(_write_text, _read_author_id),
    "added_papers": Column(_write_papers, read_papers),
}
COLUMNS = OPTION_COLUMNS | PERSON_COLUMNS
