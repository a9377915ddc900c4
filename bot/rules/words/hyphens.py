"""The ways to write a word or phrase with and without hyphens.

The index takes a hyphen for a space, so "multi-modal" is there as two words.
"""

import re
from collections.abc import Sequence

from bot.rules.words.model import FILLERS, Compound

Words = tuple[str, ...]

# A word is never split into a shorter part than this. "Xray" finds "X-ray" all the same, because
# `spelling.indexed` adds the joined word to the index.
SHORTEST_PART = 3
_SHORTEST_OPEN_PART = 5  # for the part before a star, since a short prefix is slow to look up
_LONGEST_WORD = 24
_LONGEST_PHRASE = 4  # words; a longer phrase gets hyphens only in the usual places

_USUAL_PREFIX = re.compile(
    r"(?:anti|auto|bi|co|cross|de|hyper|inter|intra|lambda|meta|micro|multi|nano|non"
    r"|post|pre|pseudo|quasi|re|self|semi|sub|super|ultra|un|x)(?=[a-z]{3})"
)
# Every extra spelling slows a search, so a word is split only where the rest could begin an
# English word: "back ground" is tried, and "bac kground" is not.
_ONSET = "[b-z]|[bcfgps]l|[bcdfgptw]r|[cgprstw]h|s[ckmnpqtw]|[dt]w|kn|s[cpt][hlr]|[ct]hr"
_WORD_START = re.compile(f"(?:{_ONSET})?[aeiouy]")
_NUMBERED = re.compile(r"([a-z]+)(\d+)")
_MEASURE = re.compile(r"(\d+)([a-z]{2,})")  # 21cm
# The joined word that the index holds for "on-line" comes after the text, where no phrase can
# find it. So inside a phrase, these common short parts are split off: "on line learning".
_SHORT_PART_IN_PHRASE = re.compile(
    r"(?:on|up)(?=[a-z]{4})|e(?=mail|commerce|learning)|in(?=situ|plane)|[a-z]{3,}(?<!o)(?=up$)"
)
_UPS = re.compile(r"([a-z]{3,})(?<!o)(ups)")
# These are never split off, so "notable" does not find "not able", nor "testing" "test ing".
_NOT_PARTS = FILLERS | {
    *("not", "now", "can", "has", "was", "its", "our", "ing", "ings", "tion", "tions"),
    *("ation", "ations", "ity", "ities", "ive", "ives", "ment", "ments", "ical", "icals"),
}


def spellings(compounds: Sequence[Compound], *, prefix: bool) -> set[Words]:
    """The spellings to search for.

    Every combination would be too many. So either one compound at a time gains or loses a hyphen,
    or all of them are joined, or all are split in the same common way.
    """
    shortest_tail = _SHORTEST_OPEN_PART if prefix else SHORTEST_PART
    choices = [
        list(compounds),
        [_joined(compound) for compound in compounds],
        [_split_after_prefix(compound, shortest_tail) for compound in compounds],
    ]
    if len(compounds) > 1:  # Only in a phrase: "L2" by itself would then find "l = 2".
        choices.append([_split_before_digits(compound) for compound in compounds])
        choices.append([_split_at_short_part(compound) for compound in compounds])
    if len(compounds) <= _LONGEST_PHRASE:
        for position, compound in enumerate(compounds):
            for other in _rewritten(compound, shortest_tail):
                choices.append([*compounds[:position], other, *compounds[position + 1 :]])
    return {sum(choice, ()) for choice in choices}


def _rewritten(compound: Compound, shortest_tail: int) -> list[Compound]:
    """The compound with one hyphen more, or with one less."""
    if len(compound) > _LONGEST_PHRASE:
        return []
    others = [_split_after_prefix(compound, shortest_tail)]
    for position, word in enumerate(compound):
        before = compound[:position]
        for halves in _halves(word, shortest_tail):
            others.append(before + halves + compound[position + 1 :])
        with_next = _joined(compound[position : position + 2])
        others.append(before + with_next + compound[position + 2 :])
    return others


def _joined(compound: Compound) -> Compound:
    """The parts as one word, unless that would run two numbers together, as in "3-4"."""
    if re.search(r"\d \d", " ".join(compound)):
        return compound
    return ("".join(compound),)


def _split_after_prefix(compound: Compound, shortest_tail: int) -> Compound:
    first = compound[0]
    prefix = _USUAL_PREFIX.match(first)
    if not prefix or len(first) - prefix.end() < shortest_tail:
        return compound
    return (prefix[0], first[prefix.end() :], *compound[1:])


def _split_before_digits(compound: Compound) -> Compound:
    numbered = _NUMBERED.fullmatch(compound[0])
    if not numbered:
        return compound
    return numbered.groups() + compound[1:]


def _split_at_short_part(compound: Compound) -> Compound:
    first = compound[0]
    head = _SHORT_PART_IN_PHRASE.match(first)
    if not head:
        return compound
    return (head[0], first[head.end() :], *compound[1:])


def _halves(word: str, shortest_tail: int) -> list[Compound]:
    """Each way to split the word into two that could both be words."""
    if numbered := _NUMBERED.fullmatch(word):
        is_splittable = len(numbered[1]) >= SHORTEST_PART and shortest_tail == SHORTEST_PART
        return [numbered.groups()] if is_splittable else []
    if halves := _MEASURE.fullmatch(word) or _UPS.fullmatch(word):
        return [halves.groups()]
    if len(word) > _LONGEST_WORD or not word.isalpha():
        return []
    pairs: list[Compound] = []
    for cut in range(SHORTEST_PART, len(word.removesuffix("s")) - shortest_tail + 1):
        pair = (word[:cut], word[cut:])
        if _WORD_START.match(word, cut) and _NOT_PARTS.isdisjoint(pair):
            pairs.append(pair)
    return pairs
