"""Converters for macros. Each takes its arguments from the cursor, and returns None to leave the macro as typed."""

import re
import sys
from collections.abc import Callable
from functools import cache
from typing import Protocol

from bot.rules.tex import layout, macros
from bot.rules.tex.cursor import Cursor
from bot.rules.tex.style import Span


class Converter(Protocol):
    def styled(self, cursor: Cursor) -> list[Span]: ...
    def plain(self, cursor: Cursor) -> str: ...


Result = list[Span] | str | None
Command = Callable[[Converter, Cursor, str], Result]

_NEXT = re.compile(r"( ?)(?:\\([a-zA-Z]+)|(.))")
_URL_ESCAPE = re.compile(r"\\([_%#&~])(?:\{\})?")
_CODE_POINT = re.compile(r"x([0-9a-fA-F]{1,6})|([0-9]{1,7})")
_LENGTH = re.compile(r" ?-?[\d.]{1,8} ?[a-z]{2} ?")
_COLOUR = re.compile(r"[\w!.,]{1,30}")
_PREFIXES = "∑∏∫∂∇∞"
_WRAPPERS = {"footnote": " ({})", "pmod": " (mod {})", "enquote": "“{}”", "ket": "|{}⟩", "bra": "⟨{}|"}


def find(name: str) -> Command:
    return _commands().get(name, _symbol)


def precedes_letter(cursor: Cursor) -> bool:
    """Whether what comes next, with no space between, will show as a letter or digit."""
    following = cursor.match(_NEXT)
    return bool(following and not following[1] and _is_operand(following))


def touches_operand(cursor: Cursor, start: int) -> bool:
    """Whether the construct from `start` to the cursor has a factor or an exponent beside it."""
    before, following = cursor.text[max(start - 1, 0) : start], cursor.match(_NEXT)
    if before.isalnum() or before == "/":
        return not re.search(r"\\[a-zA-Z]{2,}$", cursor.text[max(start - 12, 0) : start])
    return bool(following and (_is_operand(following) or following[3] in ("(", "{", "^", "/", "!")))


def _is_operand(following: re.Match[str]) -> bool:
    if not (name := following[2]):
        return following[3].isalnum()
    symbol = macros.symbols().get(name)
    return symbol.isalnum() or symbol in _PREFIXES if symbol else not name.startswith(("right", "big", "Big", "end"))


def _symbol(_: Converter, cursor: Cursor, name: str) -> Result:
    if name in macros.ESCAPES:
        return macros.ESCAPES[name]
    if (symbol := macros.symbols().get(name)) is None or (cursor.math and name in macros.LETTERS):
        return None
    if cursor.skip("{}") or not (following := cursor.match(_NEXT)) or not following[1]:
        return symbol
    if not cursor.math:
        only_ends_the_name = name in macros.LETTERS
    elif symbol.isalpha():
        only_ends_the_name = _is_operand(following)
    else:  # Spaces around a sign stay balanced: "a × b" or "a×b".
        only_ends_the_name = symbol in "⟨⌊⌈∂∇" or cursor.before(name) != " "
    cursor.at += only_ends_the_name
    return symbol


def _operator(converter: Converter, cursor: Cursor, name: str) -> Result:
    if name == "deg" and not cursor.math:
        return "°"  # how arXiv stores a pasted degree sign
    before = cursor.before(name)
    if name == "operatorname":
        cursor.skip("*")
        if not (body := cursor.group()):
            return None
        name = converter.plain(body)
    gap_after = precedes_letter(cursor) or cursor.peek() == "{"
    return " " * (before.isalnum() or before in ("}", ")")) + name + " " * gap_after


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
    if not cursor.math and name in ("left", "right", "middle") and cursor.peek() not in tuple("()[]|\\"):
        return None
    if name in ("left", "right"):
        cursor.skip(".")
    return ""


def _alphabet(converter: Converter, cursor: Cursor, name: str) -> Result:
    if not (body := cursor.argument()):
        return None
    return layout.in_alphabet(converter.plain(body), macros.ALPHABETS[name])


def _accent(converter: Converter, cursor: Cursor, name: str) -> Result:
    if name in macros.TEXT_ACCENTS and name.isalpha() and cursor.math:
        return None  # In a formula, \d or \v is the author's own macro.
    if name in "~^" and (cursor.skip("{}") or not (cursor.peek().isalpha() or cursor.peek() in ("{", "\\"))):
        return name
    spaced = cursor.peek() == " "
    if not (body := cursor.argument()):
        return None
    if body.peek(2) in (r"\i", r"\j") and cursor.text[cursor.at - 1] != "}":
        cursor.skip(" ")
    text = converter.plain(body)
    mark = macros.TEXT_ACCENTS.get(name) or macros.MATH_ACCENTS[name]
    if accented := layout.accented(text, mark):
        return accented
    return f"\\{name}{{{text}}}" if cursor.text[cursor.at - 1] == "}" else f"\\{name}{' ' * spaced}{text}"


def _not(converter: Converter, cursor: Cursor, _: str) -> Result:
    cursor.skip(" ")
    following = cursor.match(_NEXT)
    symbol = following and (macros.symbols().get(following[2]) if following[2] else following[3])
    if not following or not symbol or len(negated := layout.negated(symbol)) > 1:
        return None
    cursor.at = following.end()
    return negated


def _fraction(converter: Converter, cursor: Cursor, name: str) -> Result:
    start, after_digit = cursor.at - len(name) - 1, cursor.before(name).isdigit()
    if not (top := cursor.argument()) or not (bottom := cursor.argument()):
        return None
    top.math = bottom.math = True
    if name.endswith("binom"):
        return layout.binomial(converter.plain(top), converter.plain(bottom))
    crowded = touches_operand(cursor, start) if cursor.math else precedes_letter(cursor) or after_digit
    return layout.fraction(converter.plain(top), converter.plain(bottom), crowded=crowded)


def _root(converter: Converter, cursor: Cursor, _: str) -> Result:
    degree = cursor.option()
    if not degree and cursor.peek() == "(":
        return "√"
    if not (body := cursor.argument()):
        return None
    body.math = True
    crowded = precedes_letter(cursor) or cursor.peek() == "^"
    return layout.root(converter.plain(degree) if degree else "", converter.plain(body), crowded=crowded)


def _link(converter: Converter, cursor: Cursor, name: str) -> Result:
    if not (target := cursor.group()):
        return None
    url = _URL_ESCAPE.sub(r"\1", target.rest)
    caption = cursor.group() if name == "href" else None
    text = converter.plain(caption) if caption else ""
    return url if text in ("", url) else f"{text} ({url})"


def _wrapper(converter: Converter, cursor: Cursor, name: str) -> Result:
    body = cursor.argument() if name == "pmod" else cursor.group()
    return _WRAPPERS[name].format(converter.plain(body)) if body else None


def _text_script(converter: Converter, cursor: Cursor, name: str) -> Result:
    if not (body := cursor.group()):
        return None
    mark = "^" if name == "textsuperscript" else "_"
    return layout.script(mark, converter.plain(body), crowded=precedes_letter(cursor))


def _colour(converter: Converter, cursor: Cursor, name: str) -> Result:
    if not (colour := cursor.group()) or not _COLOUR.fullmatch(cursor.text, colour.at, colour.end):
        return None
    body = cursor.group()
    return converter.styled(body) if body else "" if name == "color" else None


def _space(_: Converter, cursor: Cursor, __: str) -> Result:
    length = cursor.group()
    return " " if length and _LENGTH.fullmatch(cursor.text, length.at, length.end) else None


def _line_break(_: Converter, cursor: Cursor, __: str) -> Result:
    if cursor.peek() in ("%", "&"):
        return ""  # A sign that was escaped twice.
    # In a formula it parts the rows of a matrix, and before a letter it may be a path or a doubled macro.
    return None if cursor.math or cursor.peek().islower() else " "


def _code_point(_: Converter, cursor: Cursor, __: str) -> Result:
    """MathJax's \\unicode{x2013}, which arXiv's own form writes."""
    if not (body := cursor.group()) or not (digits := _CODE_POINT.fullmatch(cursor.text, body.at, body.end)):
        return None
    code = int(digits[1], 16) if digits[1] else int(digits[2])
    return chr(code) if code <= sys.maxunicode and chr(code).isprintable() else None


@cache
def _commands() -> dict[str, Command]:
    return {
        **dict.fromkeys((*macros.OPERATORS, "operatorname"), _operator),
        **dict.fromkeys((*macros.TEXT_FONTS, *macros.MATH_FONTS), _font),
        **dict.fromkeys(macros.SWITCHES, _switch),
        **dict.fromkeys(macros.SILENT, _silent),
        **dict.fromkeys(macros.ALPHABETS, _alphabet),
        **dict.fromkeys((*macros.TEXT_ACCENTS, *macros.MATH_ACCENTS), _accent),
        **dict.fromkeys(macros.FRACTIONS, _fraction),
        **dict.fromkeys(("url", "href"), _link),
        **dict.fromkeys(_WRAPPERS, _wrapper),
        **dict.fromkeys(("textsuperscript", "textsubscript"), _text_script),
        **dict.fromkeys(("textcolor", "color"), _colour),
        **dict.fromkeys(("hspace", "vspace"), _space),
        "not": _not,
        "sqrt": _root,
        "unicode": _code_point,
        "\\": _line_break,
    }
