"""TeX accents and letters, as arXiv stores them, in Unicode."""

import re
import unicodedata

_MARKS = {
    "`": "\u0300",
    "'": "\u0301",
    "^": "\u0302",
    "~": "\u0303",
    "=": "\u0304",
    "u": "\u0306",
    ".": "\u0307",
    '"': "\u0308",
    "r": "\u030a",
    "H": "\u030b",
    "v": "\u030c",
    "d": "\u0323",
    "c": "\u0327",
    "k": "\u0328",
    "b": "\u0331",
}
_LETTERS = {
    "aa": "å",
    "AA": "Å",
    "ae": "æ",
    "AE": "Æ",
    "dh": "ð",
    "DH": "Ð",
    "dj": "đ",
    "DJ": "Đ",
    "i": "ı",
    "j": "ȷ",
    "l": "ł",
    "L": "Ł",
    "o": "ø",
    "O": "Ø",
    "oe": "œ",
    "OE": "Œ",
    "ss": "ß",
    "th": "þ",
    "TH": "Þ",
}
# TeX swallows the space after a command. Writers who follow it with a capital or "and" meant it to stay.
_END = r"(?![A-Za-z])(?:\{\}|\ (?=[a-z])(?!and\b))?"
_ACCENT = r"""\\(?:[`'^~=."]|[uHvrdckb](?![A-Za-z]))\ ?"""
_BASE = rf"(?:[^\W\d_]|\\[ij]{_END})"
_COMMAND = re.compile(
    rf"""
    (?P<brace>\{{)?
    (?: (?P<accents>{_ACCENT}(?:{_ACCENT})?) (?P<inner>\{{)? (?P<base>(?:{_ACCENT})?{_BASE}) (?(inner)\}})
      | \\(?P<letter>{"|".join(_LETTERS)}){_END} )
    (?(brace)\}})
    | \$[^$]*\$                          # In mathematics, \L and \v x are the author's own macros.
    | \\[A-Za-z]+\{{? | \\[\\$\{{]       # Any other command keeps its brace.
    """,
    re.VERBOSE,
)
_SHORT_COMMAND = re.compile(r"""\\(?:[`'^~=."]|[A-Za-z]{1,2}(?![A-Za-z]))""")  # far quicker to rule out


def decode(text: str) -> str:
    """Replace TeX accents and letters, and leave everything else as it is."""
    return _COMMAND.sub(_replace, text) if "\\" in text and _SHORT_COMMAND.search(text) else text


def _replace(match: re.Match[str]) -> str:
    if match["letter"]:
        return _LETTERS[match["letter"]]
    if not match["accents"]:
        return match[0]
    base = decode(match["base"].rstrip()).replace("ı", "i").replace("ȷ", "j")
    marks = [_MARKS[accent[0]] for accent in match["accents"].split("\\")[:0:-1]]
    return unicodedata.normalize("NFC", base + "".join(marks))
