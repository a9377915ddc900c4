"""Text as the words that a reader sees, spelled one way for the index and for queries.

This runs on every paper that is stored. So a cheap test skips each step that a text does not need,
and `tex.readable`, which takes ten times as long, is not used.
"""

import re
import unicodedata
from functools import cache

from anyascii import anyascii

from bot.caches import cached_until_idle
from bot.rules.tex import macros, syntax
from bot.rules.text import accents

# Raise this if you change how text is indexed or how a query is read. At the next start, the index
# and the topics' expressions are then rebuilt.
RULE_VERSION = 1

# The index drops punctuation, so "C++" is indexed as "C 0plusplus". No real text has these words.
SYMBOL_WORDS = {"++": "0plusplus", "+": "0plus", "#": "0sharp", "*": "0star"}
LONGEST_MARKED = 5  # letters; a longer abbreviation is seldom mistaken for a plural
_SEPARATOR = " 0end "  # keeps a phrase from running into the extra words

_HIDES_ARGUMENT = "textcolor|color|colorbox|href|label|[hv]space|begin|end"
_INVISIBLE_ARGUMENT = re.compile(rf"\\(?:{_HIDES_ARGUMENT})\*?\{{[^{{}}]*\}}")
_MACRO = re.compile(r"\\(?:unicode\{(x?\w{1,6})\}|([A-Za-z]+) ?|(.))", re.DOTALL)
_HTML_TAG = re.compile(r"</?(?:sub|i|b|u|em)>")
_SUPERSCRIPT = re.compile(r"\^(\{[^{}]*\}|.)")
_SUBSCRIPT = re.compile(r"_(?=[{\d]|[A-Za-z](?![a-z]))(?:\{ )?")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_LAST_SYMBOL = re.compile(r"\+(?<=\w\+)(?:\+|(?!\w))|#(?<=\w#)(?!\w)|\*(?<=\b[^\W\d]\*)(?!\w)")
_SIGNS = dict.fromkeys("∗⋆★", "*") | dict.fromkeys("‐‑–", "-") | {"♯": "#", "⁺": "+", "\xad": ""}
_LETTER_MACROS = {"ell": "l", "sharp": "#", "textsubscript": "_", "textsuperscript": "^"}

# These two patterns start with a fixed character and then look behind it. A pattern that starts
# with a class of characters would take many times as long.
_SHORT_HEAD = re.compile(
    r"""
    - (?: (?<=\b(\w)-) | (?<=\b(\w\w)-) )
    (?<!-[a-z][a-z]-)  # not the middle of "end-to-end"
    (?!(?<=\d-)\d)     # nor a range of numbers
    (\w+)
    """,
    re.VERBOSE,
)
_ABBREVIATION_BACKWARDS = re.compile(rf"S(?<!\wS)[A-Z]{{2,{LONGEST_MARKED - 1}}}\b")


def plain(text: str) -> str:
    r"""The text without markup: `\textbf{M}oS$_2$` is "MoS2", and "γ" is "gamma"."""
    if "\\" in text:
        text = _INVISIBLE_ARGUMENT.sub("", accents.decode(text))
        text = _MACRO.sub(_macro, text.replace("}{", "} {"))
    if not text.isascii():
        text = _NOT_ASCII.sub(lambda match: _character(match[0]), text)
    if "<" in text:
        text = _HTML_TAG.sub("", text)
    text = text.replace("$", "")
    if "^" in text:
        text = text.replace(" ^*", "^*").replace(" ^{*", "^{*")  # Sgr A $^*$
        text = _SUPERSCRIPT.sub(_superscript, text)
    if "_" in text:
        text = _SUBSCRIPT.sub("", text.replace(" _", "_"))
    text = text.replace("{", "").replace("}", "")
    if "+" in text or "*" in text or "#" in text:
        text = _LAST_SYMBOL.sub(lambda match: f" {SYMBOL_WORDS[match[0]]} ", text)
    return text


def indexed(text: str) -> tuple[str, str]:
    """The plain text, and the extra words to be indexed after it.

    There are two kinds of extra word. "X-ray" adds "xray", because a query never splits off a part
    of one or two letters. "SARS" adds a mark, so that it is not taken for the plural of "SAR".
    """
    text = plain(text)
    backwards = text[::-1]  # so that the same pattern finds the short tail of "set-up"
    extras = ["".join(parts) for parts in _SHORT_HEAD.findall(text)]
    extras += ["".join(parts)[::-1] for parts in _SHORT_HEAD.findall(backwards)]
    if not text.isupper():
        abbreviations = _ABBREVIATION_BACKWARDS.findall(backwards)
        extras += [abbreviation_mark(word[::-1]) for word in abbreviations]
    return text, _SEPARATOR.join(["", *dict.fromkeys(extras)])


def is_abbreviation(word: str) -> bool:
    """True of "CMS", whose last S is part of the abbreviation. False of the plural "GPs"."""
    return word.isupper() and word.endswith("S")


def abbreviation_mark(word: str) -> str:
    return f"0caps{word.lower()}"


def _superscript(match: re.Match[str]) -> str:
    """A raised symbol joins the name, so C^* is "C*". Other text gets hyphens: x^2 is "x-2-"."""
    raised = match[1].strip("{ }")
    if raised in SYMBOL_WORDS:
        return raised
    if raised.endswith("+"):
        return f"-{raised}"
    return f"-{raised}-"


def _macro(match: re.Match[str]) -> str:
    code, name, sign = match.groups()
    if code:
        return syntax.code_point(code) or " "
    if sign:
        return macros.ESCAPES.get(sign, " ")
    seen = _macro_texts().get(name)
    if seen is None:
        return f" {name} "  # an author's own macro is shown by its name
    if seen and match[0].endswith(" "):
        return f"{seen} "
    return seen


@cache
def _macro_texts() -> dict[str, str]:
    """What a reader sees of each known macro. One that only styles its argument is ""."""
    styles = [
        *macros.TEXT_FONTS,
        *macros.MATH_FONTS,
        *macros.SWITCHES,
        *macros.ALPHABETS,
        *macros.MATH_ACCENTS,
        *macros.SILENT,
        *("ce", "ch", "operatorname", "ul"),
    ]
    layouts = [*macros.FRACTIONS, "sqrt", "over", "url", "item", "footnote"]
    layouts += ["cite", "citep", "citet"]
    texts = {name: "".join(map(_character, text)) for name, text in macros.symbols().items()}
    return texts | dict.fromkeys(styles, "") | dict.fromkeys(layouts, " ") | _LETTER_MACROS


@cached_until_idle(maxsize=4096)
def _character(character: str) -> str:
    """A Greek letter's name, a Latin letter's plain form, or else the character itself."""
    if character in _SIGNS:
        return _SIGNS[character]
    name = unicodedata.name(character, "")
    if name.startswith("SUPERSCRIPT"):
        return f"^{anyascii(character)}"
    if name.startswith("COMBINING"):
        return ""
    if not character.isalnum():
        return character
    return "".join(map(_letter, unicodedata.normalize("NFKC", character)))


def _letter(letter: str) -> str:
    name = unicodedata.name(unicodedata.normalize("NFD", letter)[0], "")
    if name.startswith("GREEK"):
        return f" {name.split()[-1].lower().replace('lamda', 'lambda')} "
    if name.startswith("LATIN"):
        return anyascii(letter)
    return letter
