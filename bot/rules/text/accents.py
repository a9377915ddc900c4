"""TeX accents and letters, as arXiv stores them, in Unicode."""

import re
import unicodedata

# Both tables are by the macro's name, without its backslash.
MARKS = {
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
LETTERS = {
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
# TeX swallows the space after a macro such as \ss. Before a capital or "and", the author meant it
# as a space between words, so it stays.
SWALLOWED_SPACE = re.compile(r"\ (?=[a-z])(?!and\b)")

_END = rf"(?![A-Za-z])(?:\{{\}}|{SWALLOWED_SPACE.pattern})?"
_ACCENT = r"""\\(?:[`'^~=."]|[uHvrdckb](?![A-Za-z]))\ ?"""
_BASE = rf"(?:[^\W\d_]|\\[ij]{_END})"
_COMMAND = re.compile(
    rf"""
    (?P<brace>\{{)?
    (?: (?P<accents>{_ACCENT}(?:{_ACCENT})?)
        (?P<inner>\{{)? (?P<base>(?:{_ACCENT})?{_BASE}) (?(inner)\}})
      | \\(?P<letter>{"|".join(LETTERS)}){_END} )
    (?(brace)\}})
    | \$[^$]*\$                          # In a formula, \L and \v are the author's own macros.
    | \\[A-Za-z]+\{{? | \\[\\$\{{]       # Any other command keeps its brace.
    """,
    re.VERBOSE,
)
# Far quicker to rule out than the whole pattern.
_SHORT_COMMAND = re.compile(r"""\\(?:[`'^~=."]|[A-Za-z]{1,2}(?![A-Za-z]))""")
_DOTTED = str.maketrans("ıȷ", "ij")


def decode(text: str) -> str:
    """Replace TeX accents and letters, and leave everything else as it is."""
    if "\\" in text and _SHORT_COMMAND.search(text):
        return _COMMAND.sub(_replace, text)
    return text


def with_marks(letter: str, marks: str) -> str:
    """The letter under combining marks. TeX's dotless i and j are only there to carry one."""
    return unicodedata.normalize("NFC", letter.translate(_DOTTED) + marks)


def _replace(match: re.Match[str]) -> str:
    if match["letter"]:
        return LETTERS[match["letter"]]
    if not match["accents"]:
        return match[0]
    letter = decode(match["base"].rstrip())
    _, *commands = match["accents"].split("\\")
    marks = [MARKS[command[0]] for command in reversed(commands)]  # the innermost first
    return with_marks(letter, "".join(marks))
