"""Reading the files that `--extra` names."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from pathlib import Path

from bot.errors import UserError
from bot.formats.extra import describing, syntax
from bot.formats.extra.syntax import EntryError
from bot.formats.watchlist import decoding
from bot.formats.works import BibEntry, Work

LARGEST_FILE = 10 * 2**20

_TEXT_OUTSIDE_COMMENTS = re.compile(r"^[ \t]*[^\W\d_]", re.MULTILINE)


def read(paths: Iterable[Path], tell: Callable[[str], None]) -> list[Work]:
    """The works in these files. `tell` gets notes for the operator.

    Raises UserError, which names the file and the line.
    """
    entries = [entry for path in paths for entry in _entries(path)]
    return [describing.work_of(entry) for entry in _with_distinct_keys(entries, tell)]


def _with_distinct_keys(entries: list[BibEntry], tell: Callable[[str], None]) -> Iterator[BibEntry]:
    """An exact repeat is left out. Another entry under a key that is taken gets a new key."""
    taken = {entry.key.lower() for entry in entries}
    firsts: dict[str, BibEntry] = {}
    numbers = count(2)
    for entry in entries:
        first = firsts.setdefault(entry.key.lower(), entry)
        if first is entry:
            yield entry
        elif (entry.type, entry.fields) == (first.type, first.fields):
            tell(f"{entry.place}: {entry.key} repeats the entry at {first.place}. It counts once.")
        else:
            keys = (f"{entry.key}-{number}" for number in numbers)
            key = next(key for key in keys if key.lower() not in taken)
            tell(f"{entry.place}: {entry.key} is also used at {first.place}. Here it is {key}.")
            yield entry._replace(key=key)


def _entries(path: Path) -> list[BibEntry]:
    """The file's entries. Each has the fields of the one that its `crossref` names."""
    text = _text(path)
    try:
        entries = list(syntax.entries(text, str(path)))
    except EntryError as error:
        raise UserError(f"{path}, line {error.line}: {error}") from error
    if "@" not in text and _TEXT_OUTSIDE_COMMENTS.search(text):
        raise UserError(f"{path} is not a BibTeX file: it has no entry.")
    by_key = {entry.key.lower(): entry for entry in entries}
    completed = []
    for entry in entries:
        fields = dict(entry.fields)
        if parent := by_key.get(fields.pop("crossref", "").lower()):
            fields = {"booktitle": parent.fields.get("title", ""), **parent.fields, **fields}
        completed.append(entry._replace(fields=fields))
    return completed


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error
    if len(content) > LARGEST_FILE:
        raise UserError(f"{path} is larger than {LARGEST_FILE >> 20} MB.")
    decoded = decoding.text_of(content)
    if not decoded or "\0" in decoded.text:
        raise UserError(f"{path} is not a text file. Save it as UTF-8.")
    return decoded.text
