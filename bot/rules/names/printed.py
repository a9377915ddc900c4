"""Taking a printed name apart. Comparing, citing and cleaning all start from its `Layout`."""

import re
from typing import NamedTuple

from bot.rules.names.letters import fold, has_letters, tidy
from bot.rules.names.syllables import is_east_asian
from bot.rules.names.vocabulary import COLLABORATION_WORDS, LEAD_INS, PARTICLES, SUFFIXES, TITLES

_BRACKETED = r"\([^()]*\)|\[[^\[\]]*\]"
_QUOTED_NICKNAME = r"""(?<= )[`'‘"“„]+[^ ]{2,}['’"”“](?= )"""
_ASIDE = re.compile(f"{_BRACKETED}|{_QUOTED_NICKNAME}")
_ASIDE_START = re.compile(r"""[(\['"]""")
_DEGREE_OR_ET_AL = re.compile(
    r"[ ,]+(?:et\.? ?al|ph\.? ?d|d\.?phil|m\.?sc)\b\.?|(?<=, )m\.d\.$",
    re.IGNORECASE,
)
_HYPHEN = re.compile(r" {0,2}-[- ]*")
_LOOSE_APOSTROPHE = re.compile(r"\b([dlo]['’]) ", re.IGNORECASE)  # O' Hara
_WORD = re.compile(r"[a-z]+")
_BARE_WORDS = re.compile(r"(?:[A-Za-z]+(?:\.|-[A-Za-z]+)? )+[A-Za-z]+(?:-[A-Za-z]+)?")
# A name with any of these needs more than cutting at its spaces.
SPECIAL_WORDS = (
    TITLES | COLLABORATION_WORDS | SUFFIXES | {"and", "et", "etal", "ph", "phd", "dphil", "msc"}
)


class Parts(NamedTuple):
    given: str
    family: str
    suffix: str


class Layout(NamedTuple):
    """The words of a name, given name first, without titles. A hyphenated pair is one word."""

    words: list[str]
    suffix: str = ""
    is_collaboration: bool = False
    family_size: int = 0  # known only from the form "Family, Given"

    def divide_for_comparing(self) -> tuple[list[str], list[str]]:
        """The given and the family words.

        A comma is ignored, so that "Brandt, Ada" and "Ada Brandt" get the same key.
        """
        words = self.words
        start = family_start(words)
        # Initials at the end are one family name: Vedanta S P.
        while start > 1 and is_letter(words[start]) and is_letter(words[start - 1]):
            start -= 1
        return words[:start], words[start:]

    def divide_for_citing(self) -> tuple[list[str], list[str]]:
        """The given and the family words. What stood before a comma is all family name."""
        start = min(family_start(self.words), len(self.words) - self.family_size)
        return self.words[:start], self.words[start:]


def layout(name: str) -> Layout:
    """The name's words in their own spelling. Junk without letters has none."""
    if _BARE_WORDS.fullmatch(name) and SPECIAL_WORDS.isdisjoint(_WORD.findall(name.lower())):
        return Layout(name.split())  # the usual case, which is five times quicker
    text = without_asides(tidy(name))
    if not has_letters(text):
        return Layout([])
    if not COLLABORATION_WORDS.isdisjoint(_WORD.findall(text.lower())):
        return Layout(text.split(), is_collaboration=True)
    sections, suffix = comma_sections(text)
    if len(sections) == 2:
        family, given = sections
        return Layout(given + family, suffix, family_size=len(family))
    return Layout([word for section in sections for word in section], suffix)


def is_collaboration(name: str) -> bool:
    """Whether this is a collaboration, a team or another body, and not a person."""
    return layout(name).is_collaboration


def parts(name: str) -> Parts:
    """A name split for a citation.

    Particles count as family name, and so does the whole name of a collaboration.
    """
    laid_out = layout(name)
    if not laid_out.words:
        return Parts("", tidy(name), "")
    if laid_out.is_collaboration:
        return Parts("", " ".join(laid_out.words), "")
    given, family = laid_out.divide_for_citing()
    return Parts(" ".join(given), " ".join(family), laid_out.suffix)


def without_asides(text: str) -> str:
    """The text without nicknames and affiliations in brackets, unless they are all that it has."""
    if text.isascii() and not _ASIDE_START.search(text):
        return text
    bare = _ASIDE.sub(" ", text)
    bare = _ASIDE.sub(" ", bare)  # brackets within brackets
    if has_letters(bare):
        text = " ".join(bare.split())
    return _LOOSE_APOSTROPHE.sub(r"\1", text)


def comma_sections(text: str) -> tuple[list[list[str]], str]:
    """The words between the commas, without titles and degrees, and a suffix such as Jr."""
    text = _DEGREE_OR_ET_AL.sub("", text)
    sections = [words for words in map(_words, text.split(",")) if words]
    suffix = _pop_suffix(sections)
    return [words for words in sections if words], suffix


def family_start(words: list[str]) -> int:
    """The index at which the family name begins: at a particle, or else at the last word."""
    last = len(words) - 1
    if last < 2:
        return max(last, 0)
    # Di in Xiao Di Wang and Van in Minh Van Nguyen are given names.
    capitals_count = not is_east_asian(fold(words[last]))
    for index in range(1, last):
        word = words[index]
        if word.lower().rstrip(".") in PARTICLES and (capitals_count or word.islower()):
            return index
    return last


def without_lead_in(words: list[str]) -> list[str]:
    """The words of a collaboration's name after "The" or "on behalf of the"."""
    start = 0
    while start < len(words) - 1 and words[start].lower() in LEAD_INS:
        start += 1
    return words[start:]


def is_letter(word: str) -> bool:
    return len(word.rstrip(".")) == 1 and word[0].isalpha()


def _words(section: str) -> list[str]:
    section = section.replace(".", ". ")
    if "-" in section:
        section = _HYPHEN.sub("-", section)
    words = [word.strip("-") for word in section.split() if _is_word(word)]
    while len(words) > 1 and _is_title(words[0], words_after=len(words) - 1):
        del words[0]
    return words


def _is_word(token: str) -> bool:
    if token.isascii() and token[0].isalnum():  # the usual case, which is quicker than folding
        return True
    return bool(fold(token))


def _is_title(word: str, words_after: int) -> bool:
    if word in ("DR", "MR", "MS") and words_after == 1:  # MS Turner has initials
        return False
    if word.lower() == "and":
        return words_after > 1
    return word.lower().replace(".", "") in TITLES


def _pop_suffix(sections: list[list[str]]) -> str:
    """Remove and return the Jr of "Tim Chase Jr", "Tim Chase, Jr" or "Chase Jr, Tim"."""
    if sum(map(len, sections)) <= 2:  # Naoki Ii has no suffix
        return ""
    for index, words in enumerate(sections):
        is_first_word = index == 0 and len(words) == 1
        if words[-1].lower().rstrip(".") in SUFFIXES and not is_first_word:
            return words.pop()
    return ""
