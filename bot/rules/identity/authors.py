"""The other names on a paper, as seen from one of its authors."""

import heapq
import re
import zlib
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from bot.rules import names
from bot.rules.identity import background

CROWD = 50  # a longer author list is a collaboration's roll, and tells little about any two people on it

_MIDDLE = 0.5
_MIDDLE_NAME_RARITY = 3.0  # one letter in twenty

_Value = TypeVar("_Value")


class Coauthor(NamedTuple):
    printed: str
    key: str  # the same for all spellings of the full name
    block: str  # the same for its initials too; equal to the key if only initials are printed
    rarity: float
    block_rarity: float


class Signature(NamedTuple):
    """How the owner of the name appears on one paper."""

    rarity: float  # of the name as printed there
    place: float  # from 0 for first to 1 for last; the middle if the order tells nothing


@lru_cache(maxsize=8192)  # a collaboration's roll is read once for every followed name that is like one on it
def author(printed: str) -> Coauthor:
    family, given = background.name_parts(printed)
    rarity, block_rarity = background.name_rarity(family, given), background.name_rarity(family, given[:1])
    return Coauthor(printed, f"{family} {given}", f"{family} {given[:1]}", rarity, block_rarity)


class _Memo(dict[str, _Value]):
    """Unlike `functools.cache` it ends with its owner, and a hit costs one dictionary lookup."""

    def __init__(self, compute: Callable[[str], _Value]) -> None:
        self._compute = compute

    def __missing__(self, printed: str) -> _Value:
        value = self[printed] = self._compute(printed)
        return value


class Bylines:
    """Reads author lists that bear one name, and each author string only once."""

    def __init__(self, name: str) -> None:
        self.owner = author(name)
        parts = {part for word in name.replace("-", " ").split() for part in background.name_parts(word)}
        own = [part for part in parts | set(self.owner.key.split()) if len(part) > 1]
        self._own_parts, self._any_own_part = " ".join(own), re.compile("|".join(map(re.escape, own)) or "$^")
        self._selves: dict[str, float] = {}  # the owner's spellings, and their rarity
        self._coauthors = _Memo(self._read)
        self._ranks = _Memo(self._rank)

    def coauthor(self, printed: str) -> Coauthor | None:
        """None for the owner of the name, in any spelling, and for junk."""
        return self._coauthors[printed]

    def coauthors(self, byline: Iterable[str]) -> tuple[Coauthor, ...]:
        """Once each."""
        return tuple({found.key: found for found in map(self._coauthors.__getitem__, byline) if found}.values())

    def sample(self, byline: Sequence[str]) -> tuple[Coauthor, ...]:
        """All co-authors, or the rarest of a crowd: every paper of one collaboration yields much the same ones."""
        if len(byline) <= CROWD:
            return self.coauthors(byline)
        return self.coauthors(heapq.nsmallest(CROWD, byline, key=self._ranks.__getitem__))

    def signature(self, byline: Sequence[str]) -> Signature:
        for index, printed in enumerate(byline):
            if not self._coauthors[printed] and printed in self._selves:
                place = index / (len(byline) - 1) if 1 < len(byline) <= CROWD else _MIDDLE
                return Signature(self._selves[printed], place)
        return Signature(self.owner.rarity, _MIDDLE)

    def _read(self, printed: str) -> Coauthor | None:
        found = author(printed)
        family = found.block.partition(" ")[0]
        if not family:
            return None
        if found.key == self.owner.key or self._may_be_owner(printed, family):
            self._selves[printed] = found.rarity + _MIDDLE_NAME_RARITY * (len(printed.split()) > 2)
            return None
        return found

    def _may_be_owner(self, printed: str, family: str) -> bool:
        # Comparing is slow, so it is kept for names that overlap the owner's.
        overlaps = family in self._own_parts or self._any_own_part.search(family) is not None
        return overlaps and names.compare(self.owner.printed, printed) is not names.Likeness.DIFFERENT

    def _rank(self, printed: str) -> float:
        found = self._coauthors[printed]
        return zlib.crc32(found.block.encode()) / 2**32 - round(found.block_rarity) if found else 0.0
