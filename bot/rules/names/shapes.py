"""Whether a text has the shape of a name. Its letters and capitals decide, not what it means."""

import re
import unicodedata
from enum import Enum, auto

from bot.rules.names import given_names, printed, pubmed
from bot.rules.names.letters import fold, has_letters
from bot.rules.names.ranks import is_rank
from bot.rules.names.syllables import is_east_asian
from bot.rules.names.typed import MAX_LENGTH
from bot.rules.names.vocabulary import INSTITUTIONS, JOINING_WORDS, PARTICLES, SUFFIXES

_MAX_WORDS = 6
_MAX_LOWER_CASE_WORDS = 3
_PUNCTUATION = ".-'’‘´`\"“”"
_INITIALS = re.compile(r"(?:[^\W\d_](?:\.[ -]{0,2}|[ -]|$))+")


class Shape(Enum):
    NAME = auto()  # Ada Brandt, ATLAS Collaboration
    PART = auto()  # Brandt, van Heel, A. J.
    DETAIL = auto()  # University of Oslo, postdoc
    OTHER = auto()


NAME_OR_PART = (Shape.NAME, Shape.PART)


def shape_of(text: str) -> Shape:
    """The shape of a text without commas, brackets or titles."""
    if len(text) > MAX_LENGTH or not has_letters(text):
        return Shape.OTHER
    if is_rank(text) or not INSTITUTIONS.isdisjoint(map(fold, re.split("[ -]", text))):
        return Shape.DETAIL
    if pubmed.initials_first(text):
        return Shape.NAME
    words = text.split()
    if len(words) > 2 and is_suffix(words[-1]):
        del words[-1]
    main = [word for word in words[:-1] if word not in PARTICLES | JOINING_WORDS] + words[-1:]
    # Only a collaboration's name may hold digits or signs, as "D0 Collaboration" does.
    is_spelled_out = all(map(_is_word, words)) or printed.is_collaboration(words[-1])
    if not is_spelled_out or not _has_capitals_of_name(main):
        return Shape.OTHER
    # In "di wu", which has no capitals, "di" is a given name.
    is_whole = len(words if text.islower() else main) > 1
    return Shape.NAME if is_whole and not is_initials(text) else Shape.PART


def is_initials(text: str) -> bool:
    return len(text) < MAX_LENGTH and bool(_INITIALS.fullmatch(text))


def is_suffix(text: str) -> bool:
    return text.lower().rstrip(".") in SUFFIXES


def is_given_name(word: str) -> bool:
    """Whether the word is an initial, or is in the table of English given names."""
    return is_initials(word) or bool(given_names.relatives(fold(word)))


def has_given_name_first(name: str) -> bool:
    """Whether two words are likelier a whole name ("Ada Brandt") than a double family name."""
    first, *_, last = name.split()
    return is_east_asian(fold(last)) or (is_given_name(first) and fold(first) not in PARTICLES)


def _is_word(word: str) -> bool:
    return all(unicodedata.category(char)[0] in "LM" or char in _PUNCTUATION for char in word)


def _has_capitals_of_name(words: list[str]) -> bool:
    """Whether all are capitalised, or they are few and were typed without any capital."""
    if all(word.islower() for word in words):
        return len(words) <= _MAX_LOWER_CASE_WORDS
    is_short = sum(not is_initials(word) for word in words) <= _MAX_WORDS
    return is_short and not any(word.islower() for word in words)
