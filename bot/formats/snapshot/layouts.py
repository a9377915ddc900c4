"""Cutting a document in UTF-8 into records: JSON lines, or one JSON array."""

import codecs
import io
import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, count
from typing import Any

import ijson  # type: ignore[import-untyped]

from bot.errors import UserError

# A paper with 3,000 authors and their affiliations takes a tenth of this.
MAX_RECORD_CHARS = 4_000_000
READ_BYTES = 1 << 16  # In the default pieces of 8 KB, gzip is read a quarter slower.
_MAX_DEPTH = 100

_TOO_LONG = f"the record is over {MAX_RECORD_CHARS:,} characters long"
_NOT_UTF8 = "the text is not valid UTF-8"
_ARRAY = re.compile(rb"\s*\[\s*[{\]]")
_OBJECT_ON_A_LINE = re.compile(rb'(?:^|[\r\n])[ \t]*\{[ \t]*"')
# Joined files leave byte order marks between records, and DOS ends a file with Ctrl-Z.
_PADDING = " \t\n\ufeff\x1a"
_DECODER = json.JSONDecoder(strict=False)
_SURROGATE = re.compile("[\ud800-\udfff]")
_UNSTORABLE_ESCAPE = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")
_DEPTH_CHANGE = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}

# A record's place, such as "line 3", and a function that gives its JSON value or raises UserError.
# A resumed load passes over millions of lines, and never calls the function for those.
RawRecord = tuple[str, Callable[[], object]]


def raw_records(stream: io.BufferedReader) -> Iterator[RawRecord]:
    """The document's records. Raises UserError where the rest of it cannot be read."""
    if stream.peek().startswith(codecs.BOM_UTF8):
        stream.read(len(codecs.BOM_UTF8))
    head = stream.peek()
    if _ARRAY.match(head):
        return _array(stream)
    first_object = _OBJECT_ON_A_LINE.search(head)
    if b"\0" in head[: first_object.start() if first_object else None]:
        raise UserError(
            "it is not UTF-8 text. If it is UTF-16, save it as UTF-8. "
            "If it is an archive other than gzip or zip, unpack it"
        )
    if first_object:
        return _lines(stream)
    if not head.strip():
        raise UserError("it is empty")
    raise UserError("it holds no JSON records that are one to a line, or in one array")


def _lines(stream: io.BufferedReader) -> Iterator[RawRecord]:
    # A byte that is not UTF-8 becomes a surrogate, so that it spoils only its own record.
    text = io.TextIOWrapper(stream, "utf-8", errors="surrogateescape")
    text._CHUNK_SIZE = READ_BYTES  # type: ignore[attr-defined]
    for number in count(1):
        line = text.readline(MAX_RECORD_CHARS + 1)
        if not line:
            return
        record = line.strip(_PADDING)
        is_ended = line.endswith("\n")
        if not is_ended and len(line) > MAX_RECORD_CHARS:
            record = line
            while line and not line.endswith("\n"):
                line = text.readline(MAX_RECORD_CHARS)
        elif not is_ended and _breaks_off(record):
            raise UserError(f"it is cut off in the middle of line {number:,}")
        if record:
            yield f"line {number}", partial(_line_value, record)


def _breaks_off(record: str) -> bool:
    """Whether a file's last line is the start of a record, as opposed to being whole or wrong."""
    try:
        _DECODER.raw_decode(record)
    except json.JSONDecodeError as error:
        fails_at_end = error.pos >= len(record) or error.msg.startswith("Unterminated")
        return record.startswith("{") and (fails_at_end or not record.endswith("}"))
    except (ValueError, RecursionError):
        pass
    return False


def _line_value(line: str) -> object:
    if len(line) > MAX_RECORD_CHARS:
        raise UserError(_TOO_LONG)
    try:
        if not line.isascii():
            line.encode()  # fails on the surrogate that stands for a bad byte
        value, end = _DECODER.raw_decode(line)
        if "\0" in line or ("\\" in line and _UNSTORABLE_ESCAPE.search(line)):
            value = _storable(value)
    except UnicodeEncodeError:
        raise UserError(_NOT_UTF8) from None
    except json.JSONDecodeError as error:
        raise UserError(f"not valid JSON at column {error.colno}") from None
    except (ValueError, RecursionError):
        raise UserError("the JSON is nested too deeply or holds a huge number") from None
    if line[end:].strip(" ,"):
        raise UserError(f"more text follows the record at column {end + 1}")
    return value


def _storable(value: object) -> object:
    """The value without NUL or half a surrogate pair, which SQLite and Discord cannot take."""
    if isinstance(value, str):
        return _SURROGATE.sub("\ufffd", value.replace("\0", ""))
    if isinstance(value, list):
        return [_storable(item) for item in value]
    if isinstance(value, dict):
        return {key: _storable(item) for key, item in value.items()}
    return value


class _Metered:
    """Limits the bytes that ijson reads for one record, since it holds a string of any length."""

    def __init__(self, stream: io.BufferedReader) -> None:
        self._stream = stream
        self.used = 0

    def read(self, size: int) -> bytes:
        if self.used > 4 * MAX_RECORD_CHARS:
            raise UserError(f"one of its records is far over {MAX_RECORD_CHARS:,} characters long")
        self.used += size
        return self._stream.read(size)


def _array(stream: io.BufferedReader) -> Iterator[RawRecord]:
    """A syntax error ends the reading, since nothing shows where the next record begins."""
    source = _Metered(stream)
    # `ijson.items` is shorter, but cannot pass over a record, and its memory grows with the
    # square of the nesting: 20,000 brackets take a gigabyte.
    events = ijson.basic_parse(source, buf_size=READ_BYTES)
    number = 1
    try:
        next(events)  # the array's opening bracket
        for event, value in events:
            if event != "end_array":
                yield f"record {number}", _item(chain([(event, value)], events), source)
                number += 1
    except (ijson.JSONError, ValueError, ArithmeticError) as error:
        cause = _NOT_UTF8 if "UTF8" in str(error) else "it is cut off, or is not valid JSON"
        raise UserError(f"{cause}, at record {number:,}") from None


def _item(events: Iterator[tuple[str, Any]], source: _Metered) -> Callable[[], object]:
    """Take one value's events. Past a limit, the rest of them are read but not kept."""
    builder = ijson.ObjectBuilder()
    source.used = depth = 0
    fault = ""
    for event, value in events:
        depth += _DEPTH_CHANGE.get(event, 0)
        if source.used > MAX_RECORD_CHARS:
            fault = _TOO_LONG
        elif depth > _MAX_DEPTH:
            fault = "the JSON is nested too deeply"
        elif not fault:
            builder.event(event, value.replace("\0", "") if event == "string" else value)
        if depth == 0:
            break

    def value_of_item() -> object:
        if fault:
            raise UserError(fault)
        return builder.value

    return value_of_item
