"""An author line as its submitter typed it, cut into names."""

import re

from bot.rules.names.letters import has_letters, tidy
from bot.rules.names.vocabulary import GROUP_WORDS, SUFFIXES

_SEPARATOR = re.compile(r"[,;:&]| (?:and|AND|And)(?= )")
_BRACKET = re.compile(r"([()\[\]])")
_ET_AL = re.compile(r"\b(?:et\.? ?al\b\.?|(?:and )?\d+ (?:other |additional |more )?(?:co-?)?authors\b.*)", re.I)
_ON_BEHALF = re.compile(r"(?:^|(?<=[ ,]))(?:for|on behalf of|representing) (?=the )", re.IGNORECASE)
_TIGHT_INITIAL = re.compile(r"\.(?=[^\W\d_])")
_NO_NAMES = frozenset({"others", "and", "the", "phd", "ph. d"})


def split_authors(line: str) -> list[str]:
    """The names in order, in Unicode, without affiliations or "et al"."""
    text = tidy(line)
    if "(" in text or "[" in text or ")" in text:
        text = _without_brackets(text)
    lowered = text.lower()
    if "al" in lowered or "authors" in lowered:
        text = _ET_AL.sub(",", text)
    if " the " in lowered:
        text = _ON_BEHALF.sub(",", text)
    if "." in text:
        text = _TIGHT_INITIAL.sub(". ", text)
    names: list[str] = []
    for piece in _SEPARATOR.split(f" {text} "):
        name = piece.strip()
        word = name.lower().rstrip(".")
        if word in SUFFIXES and names:
            names[-1] += f" {name}"
        elif word not in _NO_NAMES and has_letters(name):
            names.append(name)
    return names


def _without_brackets(text: str) -> str:
    outside, depth = [""], 0
    for piece in _BRACKET.split(text):
        if piece in ("(", "["):
            depth += 1
        elif piece in (")", "]"):
            depth = max(depth - 1, 0)
            outside.append("")
        elif depth == 0:
            outside[-1] += piece
    stretches = [stretch.strip() for stretch in outside if stretch.strip()]
    joined = stretches[:1]
    for stretch in stretches[1:]:
        joined += [" " if _name_goes_on(joined[-1], stretch) else ", ", stretch]
    return "".join(joined)


def _name_goes_on(before: str, after: str) -> bool:
    """Tell "Chun-Fu (Richard) Chen" from "A. Brandt (MIT) O. Sesay", which only lacks a comma."""
    left, right = _SEPARATOR.split(before)[-1].split(), _SEPARATOR.split(f" {after}")[0].split()
    return len(left) == 1 or len(right) == 1 or (bool(right) and right[0].lower() in GROUP_WORDS)
