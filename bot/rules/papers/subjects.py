"""Naming, reading and matching categories: subjects ("cs.CL") and whole archives ("cs")."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache, lru_cache

from bot.errors import UserError
from bot.rules.papers.taxonomy import ALIASES, ARCHIVE_NAMES, RETIRED, SUBJECT_NAMES

ARCHIVES: tuple[str, ...] = tuple(ARCHIVE_NAMES)

_NAMES = ARCHIVE_NAMES | SUBJECT_NAMES
_LONGEST_INPUT = 100
_EXAMPLES = "a subject such as cs.CL or a whole archive such as math"
_WORD = re.compile(r"[^\W_]+")
_LABEL_PUNCTUATION = re.compile(r"[,:()]")


def archive_of(code: str) -> str:
    """The archive of a category: "cs" for cs.CL, and "hep-th" for hep-th."""
    return code.partition(".")[0]


def subjects_of(archive: str) -> list[str]:
    """The current subjects of an archive; none if it is undivided, like hep-th."""
    return [code for code in SUBJECT_NAMES if code.startswith(f"{archive}.")]


def name_of(code: str) -> str:
    """The name of a category, or "" if it is unknown. A retired archive has its successor's."""
    return _NAMES.get(RETIRED.get(code, code), "")


def label(code: str) -> str:
    name = name_of(code)
    return f"{code}, {name}" if name else code


def parse(typed: str) -> str:
    """The code for a code in any letter case, a pasted label, or a name of only one category."""
    text = " ".join(typed.split())[:_LONGEST_INPUT]
    folded = text.casefold()
    pieces = {piece.strip() for piece in _LABEL_PUNCTUATION.split(folded)}
    codes = {_codes()[piece] for piece in pieces if piece in _codes()}
    if len(codes) > 1:
        raise UserError(f"Give one category only: {_EXAMPLES}.")
    if codes:
        return codes.pop()
    named = [code for code in _NAMES if _NAMES[code].casefold() == folded and code not in ALIASES]
    if len(named) == 1:
        return named[0]
    advice = f"Give {_EXAMPLES}."
    if guesses := named or _guesses(folded):
        choices = " or ".join(f"{code} ({name_of(code)})" for code in guesses)
        advice = f"Did you mean {choices}?"
    raise UserError(f"“{text}” is not an arXiv category. {advice}")


def covers(wanted: str, categories: Iterable[str]) -> bool:
    """Whether a paper with these categories falls under the wanted one. "" wants every paper."""
    listed = f" {' '.join(categories)} "
    return not wanted or any(marker in listed for marker in markers(wanted))


@lru_cache(maxsize=256)
def markers(wanted: str) -> tuple[str, ...]:
    """Texts of which one occurs in " cs.CL cs.AI " if such a paper falls under the wanted category.

    `covers` and the database both filter by these. An archive's marker, " cs.", also finds the
    subjects that arXiv adds later. "" has none.
    """
    if not wanted:
        return ()
    codes = {wanted, _twins().get(wanted, wanted)}
    for retired, successor in RETIRED.items():
        if successor in codes or successor.startswith(f"{wanted}."):
            codes.add(retired)
    return (f" {wanted}.", *(f" {code} " for code in sorted(codes)))


def complete(typed: str, limit: int = 25) -> list[str]:
    """Codes for autocomplete: those that begin as typed, then those with words that do."""
    folded = typed.strip().casefold()[:_LONGEST_INPUT]
    words = _WORD.findall(folded)
    if not words:
        return list(ARCHIVES[:limit])
    by_code = [code for code in _NAMES if code.casefold().startswith(folded)]  # archives first
    by_suffix = [code for code in SUBJECT_NAMES if code.casefold().endswith(f".{folded}")]
    by_words = [code for code in _NAMES if _has_words_starting(code, words)]
    by_words.sort(key=lambda code: (code in ALIASES, not _is_named_from(code, folded)))
    return list(dict.fromkeys(by_code + by_suffix + by_words))[:limit]


def _has_words_starting(code: str, starts: list[str]) -> bool:
    return all(f" {start}" in _searchable()[code] for start in starts)


def _is_named_from(code: str, start: str) -> bool:
    return _NAMES[code].casefold().startswith(start)


def _guesses(folded: str) -> list[str]:
    if not _WORD.search(folded):
        return []
    close = get_close_matches(folded, _codes(), n=2, cutoff=0.7)
    return complete(folded, limit=2) or [_codes()[code] for code in close]


@cache
def _codes() -> dict[str, str]:
    return {code.casefold(): code for code in _NAMES} | RETIRED


@cache
def _twins() -> dict[str, str]:
    """The other code of each subject that has two."""
    return ALIASES | {main: alias for alias, main in ALIASES.items()}


@cache
def _searchable() -> dict[str, str]:
    """The words of each label, each after a space."""
    return {code: " " + " ".join(_WORD.findall(label(code).casefold())) for code in _NAMES}
