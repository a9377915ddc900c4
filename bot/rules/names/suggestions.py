"""Names that a user may have meant."""

from collections.abc import Iterable
from difflib import SequenceMatcher

from bot.rules.names.keys import key
from bot.rules.names.likeness import Likeness, compare
from bot.rules.names.parsed import key_of, parse, swaps

_LEAST_SIMILARITY = 0.8
# A possible spelling ranks below one wrong letter in a long name, and above most other slips.
_POSSIBLE_SIMILARITY = 0.9


def suggest(name: str, candidates: Iterable[str], limit: int = 3) -> list[str]:
    """The candidates closest to the name, best first and one spelling of each. Ties keep the order given."""
    parsed = parse(name)
    if not parsed.family:
        return []
    matchers = [SequenceMatcher(b=key_of(words), autojunk=False) for words in (parsed.core, *swaps(parsed))]
    scores = {candidate: _similarity(name, candidate, matchers) for candidate in dict.fromkeys(candidates)}
    chosen: list[str] = []
    for candidate in sorted(scores, key=lambda candidate: -scores[candidate]):
        if len(chosen) >= limit or scores[candidate] < _LEAST_SIMILARITY:
            break
        if all(compare(candidate, other) is not Likeness.SAME for other in chosen):
            chosen.append(candidate)
    return chosen


def _similarity(name: str, candidate: str, matchers: list[SequenceMatcher[str]]) -> float:
    likeness = compare(name, candidate)
    if likeness is Likeness.SAME:
        return 0.0
    best = _POSSIBLE_SIMILARITY if likeness is Likeness.POSSIBLE else 0.0
    if len(parse(name).core) == 1 and key_of(parse(candidate).core_family) == key(name):  # only a family name typed
        best = _POSSIBLE_SIMILARITY
    for matcher in matchers:
        matcher.set_seq1(key(candidate))
        if matcher.real_quick_ratio() >= _LEAST_SIMILARITY and matcher.quick_ratio() >= _LEAST_SIMILARITY:
            best = max(best, matcher.ratio())
    return best
