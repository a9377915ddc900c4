"""Names that a user may have meant."""

from collections.abc import Iterable
from difflib import SequenceMatcher

from bot.rules.names.keys import key
from bot.rules.names.likeness import Likeness, compare
from bot.rules.names.parsed import key_of, parse, swaps
from bot.rules.names.shown import shown_name
from bot.rules.names.vocabulary import COLLABORATION_WORDS

_LEAST_SIMILARITY = 0.8
# A possible spelling ranks below one wrong letter in a long name, and above most other slips.
_POSSIBLE_SIMILARITY = 0.9
_COLLABORATION_SIMILARITY = 1.0  # LHCb is surely the LHCb Collaboration


def suggest(name: str, candidates: Iterable[str], limit: int = 3) -> list[str]:
    """The closest candidates, best first and one spelling of each. Ties keep the order given."""
    parsed = parse(name)
    if not parsed.family:
        return []
    orders = [parsed.core, *swaps(parsed)]
    matchers = [SequenceMatcher(b=key_of(words), autojunk=False) for words in orders]
    scores = {other: _similarity(name, other, matchers) for other in dict.fromkeys(candidates)}
    chosen: list[str] = []
    for candidate in sorted(scores, key=lambda candidate: -scores[candidate]):
        if len(chosen) >= limit or scores[candidate] < _LEAST_SIMILARITY:
            break
        if all(compare(candidate, other) is not Likeness.SAME for other in chosen):
            chosen.append(shown_name(candidate) or candidate)
    return chosen


def collaboration_keys(name: str) -> list[str]:
    """The keys of the collaborations that a name may be short for, such as "LHCb"."""
    return [key(f"{name} {word}") for word in sorted(COLLABORATION_WORDS)]


def _similarity(name: str, candidate: str, matchers: list[SequenceMatcher[str]]) -> float:
    likeness = compare(name, candidate)
    if likeness is Likeness.SAME:
        return 0.0
    if _is_short_for_collaboration(name, candidate):
        return _COLLABORATION_SIMILARITY
    best = 0.0
    if likeness is Likeness.POSSIBLE or _is_family_name_of(name, candidate):
        best = _POSSIBLE_SIMILARITY
    for matcher in matchers:
        matcher.set_seq1(key(candidate))
        # The quick ratios are upper bounds, which spare most of the slow ones.
        if matcher.real_quick_ratio() < _LEAST_SIMILARITY:
            continue
        if matcher.quick_ratio() >= _LEAST_SIMILARITY:
            best = max(best, matcher.ratio())
    return best


def _is_short_for_collaboration(name: str, candidate: str) -> bool:
    """Whether both are the same but for words such as "Collaboration", which the candidate has."""
    return parse(candidate).is_collaboration and _proper_key(candidate) == _proper_key(name) != ""


def _proper_key(name: str) -> str:
    words = [word for word in parse(name).core if word.text not in COLLABORATION_WORDS]
    if words and words[0].text == "the":
        del words[0]
    return key_of(tuple(words))


def _is_family_name_of(name: str, candidate: str) -> bool:
    return len(parse(name).core) == 1 and key_of(parse(candidate).core_family) == key(name)
