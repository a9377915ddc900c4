"""How arXiv spells, splits and folds names and titles."""

import re
import unicodedata
from functools import cache

ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        "`'^~=u.\"rHvck",
        strict=True,
    )
)
LETTERS = {"ß": "ss", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "æ": "ae", "ı": "i"}
PARTICLES = {"van", "der", "de", "la", "von", "del", "della", "da", "mac", "ter", "dem", "di"}


def tex(text: str) -> str:
    """Spell accents the way arXiv stores them."""

    def spell(char: str) -> str:
        base, *marks = list(unicodedata.normalize("NFD", char))
        if base.isascii() and len(marks) == 1 and (accent := ACCENTS.get(marks[0])):
            return f"\\{accent}{{{base}}}" if accent.isalpha() else f"\\{accent}{base}"
        return f"{{\\{LETTERS[char]}}}" if char in LETTERS else char

    return text if text.isascii() else "".join(map(spell, text))


def split_name(author: str) -> tuple[str, str, str, str]:
    """Return forenames, keyname, suffix and affiliation. As on arXiv, "C.-P." becomes "C. -P."."""
    name, _, affiliation = author.partition("(")
    parts = name.replace(".", ". ").split() or [""]
    suffix = (
        parts.pop()
        if len(parts) > 2 and parts[-1].rstrip(".") in ("Jr", "Sr", "II", "III", "IV")
        else ""
    )
    cut = 0 if parts[-1].lower() in ("collaboration", "group", "team") else len(parts) - 1
    while cut > 1 and parts[cut - 1].lower() in PARTICLES:
        cut -= 1
    return " ".join(parts[:cut]), " ".join(parts[cut:]), suffix, affiliation.rstrip(")")


def fold(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text.lower().replace("đ", "d"))
    return (
        plain
        if plain.isascii()
        else "".join(LETTERS.get(c, c) for c in plain if not unicodedata.combining(c))
    )


@cache
def fold_name(word: str) -> str:
    """Mueller, Müller and Muller are one word to the author search, as are Xue and Xu. Hyphens stay."""
    return re.sub(r"[.,;]|(?<=a)[aeo]|(?<=o)[eo]|(?<=[^aeiouyq]u)e", "", fold(word))


def name_words(name: str) -> list[str]:
    return [word for word in map(fold_name, name.split()) if word]


def full_name(author: str) -> str:
    return " ".join(
        split_name(author)[:2]
    )  # no suffix, and a leading space when there are no forenames
