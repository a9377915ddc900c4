"""Scripts, fractions, roots, accents and alphabets on a single line of Unicode."""

import re
import unicodedata
from functools import cache

_RAISED = dict(
    zip(
        "0123456789+-−=()abcdefghijklmnoprstuvwxyzT⊤∘′'*∗†‡°",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀᵀ°′′**†‡°",
        strict=True,
    )
)
_LOWERED = dict(zip("0123456789+-−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
_SMALL = re.escape("".join([*_RAISED.values(), *_LOWERED.values()]))
_ATOM = re.compile(rf"(?:\d+(?:\.\d+)?|[^\W\d_]|[∂∞]|\([^()]*\)|\|[^|]*\|)[\u0300-\u036f{_SMALL}]*(?:_[^\W_]+)?")
_SUM = re.compile(r"[-+−±∓ ,/=<>]")
_WORD = re.compile(r"[a-z]{3}")
_DOTTED = {"ı": "i", "ȷ": "j"}
_OVERLINE = "\N{COMBINING OVERLINE}"
# These letters were encoded before the mathematical alphabets, under shorter names.
_OLDER_NAMES = {"FRAKTUR": "BLACK-LETTER"}


def small(mark: str, body: str) -> str | None:
    """A superscript (mark "^") or subscript in small characters; None if Unicode lacks one, or for a whole word."""
    table = _RAISED if mark == "^" else _LOWERED
    body = body.replace(" ", "")
    if _WORD.search(body) or not all(character in table for character in body):
        return None
    return "".join(table[character] for character in body)


def script(mark: str, body: str, *, crowded: bool) -> str:
    """Small characters, or else TeX's notation, with braces wherever the end would be unclear."""
    if (characters := small(mark, body)) is not None:
        return characters
    if not crowded and (len(body) == 1 or (body.isalnum() and mark == "_")):
        return mark + body
    return f"{mark}{{{body}}}"


def fraction(top: str, bottom: str, *, crowded: bool) -> str:
    """`crowded` means that a neighbouring factor would otherwise seem part of the fraction."""
    top = f"({top})" if _SUM.search(top, 1) and not _ATOM.fullmatch(top) else top
    text = f"{top}/{_enclosed(bottom)}"
    return f"({text})" if crowded else text


def binomial(top: str, bottom: str) -> str:
    return f"({top} choose {bottom})"


def root(degree: str, body: str, *, crowded: bool) -> str:
    return (script("^", degree, crowded=True) if degree else "") + "√" + (f"({body})" if crowded else _enclosed(body))


def accented(body: str, mark: str) -> str | None:
    """None unless the accent can sit on the body: one letter, or a few under a line."""
    if mark == _OVERLINE and body.isalnum():
        return "".join(character + mark for character in body)
    if not body[:1].isalpha() or any(not unicodedata.combining(character) for character in body[1:]):
        return None
    return unicodedata.normalize("NFC", _DOTTED.get(body, body) + mark)


def negated(symbol: str) -> str:
    return unicodedata.normalize("NFC", symbol + "\N{COMBINING LONG SOLIDUS OVERLAY}")


def in_alphabet(text: str, alphabet: str) -> str:
    """`alphabet` is as Unicode names it: "DOUBLE-STRUCK", "SCRIPT" or "FRAKTUR"."""
    return text if "\\" in text else text.translate(_alphabet(alphabet))


def _enclosed(text: str) -> str:
    return text if _ATOM.fullmatch(text) else f"({text})"


@cache
def _alphabet(alphabet: str) -> dict[int, str]:
    table = {ord("1"): "𝟙"} if alphabet == "DOUBLE-STRUCK" else {}
    for code in (*range(ord("A"), ord("Z") + 1), *range(ord("a"), ord("z") + 1)):
        letter = f"{'CAPITAL' if chr(code).isupper() else 'SMALL'} {chr(code).upper()}"
        try:
            table[code] = unicodedata.lookup(f"MATHEMATICAL {alphabet} {letter}")
        except KeyError:
            table[code] = unicodedata.lookup(f"{_OLDER_NAMES.get(alphabet, alphabet)} {letter}")
    return table
