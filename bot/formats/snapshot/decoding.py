"""From the JSON text of one record to its fields, none of which holds a character that cannot be stored."""

import json
import re
from typing import Any

from pydantic_core import from_json

from bot.errors import UserError
from bot.formats.snapshot.splitting import MAX_RECORD_CHARS

Fields = dict[str, Any]

_DECODER = json.JSONDecoder(strict=False)
_SURROGATE = re.compile("[\ud800-\udfff]")


def fields_of(text: str) -> Fields:
    """Pydantic's parser is twice as fast as the standard one, which forgives more and says what is wrong."""
    if len(text) > MAX_RECORD_CHARS:
        raise UserError(f"the record is over {MAX_RECORD_CHARS:,} characters long")
    try:
        fields = from_json(text, cache_strings="keys")
    except (TypeError, ValueError):
        fields = _forgiven(text)
    else:
        if "\\" in text and "\\u0000" in text:
            fields = _storable(fields)
    if not isinstance(fields, dict):
        raise UserError("not a JSON object")
    return fields


def _forgiven(text: str) -> object:
    if _SURROGATE.search(text):
        raise UserError("the text is not valid UTF-8")
    try:
        value, end = _DECODER.raw_decode(text)
        value = _storable(value)
    except json.JSONDecodeError as error:
        raise UserError(f"not valid JSON at column {error.colno}") from None
    except (ValueError, RecursionError):
        raise UserError("the JSON is nested too deeply or holds a huge number") from None
    if text[end:].strip(" ,"):
        raise UserError(f"more text follows the record at column {end + 1}")
    return value


def _storable(value: object) -> object:
    """JSON can spell NUL and half a surrogate pair; SQLite and Discord can take neither."""
    if isinstance(value, str):
        return _SURROGATE.sub("\ufffd", value.replace("\0", ""))
    if isinstance(value, list):
        return [_storable(item) for item in value]
    if isinstance(value, dict):
        return {key: _storable(item) for key, item in value.items()}
    return value
