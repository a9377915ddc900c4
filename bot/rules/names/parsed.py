"""A name as the rules compare it: the words of its `printed.layout`, folded."""

import re
from typing import NamedTuple

from bot.caches import cached_until_idle
from bot.rules.names import printed
from bot.rules.names.letters import assume_umlauts, fold, has_digraph, join, spell
from bot.rules.names.syllables import is_east_asian
from bot.rules.names.vocabulary import (
    LONG_INITIALS,
    PARTICLES,
    TITLES,
    VOWELLESS_NAMES,
)

_RUN_OF_INITIALS = re.compile(r"[b-df-hj-np-tv-xz]{2,3}")
_PLAIN = re.compile(
    r"(?:([a-z]{2,}(?:-[a-z]{2,})?)|([a-z])\.?)"  # a given name or an initial
    r"(?: [a-z]\.?| -[a-z]\.)*"  # middle initials
    r" ([a-z]{2,})"  # the family name
)
_MOST_WORDS_TO_SWAP = 5


class Word(NamedTuple):
    text: str  # folded
    spelled: str  # with its umlauts and apostrophes; see letters.spell
    is_initial: bool = False
    hyphenated: bool = False  # to the word before


Words = tuple[Word, ...]


class NameParse(NamedTuple):
    """A name divided into given names and a single family name. A name may have several."""

    given: Words
    family: Word
    east_asian: bool
    shortened: bool = False  # the last word is taken for a second family name, and left out


class Name(NamedTuple):
    given: Words
    family: Words
    is_collaboration: bool = False

    @property
    def core(self) -> Words:
        """The words that every spelling of the name has: all but middle initials."""
        return self.core_given + self.core_family

    @property
    def core_given(self) -> Words:
        return _without_later_initials(self.given)

    @property
    def core_family(self) -> Words:
        return _without_later_initials(self.family)


def _without_later_initials(words: Words) -> Words:
    if len(words) < 2:
        return words
    later = [word for word in words[1:] if not word.is_initial]
    return (words[0], *later)


def key_of(words: Words) -> str:
    return join([word.text for word in words])


@cached_until_idle(maxsize=2048)
def plain(name: str) -> tuple[str, str] | None:
    """The folded first and family name of "Ada Brandt", "A. B. Brandt" or "Mei-Lin Wu", or None.

    Most names look like these, and this is several times faster than `parse`, with which it must
    agree.
    """
    if not name.isascii():
        return None
    match = _PLAIN.fullmatch(name.lower())
    if not match:
        return None
    given, initial, family = match.groups()
    if family in printed.SPECIAL_WORDS or given in TITLES:
        return None
    if initial:
        return initial, family
    for word in given.split("-"):
        if word in printed.SPECIAL_WORDS or (len(word) < 4 and _RUN_OF_INITIALS.fullmatch(word)):
            return None
    return given, family


@cached_until_idle(maxsize=4096)  # a day has about 2,500 authors whose names are not plain
def parse(name: str) -> Name:
    """The name in folded words. Junk without letters has none."""
    layout = printed.layout(name)
    if layout.is_collaboration:
        return Name((), _collaboration_words(layout.words), is_collaboration=True)
    given_tokens, family_tokens = layout.divide_for_comparing()
    given = [word for token in given_tokens for word in _split(token, in_given=True)]
    family = [word for token in family_tokens for word in _split(token, in_given=False)]
    if family and not is_east_asian(family[-1].text):
        return Name(_with_umlauts(given), _with_umlauts(family))
    return Name(tuple(given), tuple(family))


def _collaboration_words(tokens: list[str]) -> Words:
    text = " ".join(printed.without_lead_in(tokens))
    pieces = text.replace("-", " -").split()
    words = [_word(piece, hyphenated=piece.startswith("-")) for piece in pieces]
    return tuple(word for word in words if word.text)


def _word(piece: str, hyphenated: bool) -> Word:
    spelled = spell(piece).lstrip("'")
    folded = spelled.lower().replace("'", "")
    return Word(folded, spelled, hyphenated=hyphenated)


@cached_until_idle(maxsize=4096)
def _split(token: str, *, in_given: bool) -> Words:
    """The words in one token: two in "Mei-Lin", and two initials in "TK"."""
    words: list[Word] = []
    pieces = token.split("-")
    for piece in pieces:
        word = _word(piece, hyphenated=bool(words))
        text = word.text
        is_dotted = piece.endswith(".")
        if len(text) == 1 and text.isalpha():
            # The vowel in Ji-A or I-Hsiang is a syllable.
            is_syllable = text in "aeiou" and not is_dotted and _has_long_piece(pieces)
            words.append(Word(text, word.spelled, not is_syllable, word.hyphenated))
        elif in_given and is_dotted and text in LONG_INITIALS:
            words.append(Word(text, text, is_initial=True, hyphenated=word.hyphenated))
        elif in_given and text not in VOWELLESS_NAMES and _RUN_OF_INITIALS.fullmatch(text):
            words += [Word(letter, letter, is_initial=True) for letter in text]
        elif text:
            words.append(word)
    return tuple(words)


def _has_long_piece(pieces: list[str]) -> bool:
    return any(len(fold(piece)) > 1 for piece in pieces)


def _with_umlauts(words: list[Word]) -> Words:
    return tuple(map(_with_umlaut, words))


def _with_umlaut(word: Word) -> Word:
    if has_digraph(word.text):
        return word._replace(spelled=assume_umlauts(word.spelled))
    return word


def parses(name: Name) -> list[NameParse]:
    """The name with each family name that its bearer may sign with.

    "Ana Ortega-Ruiz" may sign as Ortega-Ruiz, Ruiz or Ortega.
    """
    if not name.given or not name.family:
        return []
    *inner, last = name.family
    inner_names = [word for word in inner if word.text not in PARTICLES and not word.is_initial]
    before = (*name.given, *inner_names)
    usual = _parsed_as(before, last)
    found = [usual]
    if inner:
        found.append(_parsed_as(name.given, _merged(name.family)))
    # Long Yu Chen is not Long Yu: East Asian names have one family name.
    if len(before) > 1 and not usual.east_asian:
        second_last = before[-1]
        if not second_last.is_initial and not is_east_asian(second_last.text):
            found.append(NameParse(before[:-1], second_last, east_asian=False, shortened=True))
    return found


def _parsed_as(given: Words, family: Word) -> NameParse:
    if not is_east_asian(family.text):
        return NameParse(given, family, east_asian=False)
    # Yu-Xiang is one given name. Its syllables are joined, so that Yu alone does not match it.
    names: list[Word] = []
    for word in given:
        if word.hyphenated and names and not word.is_initial and not names[-1].is_initial:
            names[-1] = Word(names[-1].text + word.text, f"{names[-1].spelled}-{word.spelled}")
        else:
            names.append(word)
    return NameParse(tuple(names), family, east_asian=True)


def _merged(words: Words) -> Word:
    return Word("".join(word.text for word in words), "".join(word.spelled for word in words))


def swaps(name: Name) -> list[Words]:
    """The name with its leading words moved to the end."""
    core = name.core
    if name.is_collaboration or len(core) > _MOST_WORDS_TO_SWAP:
        return []
    return [core[cut:] + core[:cut] for cut in range(1, len(core)) if not core[cut].hyphenated]
