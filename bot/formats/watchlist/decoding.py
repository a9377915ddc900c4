"""From the bytes of a text file to its text."""

import math
import re
from typing import NamedTuple

from bot.errors import UserError
from bot.formats.watchlist.model import OTHER_KIND, SAVE_AS

# A list of names is too short to tell further code pages apart: with Windows-1250 among the
# candidates, a third of Windows-1252 lists are misread.
_WINDOWS = "cp1252"
_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]

# Files in these syntaxes are refused, or their lines would be tracked as people.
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
    decoded = text_of(content)
    if not decoded:
        raise UserError(OTHER_KIND)
    _check_is_list(decoded.text)
    return decoded


def text_of(content: bytes) -> Decoded | None:
    """The text, or None if the bytes are neither Unicode nor Windows-1252."""
    from charset_normalizer import from_bytes

    # The library rejects "noisy" text, which rows of commas would be, so the threshold is off.
    matches = from_bytes(content, cp_isolation=[*_UNICODE, _WINDOWS], threshold=math.inf)
    # It counts emoji as noise too, and would then rank Windows-1252 above valid UTF-8.
    utf_8 = (each for each in matches if each.encoding == "utf_8" and "\0" not in str(each))
    match = next(utf_8, matches.best())
    if match is None:
        return None
    text = _LINE_END.sub("\n", str(match))
    text = text.replace("\ufeff", "").rstrip("\x1a\0")
    return Decoded(text, is_unicode=match.encoding != _WINDOWS)


def _check_is_list(text: str) -> None:
    if "\0" in text or len(_CONTROL.findall(text)) > 1 + len(text) // 50:
        raise UserError(OTHER_KIND)
    for syntax, pattern in _OTHER_SYNTAXES.items():
        if re.search(pattern, text):
            raise UserError(f"it is {syntax}. {SAVE_AS}")
