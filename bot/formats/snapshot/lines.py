"""JSON lines: one record on each line, so that a damaged one costs only itself."""

import json
import re
from collections.abc import Iterator
from itertools import count
from typing import TextIO

from bot.errors import UserError
from bot.formats.snapshot.model import MAX_RECORD_CHARS, NOT_UTF8, TOO_LONG

_DECODER = json.JSONDecoder(strict=False)
# Joined files leave byte order marks between records, and DOS ends a file with Ctrl-Z.
_PADDING = " \t\n\ufeff\x1a"
_SURROGATE = re.compile("[\ud800-\udfff]")
_UNSTORABLE_ESCAPE = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")


def numbered(text: TextIO) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number. A line over the limit is cut just past it."""
    for number in count(1):
        line = text.readline(MAX_RECORD_CHARS + 1)
        if not line:
            return
        record = line.strip(_PADDING)
        if line.endswith("\n"):
            if record:
                yield number, record
        elif len(line) > MAX_RECORD_CHARS:
            _skip_rest_of_line(text)
            yield number, line
        elif record.startswith("{") and _is_unfinished(record):
            raise UserError(f"it is cut off in the middle of line {number:,}")
        elif record:
            yield number, record


def decode(line: str) -> object:
    """The JSON value on a line. Raises UserError with the reason if there is not exactly one."""
    if len(line) > MAX_RECORD_CHARS:
        raise UserError(TOO_LONG)
    try:
        if not line.isascii():
            line.encode()  # A byte that was not UTF-8 is now a surrogate, which cannot be encoded.
        value, end = _DECODER.raw_decode(line)
        if "\0" in line or ("\\" in line and _UNSTORABLE_ESCAPE.search(line)):
            value = _storable(value)
    except UnicodeEncodeError:
        raise UserError(NOT_UTF8) from None
    except json.JSONDecodeError as error:
        raise UserError(f"not valid JSON at column {error.colno}") from None
    except (ValueError, RecursionError):
        raise UserError("the JSON is nested too deeply or holds a huge number") from None
    if line[end:].strip(" ,"):
        raise UserError(f"more text follows the record at column {end + 1}")
    return value


def _skip_rest_of_line(text: TextIO) -> None:
    while piece := text.readline(MAX_RECORD_CHARS):
        if piece.endswith("\n"):
            return


def _is_unfinished(record: str) -> bool:
    """Whether a file's last line breaks off, as opposed to being whole or wrong."""
    try:
        _DECODER.raw_decode(record)
    except json.JSONDecodeError as error:
        fails_at_end = error.pos >= len(record) or error.msg.startswith("Unterminated")
        return fails_at_end or not record.endswith("}")
    except (ValueError, RecursionError):
        pass
    return False


def _storable(value: object) -> object:
    """The value without NUL or half a surrogate pair, which SQLite and Discord cannot take."""
    if isinstance(value, str):
        return _SURROGATE.sub("\ufffd", value.replace("\0", ""))
    if isinstance(value, list):
        return [_storable(item) for item in value]
    if isinstance(value, dict):
        return {key: _storable(item) for key, item in value.items()}
    return value
