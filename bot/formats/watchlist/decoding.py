"""From the bytes of a text file to its text."""

import math
import re
from typing import NamedTuple

from bot.errors import UserError
from bot.formats.watchlist.model import OTHER_KIND, SAVE_AS

# A list of names is too short to tell further code pages apart: with Windows-1250 among the
# candidates, a third of Windows-1252 lists are misread.
_WINDOWS = "cp1252"
_NARROW = ["utf_8", _WINDOWS]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]

# The lines of these would otherwise be tracked as people.
_OTHER_SYNTAXES = {
    "HTML or XML": r"(?i)\A\s*<(?:\?xml|!doctype|html|table|meta|ul)\b",
    "JSON": r'\A\s*(?:\[\s*["{]|\{\s*")',
    "BibTeX": r"(?m)^@[A-Za-z]+\{",
    "RIS": r"(?m)^TY  - ",
    "a MEDLINE record": r"(?m)^PMID- ",
    "a vCard file": r"\A\s*BEGIN:VCARD",
    "rich text (RTF)": r"\A\{\\rtf",
}
_LINE_END = re.compile("\r\r\n|\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f\ue000-\uefff]")


class Decoded(NamedTuple):
    text: str  # with LF for every line end
    is_unicode: bool


def decode(content: bytes) -> Decoded:
    """The text of a file. Raises UserError if it is binary, or in a syntax that holds no list."""
    from charset_normalizer import from_bytes

    # Any even number of bytes passes for UTF-16, but a list in it has zero bytes.
    encodings = _NARROW
    if 0 in content:
        encodings = _NARROW + _WIDE
    # The library's scores are made for prose, in which emoji and rows of commas are noise. So they
    # may neither rule an encoding out, nor put Windows-1252 before sound UTF-8.
    readings = from_bytes(content, cp_isolation=encodings, threshold=math.inf)
    reading = readings.best()
    if reading is None:
        raise UserError(OTHER_KIND)
    if reading.encoding == _WINDOWS:
        reading = next((other for other in readings if other.encoding == "utf_8"), reading)
    text = _LINE_END.sub("\n", str(reading))
    text = text.replace("\ufeff", "").rstrip("\x1a\0")
    _check_is_list(text)
    return Decoded(text, is_unicode=reading.encoding != _WINDOWS)


def _check_is_list(text: str) -> None:
    if "\0" in text or len(_CONTROL.findall(text)) > 1 + len(text) // 50:
        raise UserError(OTHER_KIND)
    for syntax, pattern in _OTHER_SYNTAXES.items():
        if re.search(pattern, text):
            raise UserError(f"it is {syntax}. {SAVE_AS}")
