"""Records that are not one to a line: a JSON array, or indented objects one after another."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any, TextIO

import ijson  # type: ignore[import-untyped]

from bot.errors import UserError
from bot.formats.snapshot.model import MAX_RECORD_CHARS, NOT_UTF8, TOO_LONG

_CHUNK_CHARS = 1 << 14
_DEPTH_CHANGE = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}
_MAX_DEPTH = 100
# ijson would stop for good at a byte that is not UTF-8, so a noncharacter stands in for it.
_BAD_BYTE = re.compile("[\ud800-\udfff]")
_BAD_BYTE_MARK = "\uffff"


class _Source:
    """The text as ijson reads it, in UTF-8, with a count of the characters handed over."""

    def __init__(self, text: TextIO) -> None:
        self._text = text
        self.position = 0
        self.last_progress = 0  # the position when ijson last gave an event

    def read(self, size: int) -> bytes:
        # ijson holds a whole string in memory before it gives the event.
        if self.position - self.last_progress > 2 * MAX_RECORD_CHARS:
            raise UserError(f"one of its values is over {MAX_RECORD_CHARS:,} characters long")
        chunk = self._text.read(size)
        self.position += len(chunk)
        try:
            return chunk.encode()
        except UnicodeEncodeError:
            return _BAD_BYTE.sub(_BAD_BYTE_MARK, chunk).encode()


def numbered(text: TextIO) -> Iterator[tuple[int, object]]:
    """Each record's number and JSON value, or in place of the value a UserError that says why not.

    A syntax error ends the reading, since nothing shows where the next record begins.
    """
    source = _Source(text)
    # `ijson.items` is shorter, but cannot pass over a record, and its memory grows with the
    # square of the nesting: 20,000 brackets take a gigabyte.
    events = ijson.basic_parse(source, buf_size=_CHUNK_CHARS, multiple_values=True)
    number = 1
    in_array = False
    try:
        for event, value in events:
            if event == "start_array" and not in_array:
                in_array = True
            elif event == "end_array":
                in_array = False
            else:
                yield number, _record(chain([(event, value)], events), source)
                number += 1
    except (ijson.JSONError, ValueError, ArithmeticError):
        raise UserError(f"it is cut off, or is not valid JSON, at record {number:,}") from None


def decode(value: object) -> object:
    """The JSON value that `numbered` gave. Raises the UserError that it gave in place of one."""
    if isinstance(value, UserError):
        raise value
    return value


def _record(events: Iterator[tuple[str, Any]], source: _Source) -> object:
    """Take one value's events. After a fault, the rest of them are passed over and not kept."""
    builder = ijson.ObjectBuilder()
    limit = source.position + MAX_RECORD_CHARS
    depth = 0
    fault = ""
    for event, value in events:
        source.last_progress = source.position
        depth += _DEPTH_CHANGE.get(event, 0)
        if event == "string":
            value = value.replace("\0", "")  # SQLite and Discord cannot take it.
            if _BAD_BYTE_MARK in value:
                fault = NOT_UTF8
        if source.position > limit:
            fault = TOO_LONG
        elif depth > _MAX_DEPTH:
            fault = "the JSON is nested too deeply"
        if not fault:
            builder.event(event, value)
        if depth == 0:
            break
    return UserError(fault) if fault else builder.value
