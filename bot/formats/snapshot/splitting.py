"""Cuts a stream of text into the texts of its records, holding about one record at a time."""

import json
import re
from collections.abc import Iterator
from itertools import chain

from bot.errors import UserError

# A paper with 3,000 authors and their affiliations takes a tenth of this.
MAX_RECORD_CHARS = 4_000_000
_HEAD_CHARS = 1 << 16
# An array, or indented objects one after another.
_SPREAD_OUT = re.compile(r'\s*(?:\[\s*[{\]]|\{ *\n\s*")')
_OBJECT_LINE = re.compile(r'^[ \t\ufeff]*\{[ \t]*"', re.MULTILINE)
_BETWEEN_RECORDS = re.compile(r"[\s,\ufeff]*")
_PADDING = " \t\ufeff\x1a"


def split(chunks: Iterator[str]) -> Iterator[tuple[int, str]]:
    """Each record's first line number and text. An overlong line is cut, but stays longer than the limit."""
    head = ""
    for chunk in chunks:
        head += chunk
        if len(head) > _HEAD_CHARS or (head.count("\n") > 2 and _OBJECT_LINE.search(head)) or _SPREAD_OUT.match(head):
            break
    if _SPREAD_OUT.match(head):
        return _values(_Window(chain([head], chunks)))
    if _OBJECT_LINE.search(head):
        return _lines(chain([head], chunks))
    if not head.strip():
        raise UserError("it is empty")
    raise UserError("it holds no JSON records. Byline reads one JSON object per line, or an array of them")


def _lines(chunks: Iterator[str]) -> Iterator[tuple[int, str]]:
    number, rest = 0, ""
    for chunk in chunks:
        *lines, tail = chunk.split("\n")
        for line in lines:
            number += 1
            text, rest = (rest + line).strip(_PADDING), ""
            if text:
                yield number, text
        if len(rest) <= 2 * MAX_RECORD_CHARS:
            rest += tail
    if text := rest.strip(_PADDING):
        if text.startswith("{") and len(text) <= MAX_RECORD_CHARS and _is_unfinished(text):
            raise UserError(f"it is cut off in the middle of line {number + 1:,}")
        yield number + 1, text


def _is_unfinished(text: str) -> bool:
    try:
        json.JSONDecoder(strict=False).raw_decode(text)
    except json.JSONDecodeError as error:
        return not text.endswith("}") or error.pos >= len(text) or error.msg.startswith("Unterminated")
    except (ValueError, RecursionError):
        pass
    return False


class _Window:
    """The part of a document that has been read but not yet taken."""

    def __init__(self, chunks: Iterator[str]) -> None:
        self.line = 1
        self._chunks = chunks
        self._decoder = json.JSONDecoder(strict=False)
        self._text = ""
        self._start = 0

    def next_character(self) -> str:
        """Passes over spaces and commas. Empty at the end of the document."""
        while True:
            if gap := _BETWEEN_RECORDS.match(self._text, self._start):
                self.take(gap.end() - self._start)
            if self._start < len(self._text) or not self._extend():
                return self._text[self._start : self._start + 1]

    def take(self, length: int) -> str:
        taken = self._text[self._start : self._start + length]
        self._start += length
        self.line += taken.count("\n")
        return taken

    def take_value(self) -> str:
        while True:
            length = self._value_length()
            # A number may go on in the next chunk.
            if length and (self._text[self._start] == "{" or self._start + length + 2 < len(self._text)):
                return self.take(length)
            if len(self._text) - self._start > MAX_RECORD_CHARS:
                raise UserError(f"the record at line {self.line:,} is damaged or over {MAX_RECORD_CHARS:,} characters")
            if not self._extend():
                if length:
                    return self.take(length)
                raise UserError(f"it is damaged or cut off in the record at line {self.line:,}")

    def _value_length(self) -> int:
        try:
            return self._decoder.raw_decode(self._text, self._start)[1] - self._start
        except (ValueError, RecursionError):
            return 0

    def _extend(self) -> bool:
        chunk = next(self._chunks, None)
        if chunk is not None:
            self._text, self._start = self._text[self._start :] + chunk, 0
        return chunk is not None


def _values(window: _Window) -> Iterator[tuple[int, str]]:
    """A syntax error ends the reading: without one record to a line, nothing shows where the next begins."""
    in_array = False
    while character := window.next_character():
        if character == ("]" if in_array else "["):
            in_array = not in_array
            window.take(1)
        else:
            yield window.line, window.take_value()
    if in_array:
        raise UserError(f"it is cut off at line {window.line:,}, before the end of its array")
