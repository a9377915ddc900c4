"""A name as people write it: its parts in their own spelling, and the form to show."""

import re
from typing import NamedTuple

from bot.errors import UserError
from bot.rules.names.letters import fold, tidy
from bot.rules.names.syllables import is_east_asian
from bot.rules.names.vocabulary import GROUP_WORDS, LEAD_INS, PARTICLES, SUFFIXES, TITLES

MAX_LENGTH = 100

_ASIDE = re.compile(r"""\([^()]*\)|\[[^\[\]]*\]|(?<= )[`'‘"“„]+[^ ]{2,}['’"”“](?= )""")
_TRAILER = re.compile(r"[ ,]+(?:et\.? ?al|ph\.? ?d|d\.?phil|m\.?sc)\b\.?|(?<=, )m\.d\.$", re.IGNORECASE)
_HYPHEN = re.compile(r" {0,2}-[- ]*")
_LOOSE_APOSTROPHE = re.compile(r"\b([dlo]['’]) ", re.IGNORECASE)
_WORD = re.compile(r"[a-z]+")


class Parts(NamedTuple):
    given: str
    family: str
    suffix: str


class Layout(NamedTuple):
    """The words of a name, given name first, without titles. A hyphenated pair is one word."""

    words: list[str]
    suffix: str = ""
    is_group: bool = False
    family_size: int = 0  # known only from the form "Family, Given"


def layout(name: str) -> Layout:
    text = tidy(name)
    if "(" in text or "[" in text or "'" in text or '"' in text or not text.isascii():
        bare = " ".join(_ASIDE.sub(" ", _ASIDE.sub(" ", text)).split())
        text = _LOOSE_APOSTROPHE.sub(r"\1", bare if has_letters(bare) else text)
    if not has_letters(text):
        return Layout([])
    if not GROUP_WORDS.isdisjoint(_WORD.findall(text.lower())):
        return Layout(text.split(), is_group=True)
    sections = [words for section in _TRAILER.sub("", text).split(",") if (words := _words(section))]
    sections, suffix = _take_suffix(sections)
    if len(sections) == 2:
        return Layout(sections[1] + sections[0], suffix, family_size=len(sections[0]))
    return Layout([word for section in sections for word in section], suffix)


def has_letters(text: str) -> bool:
    return any(char.isalpha() and fold(char) for char in text)


def _words(section: str) -> list[str]:
    section = section.replace(".", ". ")
    if "-" in section:
        section = _HYPHEN.sub("-", section)
    words = [word.strip("-") for word in section.split() if (word.isascii() and word[0].isalnum()) or fold(word)]
    while len(words) > 1 and _is_title(words[0], len(words) - 1):
        del words[0]
    return words


def _is_title(word: str, following: int) -> bool:
    if word in ("DR", "MR", "MS") and following == 1:  # MS Turner has initials
        return False
    return word.lower().replace(".", "") in TITLES or (word.lower() == "and" and following > 1)


def _take_suffix(sections: list[list[str]]) -> tuple[list[list[str]], str]:
    """Find it in "Tim Chase Jr", "Tim Chase, Jr", "Chase Jr, Tim" or "Chase, Jr, Tim". Naoki Ii has none."""
    if sum(map(len, sections)) > 2:
        for index, words in enumerate(sections):
            if words[-1].lower().rstrip(".") in SUFFIXES and (index or len(words) > 1):
                suffix = words.pop()
                return [section for section in sections if section], suffix
    return sections, ""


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
    """Drop "The" or "on behalf of the" from the name of a group."""
    start = 0
    while start < len(words) - 1 and words[start].lower() in LEAD_INS:
        start += 1
    return words[start:]


def is_group(name: str) -> bool:
    """Whether this is a collaboration, a team or another body, and not a person."""
    return layout(name).is_group


def parts(name: str) -> Parts:
    """Split a name for a citation. Particles stay with the family name, and a group is all family name."""
    words, suffix, group, family_size = layout(name)
    if not words:
        return Parts("", tidy(name), "")
    if group:
        return Parts("", " ".join(words), "")
    start = min(len(words) - max(family_size, 1), family_start(words))
    return Parts(" ".join(words[:start]), " ".join(words[start:]), suffix)


def clean(typed: str) -> str:
    """The form in which to show and keep a name that a user typed."""
    words, suffix, group, _ = layout(typed)
    if not words:
        raise UserError("A name needs at least one letter. Write it as on a paper, for example Ada Lovelace.")
    name = " ".join(words)
    if not group and (name.islower() or name.isupper()):
        name = _capitalised(words)
        suffix = suffix.upper() if suffix.lower().startswith("i") else suffix.capitalize()
    name = f"{name} {suffix}".rstrip()
    if len(name) > MAX_LENGTH:
        raise UserError(f"That name is too long: the limit is {MAX_LENGTH} characters. Give one author at a time.")
    return name


def _capitalised(words: list[str]) -> str:
    titled = [word.title() for word in words]
    for index in range(family_start(titled), len(words) - 1):
        if words[index].lower() in PARTICLES - {"mac", "mc", "st", "ben"}:
            titled[index] = words[index].lower()
    return " ".join(titled)
