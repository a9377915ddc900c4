"""Scripts, fractions, roots, accents and alphabets on a single line of Unicode."""

import re
import unicodedata
from functools import cache
from string import ascii_letters

from bot.rules.text import accents

_RAISED = dict(
    zip(
        "0123456789+-−=()abcdefghijklmnoprstuvwxyzT⊤∘′'*∗†‡°",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀᵀ°′′**†‡°",
        strict=True,
    )
)
_LOWERED = dict(
    zip(
        "0123456789+-−=()aehijklmnoprstuvx",
        "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ",
        strict=True,
    )
)
_SMALL = re.escape("".join([*_RAISED.values(), *_LOWERED.values()]))
# A number, a letter or a bracket, with any accents and scripts, needs no brackets in a fraction.
_OPERAND = r"\d+(?:\.\d+)?|[^\W\d_]|[∂∞]|\([^()]*\)|\|[^|]*\|"
_ATOM = re.compile(rf"(?:{_OPERAND})[\u0300-\u036f{_SMALL}]*(?:_[^\W_]+)?")
_SUM = re.compile(r"[-+−±∓ ,/=<>]")
_WORD = re.compile(r"[a-z]{3}")
_OVERLINE = "\N{COMBINING OVERLINE}"
# Letters such as ℜ came into Unicode before the mathematical alphabets, and have other names.
_OLDER_NAMES = {"FRAKTUR": "BLACK-LETTER"}


def small(mark: str, body: str) -> str | None:
    """A superscript (mark "^") or subscript in small characters.

    None if Unicode lacks one of them, or for a whole word, which would be hard to read.
    """
    table = _RAISED if mark == "^" else _LOWERED
    body = body.replace(" ", "")
    if _WORD.search(body) or not all(character in table for character in body):
        return None
    return "".join(table[character] for character in body)


def script(mark: str, body: str, *, crowded: bool) -> str:
    """A script in small characters if possible, or else as in TeX: "T_eff" or "n^{1/3}".

    `crowded` means that a letter follows, so braces must show where the script ends.
    """
    if (characters := small(mark, body)) is not None:
        return characters
    if not crowded and (len(body) == 1 or (body.isalnum() and mark == "_")):
        return mark + body
    return f"{mark}{{{body}}}"


def fraction(top: str, bottom: str, *, crowded: bool) -> str:
    """The fraction with a slash. If it is `crowded` by a neighbouring factor, it gets brackets."""
    if _SUM.search(top, 1):
        top = _enclosed(top)
    text = f"{top}/{_enclosed(bottom)}"
    return f"({text})" if crowded else text


def binomial(top: str, bottom: str) -> str:
    return f"({top} choose {bottom})"


def root(degree: str, body: str, *, crowded: bool) -> str:
    sign = "√"
    if degree:
        sign = script("^", degree, crowded=True) + sign
    if crowded:
        return f"{sign}({body})"
    return sign + _enclosed(body)


def accented(body: str, mark: str) -> str | None:
    """The body under an accent. None for several letters, unless it is an overline."""
    if mark == _OVERLINE and body.isalnum():
        return "".join(character + mark for character in body)
    if not body[:1].isalpha() or not all(map(unicodedata.combining, body[1:])):
        return None
    return accents.with_marks(body, mark)


def negated(symbol: str) -> str:
    return unicodedata.normalize("NFC", symbol + "\N{COMBINING LONG SOLIDUS OVERLAY}")


def in_alphabet(text: str, alphabet: str) -> str:
    """The text in an alphabet as Unicode names it: "DOUBLE-STRUCK", "SCRIPT" or "FRAKTUR"."""
    return text if "\\" in text else text.translate(_alphabet(alphabet))


def _enclosed(text: str) -> str:
    return text if _ATOM.fullmatch(text) else f"({text})"


@cache
def _alphabet(alphabet: str) -> dict[int, str]:
    table = {}
    for letter in ascii_letters:
        case = "CAPITAL" if letter.isupper() else "SMALL"
        name = f"{case} {letter.upper()}"
        try:
            styled = unicodedata.lookup(f"MATHEMATICAL {alphabet} {name}")
        except KeyError:
            styled = unicodedata.lookup(f"{_OLDER_NAMES.get(alphabet, alphabet)} {name}")
        table[ord(letter)] = styled
    if alphabet == "DOUBLE-STRUCK":
        table[ord("1")] = "𝟙"
    return table
