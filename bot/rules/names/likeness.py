"""The one rule for whether two spellings are one name."""

import re
from collections.abc import Iterable
from enum import Enum
from itertools import product, starmap

from bot.caches import cached_until_idle
from bot.rules.names.author_lines import speaker_and_collaboration
from bot.rules.names.given_names import are_nicknames, are_variants
from bot.rules.names.letters import squeeze, vowels_agree
from bot.rules.names.parsed import (
    Name,
    NameParse,
    Word,
    Words,
    key_of,
    parse,
    parses,
    plain,
    swaps,
)
from bot.rules.names.syllables import halves, is_east_asian, is_syllable

_INITIALS_AND_FAMILY = re.compile(r"([A-Z])\.((?: -?[A-Z]\.)*) ([A-Z][a-z]+)")
_NO_PUNCTUATION = str.maketrans("", "", " -.")


class Likeness(Enum):
    SAME = "same"
    POSSIBLE = "possible"  # counts only with evidence, such as shared co-authors
    DIFFERENT = "different"


def compare(a: str, b: str) -> Likeness:
    """Judge two names, in either order. Junk without letters differs even from itself."""
    if likeness := _compare_with_initials(a, b) or _compare_with_initials(b, a):
        return likeness
    if likeness := _compare_with_speaker(a, b) or _compare_with_speaker(b, a):
        return likeness
    first, first_size, first_parses = _analysed(a)
    second, second_size, second_parses = _analysed(b)
    if not first.family or not second.family or first.is_collaboration != second.is_collaboration:
        return Likeness.DIFFERENT
    if first_size == second_size:
        if first == second or _are_same(first, second):
            return Likeness.SAME
        if _is_swap_of(first, second) and _is_swap_of(second, first):
            return Likeness.POSSIBLE
    if any(starmap(_may_be_one, product(first_parses, second_parses))):
        return Likeness.POSSIBLE
    return Likeness.DIFFERENT


def is_among(name: str, authors: Iterable[str]) -> bool:
    """Whether any of the authors is, or may be, this name."""
    return any(compare(name, author) is not Likeness.DIFFERENT for author in authors)


def _compare_with_initials(full: str, signed: str) -> Likeness | None:
    """Compare "Xiaoming Tao" with "X. Tao" or "X. M. Tao". None for names of any other shape.

    Most pairs of a poll look like these, and this is ten times faster than the general rule, with
    which it must agree.
    """
    initials = _INITIALS_AND_FAMILY.fullmatch(signed)
    if not initials or not (words := plain(full)):
        return None
    given, family = words
    first, others, signed_family = initials.groups()
    if len(given) < 3 or family != signed_family.lower() or given[0] != first.lower():
        return None
    if not others:
        return Likeness.POSSIBLE
    if family in given.split("-"):
        return None
    letters = given[0] + others.translate(_NO_PUNCTUATION).lower()
    middles = "".join(full.split()[1:-1]).translate(_NO_PUNCTUATION).lower()
    for own in _given_initials(given, family, is_east_asian(family)):
        if _one_within_other(own + middles, letters):
            return Likeness.POSSIBLE
    return Likeness.DIFFERENT


def _compare_with_speaker(name: str, author: str) -> Likeness | None:
    """Compare a name with each half of "Ada Brandt for the CMS Collaboration".

    Returns None if the author has no such halves, or if the name fits neither.
    """
    if speaker_and_collaboration(name):
        return None  # Two people who speak for one collaboration must not match by its name.
    for part in speaker_and_collaboration(author):
        likeness = compare(name, part)
        if likeness is not Likeness.DIFFERENT:
            return likeness
    return None


@cached_until_idle(maxsize=4096)  # a poll compares "Y. H. Wang" with hundreds of followed names
def _analysed(printed: str) -> tuple[Name, int, list[NameParse]]:
    name = parse(printed)
    return name, _key_size(name), parses(name)


def _key_size(name: Name) -> int:
    """The number of letters in the name, which rules out most pairs before keys are built.

    Names with one key have the same number in any word order. The letter e is not counted, because
    a key may drop it (Mueller, Muller).
    """
    letters = "".join([word.text for word in name.core])
    return len(letters) - letters.count("e")


def _are_same(a: Name, b: Name) -> bool:
    if a.is_collaboration:
        return key_of(a.family) == key_of(b.family)
    if not _spell_one_name(a.core, b.core):
        return False
    return _one_within_other(_middle_initials(a), _middle_initials(b))


def _is_swap_of(a: Name, b: Name) -> bool:
    return any(_spell_one_name(swap, b.core) for swap in swaps(a))


def _spell_one_name(a: Words, b: Words) -> bool:
    """Whether the words differ only in accents, hyphens and spaces."""
    if key_of(a) != key_of(b) or _starts_with_letter(a) != _starts_with_letter(b):
        return False
    # Li Nan and Lin An have the same letters, so the names must also share a break between words.
    if len(a) + len(b) > 2 and _breaks(a).isdisjoint(_breaks(b)):
        return False
    return vowels_agree("".join(word.spelled for word in a), "".join(word.spelled for word in b))


def _starts_with_letter(words: Words) -> bool:
    """Whether the name starts with a lone initial, as A. Brandt does and J.-G. Shen does not."""
    if len(words) > 1 and words[1].hyphenated:
        return False
    return words[0].is_initial and len(words[0].text) == 1


def _breaks(words: Words) -> set[int]:
    """The places in the name's key at which one word ends and the next begins."""
    return {len(key_of(words[:cut])) for cut in range(1, len(words))}


def _middle_initials(name: Name) -> str:
    return "".join(word.text[0] for word in name.given[1:] + name.family[1:] if word.is_initial)


def _one_within_other(a: str, b: str) -> bool:
    """Whether the longer run of initials holds the shorter one, in order."""
    if a in b or b in a:  # the usual case, which is quicker
        return True
    short, long = sorted((a, b), key=len)
    remaining = iter(long)
    return all(letter in remaining for letter in short)


def _may_be_one(a: NameParse, b: NameParse) -> bool:
    if (a.shortened and b.shortened) or not _are_equal(a.family, b.family):
        return False
    if _are_initials(a.given) or _are_initials(b.given):
        if not _initial_fits(a.given[0], b.given[0]):
            return False
        return any(starmap(_one_within_other, product(_initials(a), _initials(b))))
    if _lacks_second_half(a.given, b.given) or _lacks_second_half(b.given, a.given):
        return False
    east_asian = a.east_asian or b.east_asian
    return _is_part_of(a.given, b.given, east_asian) or _is_part_of(b.given, a.given, east_asian)


def _lacks_second_half(given: Words, other: Words) -> bool:
    """Whether `other` starts like J.-Pierre or Tz-Ling, and `given` has no Pierre or Ling.

    Such a name is one given name, so its first letters are no initial of Jacques or Tilda.
    """
    if not other[0].is_initial:
        return False
    half = next(word for word in other if not word.is_initial)
    return half.hyphenated and half.text not in "".join(word.text for word in given)


def _are_initials(given: Words) -> bool:
    return given[0].is_initial and all(word.is_initial for word in given)


def _initials(parsed: NameParse) -> Iterable[str]:
    """The initials with which the name may be signed: Xiaoming Tao is X. M. Tao, not X. H. Tao."""
    first, *others = parsed.given
    rest = "".join([word.text[0] for word in others])
    if not parsed.east_asian or first.is_initial:
        return [first.text[0] + rest]
    given = first.spelled.lower() if "-" in first.spelled else first.text
    return [own + rest for own in _given_initials(given, parsed.family.text, east_asian=True)]


def _given_initials(given: str, family: str, east_asian: bool) -> list[str]:
    if east_asian and "-" not in given and (divisions := halves(given, family)):
        return [left[0] + right[0] for left, right in divisions]
    return ["".join([part[0] for part in given.split("-")])]


def _is_part_of(few: Words, many: Words, east_asian: bool) -> bool:
    """Whether each given name of one is among the other's."""
    if sorted(word.text for word in few) == sorted(word.text for word in many):
        return few[0].text == many[0].text or any(stands_alone(word, east_asian) for word in few)
    for start, word in enumerate(many):
        if start == 0:
            first_fits = _given_fits(few[0], word, east_asian)
        else:
            first_fits = _goes_by_middle_name(few[0], word, east_asian)
        if first_fits and _fit_in_order(few[1:], many[start + 1 :], east_asian):
            return True
    return False


def _goes_by_middle_name(first: Word, middle: Word, east_asian: bool) -> bool:
    return stands_alone(middle, east_asian) and not first.is_initial and _are_equal(first, middle)


def _fit_in_order(few: Words, many: Words, east_asian: bool) -> bool:
    """Whether each of the few words fits one of the many, in the same order."""
    waiting = list(few)
    for word in many:
        if waiting and _given_fits(waiting[0], word, east_asian):
            del waiting[0]
    return not waiting


def stands_alone(middle: Word, east_asian: bool) -> bool:
    """Whether someone may go by this middle name. Chang Long Yu does not go by Long Yu."""
    return not middle.is_initial and not (east_asian and is_syllable(middle.text))


def _given_fits(a: Word, b: Word, east_asian: bool) -> bool:
    if a.is_initial or b.is_initial:
        return _initial_fits(a, b)
    if _are_equal(a, b):
        return True
    if east_asian:
        return not (is_syllable(a.text) and is_syllable(b.text)) and are_nicknames(a.text, b.text)
    return are_variants(a.text, b.text) or are_nicknames(a.text, b.text)


def _initial_fits(a: Word, b: Word) -> bool:
    if a.is_initial and b.text.startswith(a.text):
        return True
    return b.is_initial and a.text.startswith(b.text)


def _are_equal(a: Word, b: Word) -> bool:
    if a.text == b.text:
        return True
    return squeeze(a.text) == squeeze(b.text) and vowels_agree(a.spelled, b.spelled)
