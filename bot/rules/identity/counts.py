"""How often names are printed on arXiv.

A count is a number of authorships. Its entry is a family key ("wang wei"), a family name followed
by a space ("wang "), or a space followed by a given name or its initial (" wei", " w").
`benchmarks/count_background.py` derives the bundled table.
"""

import gzip
import math
from bisect import bisect_left
from collections.abc import Mapping
from functools import cache

from bot.caches import cached_until_idle
from bot.rules import names
from bot.rules.identity import background

TOTAL = " "  # the entry for all authorships
AUTHORS_A_PAPER = 4.5  # in the bundled sample
FEWEST_LISTED = 5
RARE_INITIALS = 20  # an expected count: A. Brandt has 7, M. Smith 65 and W. Wang 1,250
_UNLISTED = 1.5  # typical of a name that is too rare for the table
_SMOOTHING = 3  # even a name that the sample lacks has some bearers
_COMMON = 1.0  # the expected count above which most names have four OpenReview profiles or more


@cache
def _table() -> bytes:
    """Sorted lines of `entry<tab>count`. A dictionary would take ten times the memory."""
    return gzip.decompress(background.packaged("names.tsv.gz"))


def _line_around(offset: int) -> bytes:
    table = _table()
    return table[table.rfind(b"\n", 0, offset) + 1 : table.find(b"\n", offset)]


@cached_until_idle(maxsize=8192)
def _bundled(entry: str) -> float:
    start = f"{entry}\t".encode()
    offset = bisect_left(range(len(_table())), start, key=_line_around)
    line = _line_around(offset)
    if line.startswith(start):
        return int(line.removeprefix(start))
    return _UNLISTED


def key_of(name: str) -> str:
    """The entry of a printed name. For a collaboration or a single word, it ends in a space."""
    family, _, given = names.family_key(name).partition(" ")
    return f"{family} {given}"


def family_of(key: str) -> str:
    """The entry of a key's family name."""
    return key[: key.index(" ") + 1]


def block_of(key: str) -> str:
    """The key of the same name with only an initial."""
    return key[: key.index(" ") + 2]


class NameCounts:
    """The bundled counts, pooled with those seen since, and scaled to the bundled total.

    `seen` holds the total and every entry that was looked for, those found nowhere included.
    """

    def __init__(self, seen: Mapping[str, int] | None = None) -> None:
        self._seen = seen or {}
        self._total = _bundled(TOTAL)
        self._scale = self._total / (self._total + self._seen.get(TOTAL, 0))

    def count(self, entry: str) -> float:
        if entry in self._seen:
            return (_bundled(entry) + self._seen[entry]) * self._scale
        return _bundled(entry)

    def expected(self, key: str) -> float:
        """The count that other people's family and given names predict for this name.

        Its own count would not tell one prolific author from many namesakes.
        """
        return self._expected(key, key)

    def expected_initials(self, key: str) -> float:
        """The count that other people's names predict for this family name with its initial."""
        return self._expected(block_of(key), key)

    def has_rare_initials(self, key: str) -> bool:
        return self.expected_initials(key) <= RARE_INITIALS

    def rarity(self, key: str) -> float:
        """Minus the natural logarithm of the chance that any one author has this name."""
        if key == block_of(key):
            count = max(self.count(key), self.expected(key))
        else:
            count = self.count(key) + self.expected(key) / 2
        return math.log(self._total / (count + 2))

    def _expected(self, key: str, own_key: str) -> float:
        family, _, given = key.partition(" ")
        own = self.count(own_key)
        same_family = max(self.count(f"{family} ") - own, 0) + _SMOOTHING
        same_given = _SMOOTHING
        if given:
            same_given += round(max(self.count(f" {given}") - own, 0))
        return same_family * same_given / self._total


def is_common(name: str) -> bool:
    """Whether several people on arXiv probably bear this name."""
    key = key_of(name)
    if key == block_of(key):
        return not NameCounts().has_rare_initials(key)
    return NameCounts().expected(key) > _COMMON
