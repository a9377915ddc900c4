"""Characters in the spellings that pdfLaTeX can print."""

import re
import unicodedata
from functools import cache
from itertools import groupby

from anyascii import anyascii

from bot.rules.text import accents

# The signs that mean something to TeX, as they are written to print outside a formula.
SIGNS = {
    **{sign: f"\\{sign}" for sign in "&%#_$"},
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "\\": r"\textbackslash{}",
    "{": r"\ensuremath{\lbrace}",
    "}": r"\ensuremath{\rbrace}",
}

# What LaTeX reads in UTF-8 with the T1 fonts, outside a formula.
_NATIVE = re.compile("(?![ĦħĸĿŀŉŦŧſ])[\xa0-\u017fȘșȚț‐‑–—‘’‚“”„†‡•…‰‹›€℃№™←↑→↓]")
_ONE_MATH_MACRO = re.compile(r"\\ensuremath\{\\[a-zA-Z]+\}")
# pylatexenc spells these with macros that neither LaTeX nor amssymb has.
_NOT_IN_AMSSYMB = "↜↝⇅⇵∟∯∰∱∻∾≆≋≌≙≛≸≹⊧⊨⊫⊶⊷⊹⊾⋘⋙⋨⋰⌆⌕⨏⨖"
_MORE_SYMBOLS = {
    "−": "-",
    "′": "{}'",
    "″": "{}''",
    "√": r"\surd",
    "☉": r"\odot",
    "⊨": r"\models",
    "⋘": r"\lll",
    "⋙": r"\ggg",
    "ħ": r"\hbar",
}
_SCRIPTS = {"<sub>": r"\textsubscript", "<super>": r"\textsuperscript"}
_ALPHABETS = {
    "DOUBLE-STRUCK CAPITAL": r"\mathbb",
    "SCRIPT CAPITAL": r"\mathcal",
    "FRAKTUR": r"\mathfrak",
    "BLACK-LETTER": r"\mathfrak",
}
_ACCENT_NAMES = {mark: name for name, mark in accents.MARKS.items()}
_LETTER_NAMES = {letter: name for name, letter in accents.LETTERS.items()}


def spell(text: str, *, math: bool) -> str:
    """TeX that prints this plain text. A script that the fonts lack is romanised."""
    pieces = []
    for script, group in groupby(text, _script_macro):
        run = "".join(group)
        if script and (math or not all(map(_NATIVE.match, run))):
            full_size = unicodedata.normalize("NFKC", run)
            pieces.append(f"{script}{{{spell(full_size, math=False)}}}")
        else:
            pieces += [_character(character, math=math) for character in run]
    return "".join(pieces)


def in_name(character: str) -> str:
    """The character in ASCII, in the braces that make BibTeX count its TeX as one letter."""
    if character.isascii():
        return character
    tex = _letter(character) or _symbols().get(character) or _romanised(character)
    if "\\" in tex or "," in tex:
        return f"{{{tex}}}"
    return tex


def _character(character: str, *, math: bool) -> str:
    if character.isascii():
        return SIGNS.get(character, character)
    if symbol := _symbols().get(character) or _styled_letter(character):
        return symbol
    if _NATIVE.match(character):
        tex = character
    elif letter := _letter(character):
        tex = f"{{{letter}}}"
    elif (plain := unicodedata.normalize("NFKC", character)) != character:
        return spell(plain, math=math)
    else:
        tex = _romanised(character)
    return f"\\text{{{tex}}}" if math else tex


def _letter(letter: str) -> str:
    """A Latin letter with the accents that TeX has for it, or "" for any other character."""
    decomposed = unicodedata.normalize("NFD", letter)
    base = decomposed[0]
    marks = decomposed[1:]
    if base in _LETTER_NAMES:
        tex = f"\\{_LETTER_NAMES[base]}"
    elif base.isascii() and base.isalpha():
        tex = base
    else:
        return ""
    for name in filter(None, map(_ACCENT_NAMES.get, marks)):
        needs_braces = name.isalpha() or len(tex) > 1
        tex = f"\\{name}{{{tex}}}" if needs_braces else f"\\{name}{tex}"
    return tex


def _styled_letter(character: str) -> str:
    """A letter such as ℝ in its mathematical alphabet, or "" for any other character."""
    letter = unicodedata.normalize("NFKC", character)
    name = unicodedata.name(character, "")
    for alphabet, macro in _ALPHABETS.items():
        if alphabet in name and letter.isascii() and letter.isalpha():
            return f"\\ensuremath{{{macro}{{{letter}}}}}"
    return ""


def _script_macro(character: str) -> str:
    """The macro that raises or lowers text as this character is, or ""."""
    tag, _, _ = unicodedata.decomposition(character).partition(" ")
    return _SCRIPTS.get(tag, "")


def _romanised(character: str) -> str:
    return "".join(SIGNS.get(sign, sign) for sign in anyascii(character))


@cache
def _symbols() -> dict[str, str]:
    """Greek letters and mathematical signs, in a form that works inside a formula and outside."""
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    table = {sign: f"\\ensuremath{{{tex}}}" for sign, tex in _MORE_SYMBOLS.items()}
    for code, tex in get_builtin_uni2latex_dict().items():
        if _ONE_MATH_MACRO.fullmatch(tex) and chr(code) not in _NOT_IN_AMSSYMB:
            table[chr(code)] = tex
    return table
