"""Reading the files that `--extra` names."""

import re
from collections.abc import Iterable
from pathlib import Path

from bot.errors import UserError
from bot.formats.extra import describing, syntax
from bot.formats.extra.syntax import EntryError
from bot.formats.watchlist import decoding
from bot.formats.works import BibEntry, Work

LARGEST_FILE = 10 * 2**20

_TEXT_OUTSIDE_COMMENTS = re.compile(r"^[ \t]*[^\W\d_]", re.MULTILINE)


def read(paths: Iterable[Path]) -> list[Work]:
    """The works in these files. Raises UserError, which names the file and the line."""
    works = []
    places: dict[str, str] = {}  # where each key was first used
    for path in paths:
        try:
            for line, entry in _entries(path):
                if first_use := places.get(entry.key.lower()):
                    raise EntryError(line, f"The key {entry.key} is also used at {first_use}.")
                places[entry.key.lower()] = f"{path}, line {line}"
                works.append(describing.work_of(entry, line))
        except EntryError as error:
            raise UserError(f"{path}, line {error.line}: {error}") from error
    return works


def _entries(path: Path) -> list[tuple[int, BibEntry]]:
    """The entries with their lines. Each has the fields of the one that its `crossref` names."""
    text = _text(path)
    entries = list(syntax.entries(text))
    if "@" not in text and _TEXT_OUTSIDE_COMMENTS.search(text):
        raise UserError(f"{path} is not a BibTeX file: it has no entry.")
    by_key = {entry.key.lower(): entry for _, entry in entries}
    completed = []
    for line, entry in entries:
        fields = dict(entry.fields)
        if parent := by_key.get(fields.pop("crossref", "").lower()):
            fields = {"booktitle": parent.fields.get("title", ""), **parent.fields, **fields}
        completed.append((line, entry._replace(fields=fields)))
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
