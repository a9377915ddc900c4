"""Tells a name from what surrounds it in a list, by its words alone."""

import re
import unicodedata
from enum import Enum, auto

from anyascii import anyascii

from bot.formats.watchlist import vocabulary
from bot.rules.names import MAX_LENGTH, given_names, ranks

_MAX_NAME_WORDS = 6
_MAX_LOWER_CASE_WORDS = 3
_NAME_PUNCTUATION = ".-‐‑–'’‘´`\"“”"

_INITIALS = re.compile(r"(?:[^\W\d_](?:\.[ -]{0,2}|[ -]|$))+")
_COLLABORATION = re.compile(r"(?i)([\w/&+. -]+) (?:collaboration|consortium)")
_ACRONYM = re.compile(r"[A-Z]{2,6}|[A-Z]{2}\w*[a-z]\w*|(?:UC|UT|TU|KU) [A-Z]\w+")
_DOTTED_DEGREE = re.compile(r"[BMD]\. ?(?:Sc|Eng|Phil|Tech)\.?")
_NUMBER_OR_CODE = re.compile(r"\d|^\S+[/_]\S+$|^[a-z-]+\.[A-Z]{2}$")  # 2024, hep-th/97, cs.LG


class Shape(Enum):
    NAME = auto()  # Ada Brandt
    PART = auto()  # Brandt, van Heel, Ada M.
    DETAIL = auto()  # an affiliation, a role, a subject, a date
    OTHER = auto()


NAME_OR_PART = frozenset({Shape.NAME, Shape.PART})


def shape_of(text: str) -> Shape:
    """The shape of a text that has no commas and no decorations."""
    if len(text) > MAX_LENGTH:
        return Shape.OTHER
    if _is_collaboration(text):
        return Shape.NAME
    plain = plain_words(text)
    ordinary = vocabulary.ORDINARY.intersection(plain)
    if ordinary and not _is_named_after_word(text):
        is_affiliation = ordinary & vocabulary.INSTITUTIONS or ordinary & vocabulary.JOBS
        if ordinary & vocabulary.PROSE and not is_affiliation:
            return Shape.OTHER
        return Shape.DETAIL
    if not plain or _NUMBER_OR_CODE.search(text):
        return Shape.DETAIL
    words = text.split()
    if not all(map(_is_word, words)) or not _has_case_of_name(words):
        return Shape.OTHER
    if _is_full_name(text):
        return Shape.NAME
    return Shape.PART


def plain_words(text: str) -> list[str]:
    """The words of a text as the vocabulary spells them."""
    plain = anyascii(text[: 4 * MAX_LENGTH]).lower()
    return re.findall(r"[a-z]+", plain.replace("ph.d", "phd"))


def is_initials(text: str) -> bool:
    return len(text) < MAX_LENGTH and bool(_INITIALS.fullmatch(text))


def ends_in_initials(text: str) -> bool:
    return is_initials(text.split()[-1])


def is_suffix(text: str) -> bool:
    return text.lower().rstrip(".") in vocabulary.SUFFIXES


def is_rank(text: str) -> bool:
    """Whether what follows a name is a rank or a degree, such as "PD Dr." or "M.Sc."."""
    if len(text) > MAX_LENGTH:
        return False
    return ranks.is_rank(text) or bool(_DOTTED_DEGREE.fullmatch(text))


def is_title(text: str) -> bool:
    """Whether a text has a word that the title of a list would."""
    if vocabulary.TITLES.intersection(plain_words(text)):
        return True
    return bool(re.search(r"(?i)\w list\b", text))


def is_place(text: str) -> bool:
    """Whether what follows a name is a place. On their own, many places are names too."""
    if _ACRONYM.fullmatch(text):
        return True
    # "U. Chicago" is a place, but "U. Sinha" a person.
    return " ".join(plain_words(text)).removeprefix("u ") in vocabulary.PLACES


def _is_collaboration(text: str) -> bool:
    """True of "ATLAS Collaboration", but not of "Research Collaboration"."""
    match = _COLLABORATION.fullmatch(text)
    if not match:
        return False
    is_proper_name = not match[1].istitle() or any(map(str.isdigit, match[1]))
    return is_proper_name and len(text.split()) <= _MAX_NAME_WORDS


def _is_named_after_word(text: str) -> bool:
    """Whether the one ordinary word in a text stands where it would be somebody's name."""
    plain = plain_words(text)
    ordinary = [word for word in plain if word in vocabulary.ORDINARY]
    if len(ordinary) > 1 or len(text.split()) < 2:
        return False
    if vocabulary.PHRASE_WORDS.intersection(plain) or vocabulary.PLACES.intersection(plain):
        return False
    if not text.isupper() and any(map(_is_acronym, text.split())):
        return False
    word = ordinary[0]
    if word in vocabulary.ALSO_GIVEN_NAMES and word != plain[-1]:
        return True
    if word == plain[0]:
        return False  # "Dear Bob", "From Ada"
    if word in vocabulary.ALSO_FAMILY_NAMES:
        return word == plain[-1] or text.istitle()
    if word in vocabulary.RARE_FAMILY_NAMES and given_names.relatives(plain[0]):
        return word == plain[-1]
    # "R. Group" signs so, whereas "U. Physics" and "B.S. Student" are details.
    return word in vocabulary.TITLES and bool(re.fullmatch(r"(?:[A-Z]\. ?)+\w+", text))


def _is_acronym(word: str) -> bool:
    return len(word) > 2 and word.isalpha() and word.isupper() and not is_suffix(word)


def _is_word(word: str) -> bool:
    for character in word:
        is_letter_or_accent = unicodedata.category(character)[0] in "LM"
        if not is_letter_or_accent and character not in _NAME_PUNCTUATION:
            return False
    return True


def _has_case_of_name(words: list[str]) -> bool:
    """Whether they are capitalised, particles aside, or few and typed all in lower case."""
    if len(words) > 2 and is_suffix(words[-1]):
        words = words[:-1]
    main_words = [word for word in words[:-1] if word not in vocabulary.PARTICLES]
    main_words.append(words[-1])
    if sum(not is_initials(word) for word in main_words) > _MAX_NAME_WORDS:
        return False
    if not any(word.islower() for word in main_words):
        return True
    if not all(word.islower() for word in main_words):
        return False
    is_short = len(main_words) <= _MAX_LOWER_CASE_WORDS
    return is_short and vocabulary.SMALL_WORDS.isdisjoint(main_words)


def _is_full_name(text: str) -> bool:
    """True of "Le Song" and "di wu", but not of "van Heel" or "Ada M."."""
    words = [word for word in text.split() if not is_suffix(word)]
    if not text.islower():
        words = [word for word in words if word not in vocabulary.PARTICLES]
    return len(words) > 1 and not is_initials(words[-1])
