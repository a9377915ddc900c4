"""Converters for macros.

Each takes its arguments from the cursor, and returns None to leave the macro as typed.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Protocol

from bot.rules.tex import layout, macros, syntax
from bot.rules.tex.cursor import Cursor
from bot.rules.tex.style import Span
from bot.rules.text import accents


class Converter(Protocol):
    def styled(self, cursor: Cursor) -> list[Span]: ...
    def plain(self, cursor: Cursor) -> str: ...


Result = list[Span] | str | None
Command = Callable[[Converter, Cursor, str], Result]

_NEXT = re.compile(r"(?P<space> ?)(?:\\(?P<macro>[a-zA-Z]+)|(?P<character>.))")
_ENDS_IN_MACRO = re.compile(r"\\[a-zA-Z]{2,}$")
_URL_ESCAPE = re.compile(r"\\([_%#&~])(?:\{\})?")
_LENGTH = re.compile(r" ?-?[\d.]{1,8} ?[a-z]{2} ?")
_COLOUR = re.compile(r"[\w!.,]{1,30}")
_PREFIXES = "∑∏∫∂∇∞"
_DELIMITERS = frozenset("()[]|\\")
_LISTS = ("itemize", "enumerate", "description")
_WRAPPERS = {
    "footnote": " ({})",
    "pmod": " (mod {})",
    "enquote": "“{}”",
    "ket": "|{}⟩",
    "bra": "⟨{}|",
}


def find(name: str) -> Command:
    return _commands().get(name, _symbol)


def precedes_letter(cursor: Cursor) -> bool:
    """Whether what comes next, with no space between, will show as a letter or digit."""
    following = cursor.match(_NEXT)
    return bool(following and not following["space"] and _is_operand(following))


def touches_operand(cursor: Cursor, start: int) -> bool:
    """Whether the construct from `start` to the cursor has a factor or an exponent beside it."""
    before = cursor.text[max(start - 12, 0) : start]
    if before[-1:].isalnum() or before.endswith("/"):
        return not _ENDS_IN_MACRO.search(before)
    following = cursor.match(_NEXT)
    if not following:
        return False
    return _is_operand(following) or following["character"] in ("(", "{", "^", "/", "!")


def _is_operand(following: re.Match[str]) -> bool:
    name = following["macro"]
    if not name:
        return following["character"].isalnum()
    if symbol := macros.symbols().get(name):
        return symbol.isalnum() or symbol in _PREFIXES
    return not name.startswith(("right", "big", "Big", "end"))


def _symbol(_: Converter, cursor: Cursor, name: str) -> Result:
    if name in macros.ESCAPES:
        return macros.ESCAPES[name]
    symbol = macros.symbols().get(name)
    if symbol is None:
        return None
    if cursor.math and _is_letter(cursor, name):
        return None  # In a formula, \L or \O is the author's own macro.
    if not cursor.skip("{}") and _space_only_ends_name(cursor, name, symbol):
        cursor.skip(" ")
    return symbol


def _is_letter(cursor: Cursor, name: str) -> bool:
    """Whether the macro is a letter within a word. \\AA is far more often the unit."""
    if name == "AA":
        return cursor.peek(len(" ngstr")) == " ngstr"
    return name in accents.LETTERS


def _space_only_ends_name(cursor: Cursor, name: str, symbol: str) -> bool:
    """Whether a space comes next that only ends the macro's name, and is not meant to show."""
    following = cursor.match(_NEXT)
    if not following or not following["space"]:
        return False
    if not cursor.math:
        return _is_letter(cursor, name) and bool(cursor.match(accents.SWALLOWED_SPACE))
    if symbol.isalpha():
        return _is_operand(following)
    # Spaces around a sign stay balanced: "a × b" or "a×b".
    return symbol in "⟨⌊⌈∂∇" or cursor.before(name) != " "


def _operator(converter: Converter, cursor: Cursor, name: str) -> Result:
    if name == "deg" and not cursor.math:
        return "°"  # how arXiv stores a pasted degree sign
    before = cursor.before(name)
    text = name
    if name == "operatorname":
        cursor.skip("*")
        if not (body := cursor.group()):
            return None
        text = converter.plain(body)
    if before.isalnum() or before in ("}", ")"):
        text = " " + text
    if precedes_letter(cursor) or cursor.peek() == "{":
        text += " "
    return text


def _font(converter: Converter, cursor: Cursor, name: str) -> Result:
    if not (body := cursor.argument()):
        return None
    if name == "underline" and cursor.math:
        return None  # An underlined symbol differs from the bare one.
    body.math = name in macros.MATH_FONTS and (cursor.math or name == "ensuremath")
    body.style = macros.TEXT_FONTS.get(name) or macros.MATH_FONTS.get(name) or cursor.style
    return converter.styled(body)


def _switch(_: Converter, cursor: Cursor, name: str) -> Result:
    if not cursor.math or name == "bf":
        cursor.style = macros.SWITCHES[name]
    if cursor.before(name) in ("{", "$"):
        cursor.skip(" ")
    return ""


def _silent(_: Converter, cursor: Cursor, name: str) -> Result:
    sizes_delimiter = name in ("left", "right", "middle")
    if sizes_delimiter and not cursor.math and cursor.peek() not in _DELIMITERS:
        return None
    if name in ("left", "right"):
        cursor.skip(".")
    return ""


def _alphabet(converter: Converter, cursor: Cursor, name: str) -> Result:
    if not (body := cursor.argument()):
        return None
    return layout.in_alphabet(converter.plain(body), macros.ALPHABETS[name])


def _accent(converter: Converter, cursor: Cursor, name: str) -> Result:
    if name in accents.MARKS and name.isalpha() and cursor.math:
        return None  # In a formula, \d or \v is the author's own macro.
    if name in "~^":
        has_base = cursor.peek().isalpha() or cursor.peek() in ("{", "\\")
        if cursor.skip("{}") or not has_base:
            return name
    space = " " if cursor.peek() == " " else ""
    if not (body := cursor.argument()):
        return None
    is_braced = cursor.text[cursor.at - 1] == "}"
    if body.peek(2) in (r"\i", r"\j") and not is_braced and cursor.match(accents.SWALLOWED_SPACE):
        cursor.skip(" ")
    text = converter.plain(body)
    mark = accents.MARKS.get(name) or macros.MATH_ACCENTS[name]
    if accented := layout.accented(text, mark):
        return accented
    if is_braced:
        return f"\\{name}{{{text}}}"
    return f"\\{name}{space}{text}"


def _not(converter: Converter, cursor: Cursor, _: str) -> Result:
    cursor.skip(" ")
    if not (following := cursor.match(_NEXT)):
        return None
    symbol = following["character"] or macros.symbols().get(following["macro"])
    if not symbol:
        return None
    negated = layout.negated(symbol)
    if len(negated) > 1:
        return None  # Unicode has no such sign.
    cursor.at = following.end()
    return negated


def _fraction(converter: Converter, cursor: Cursor, name: str) -> Result:
    start = cursor.at - len(name) - 1
    follows_digit = cursor.before(name).isdigit()
    if not (top := cursor.argument()):
        return None
    if not (bottom := cursor.argument()):
        return None
    top.math = True
    bottom.math = True
    if name.endswith("binom"):
        return layout.binomial(converter.plain(top), converter.plain(bottom))
    crowded_in_text = follows_digit or precedes_letter(cursor)
    crowded = touches_operand(cursor, start) if cursor.math else crowded_in_text
    return layout.fraction(converter.plain(top), converter.plain(bottom), crowded=crowded)


def _root(converter: Converter, cursor: Cursor, _: str) -> Result:
    degree = cursor.option()
    if not degree and cursor.peek() == "(":
        return "√"
    if not (body := cursor.argument()):
        return None
    body.math = True
    crowded = precedes_letter(cursor) or cursor.peek() == "^"
    degree_text = converter.plain(degree) if degree else ""
    return layout.root(degree_text, converter.plain(body), crowded=crowded)


def _link(converter: Converter, cursor: Cursor, name: str) -> Result:
    if not (target := cursor.group()):
        return None
    url = _URL_ESCAPE.sub(r"\1", target.rest)
    if name == "href" and (caption := cursor.group()):
        text = converter.plain(caption)
        if text not in ("", url):
            return f"{text} ({url})"
    return url


def _tex_or_bookmark(converter: Converter, cursor: Cursor, _: str) -> Result:
    """The first argument of \\texorpdfstring. The second is its stand-in for a PDF's bookmarks."""
    if not (body := cursor.group()):
        return None
    cursor.skip(" ")
    if not cursor.group():
        return None
    return converter.styled(body)


def _environment_edge(_: Converter, cursor: Cursor, __: str) -> Result:
    environment = cursor.group()
    if environment and environment.rest in _LISTS:
        return "\n"
    return " " if environment and cursor.has_rows else None


def _item(converter: Converter, cursor: Cursor, _: str) -> Result:
    label = cursor.option()
    cursor.skip(" ")
    return f"\n{converter.plain(label) if label else '•'} "


def _wrapper(converter: Converter, cursor: Cursor, name: str) -> Result:
    body = cursor.argument() if name == "pmod" else cursor.group()
    if not body:
        return None
    return _WRAPPERS[name].format(converter.plain(body))


def _text_script(converter: Converter, cursor: Cursor, name: str) -> Result:
    if not (body := cursor.group()):
        return None
    mark = "^" if name == "textsuperscript" else "_"
    return layout.script(mark, converter.plain(body), crowded=precedes_letter(cursor))


def _colour(converter: Converter, cursor: Cursor, name: str) -> Result:
    colour = cursor.group()
    if not colour or not _COLOUR.fullmatch(cursor.text, colour.at, colour.end):
        return None
    if body := cursor.group():
        return converter.styled(body)
    return "" if name == "color" else None


def _space(_: Converter, cursor: Cursor, __: str) -> Result:
    length = cursor.group()
    if length and _LENGTH.fullmatch(cursor.text, length.at, length.end):
        return " "
    return None


def _line_break(_: Converter, cursor: Cursor, __: str) -> Result:
    if cursor.has_rows:
        cursor.option()  # the height of the gap
        return "\n"
    if cursor.peek() in ("%", "&"):
        return ""  # The author escaped the next sign twice.
    if cursor.math:
        return None  # A double backslash separates the rows of a matrix.
    if cursor.peek().islower():
        return None  # It may be a path, or a macro with its backslash doubled.
    return " "


def _code_point(_: Converter, cursor: Cursor, __: str) -> Result:
    """The character of MathJax's \\unicode{x2013}."""
    if not (body := cursor.group()):
        return None
    return syntax.code_point(body.rest)


@cache
def _commands() -> dict[str, Command]:
    return {
        **dict.fromkeys((*macros.OPERATORS, "operatorname"), _operator),
        **dict.fromkeys((*macros.TEXT_FONTS, *macros.MATH_FONTS), _font),
        **dict.fromkeys(macros.SWITCHES, _switch),
        **dict.fromkeys(macros.SILENT, _silent),
        **dict.fromkeys(macros.ALPHABETS, _alphabet),
        **dict.fromkeys((*accents.MARKS, *macros.MATH_ACCENTS), _accent),
        **dict.fromkeys(macros.FRACTIONS, _fraction),
        **dict.fromkeys(("url", "href"), _link),
        **dict.fromkeys(_WRAPPERS, _wrapper),
        **dict.fromkeys(("textsuperscript", "textsubscript"), _text_script),
        **dict.fromkeys(("textcolor", "color"), _colour),
        **dict.fromkeys(("hspace", "vspace"), _space),
        **dict.fromkeys(("begin", "end"), _environment_edge),
        "item": _item,
        "texorpdfstring": _tex_or_bookmark,
        "not": _not,
        "sqrt": _root,
        "unicode": _code_point,
        "\\": _line_break,
    }
