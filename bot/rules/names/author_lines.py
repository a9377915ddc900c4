"""An author line as its submitter typed it, cut into names."""

import re
from itertools import pairwise

from bot.rules.names.letters import has_letters, tidy
from bot.rules.names.vocabulary import COLLABORATION_WORDS, SUFFIXES

_SEPARATOR = re.compile(r"[,;:&]| (?:and|AND|And)(?= )")
_BRACKET = re.compile(r"([()\[\]])")
_ET_AL = re.compile(
    r"\b(?:et\.? ?al\b\.?|(?:and )?\d+ (?:other |additional |more )?(?:co-?)?authors\b.*)",
    re.IGNORECASE,
)
_ON_BEHALF = re.compile(r"(?:^|(?<=[ ,]))(?:for|on behalf of|representing) (?=the )", re.IGNORECASE)
_SPEAKER = re.compile(r"(\S+ .*?\S),? (?:for|on behalf of) the (.+ collaborations?)", re.IGNORECASE)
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


def speaker_and_collaboration(author: str) -> tuple[str, ...]:
    """The two in "Ada Brandt for the CMS Collaboration", which arXiv's search gives as one author.

    Any other author gives an empty tuple.
    """
    if " the " in author and (match := _SPEAKER.fullmatch(author)):
        return match.groups()
    return ()


def _without_brackets(text: str) -> str:
    """The line without affiliations. One that stood between two names leaves a comma."""
    stretches = _outside_brackets(text)
    joined = stretches[:1]
    for before, after in pairwise(stretches):
        joined.append(" " if _name_goes_on(before, after) else ", ")
        joined.append(after)
    return "".join(joined)


def _outside_brackets(text: str) -> list[str]:
    stretches = [""]
    depth = 0
    for piece in _BRACKET.split(text):
        if piece in ("(", "["):
            depth += 1
        elif piece in (")", "]"):
            depth = max(depth - 1, 0)
            stretches.append("")
        elif depth == 0:
            stretches[-1] += piece
    return [stretch.strip() for stretch in stretches if stretch.strip()]


def _name_goes_on(before: str, after: str) -> bool:
    """Tell "Chun-Fu (Richard) Chen" from "A. Brandt (MIT) O. Sesay", which only lacks a comma."""
    left = _SEPARATOR.split(before)[-1].split()
    right = _SEPARATOR.split(f" {after}")[0].split()
    if len(left) == 1 or len(right) == 1:
        return True
    return bool(right) and right[0].lower() in COLLABORATION_WORDS
