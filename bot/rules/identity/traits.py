"""What a paper reveals about one of its authors: company, words, subjects and time."""

import heapq
import math
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from bot.rules import names
from bot.rules.identity import background
from storage.paper import Paper

MOST_COAUTHORS = 50
MOST_WORDS = 40
_TITLE_WEIGHT = 2.0
_COMMONEST_WORD = 1.5  # the rarity of a word that is in about a fifth of all papers

Vector = dict[str, float]
_Value = TypeVar("_Value")


class Author(NamedTuple):
    printed: str
    key: str  # the same for all spellings of the full name
    block: str  # the same for its initials too; equal to the key if only initials are printed
    rarity: float
    block_rarity: float


@dataclass(frozen=True, slots=True, eq=False)
class Traits:
    paper: Paper
    coauthors: tuple[Author, ...]
    words: Vector
    subjects: Vector
    year: int | None


class _Memo(dict[str, _Value]):
    """Unlike `functools.cache` it ends with its owner, and a hit costs one dictionary lookup."""

    def __init__(self, compute: Callable[[str], _Value]) -> None:
        self._compute = compute

    def __missing__(self, printed: str) -> _Value:
        value = self[printed] = self._compute(printed)
        return value


def author(printed: str) -> Author:
    family, given = background.name_parts(printed)
    rarity, block_rarity = background.name_rarity(family, given), background.name_rarity(family, given[:1])
    return Author(printed, f"{family} {given}", f"{family} {given[:1]}", rarity, block_rarity)


class Reader:
    """Reads papers that bear one name, and each author string only once."""

    def __init__(self, name: str) -> None:
        self.owner = author(name)
        self._own_parts = set(self.owner.key.split()) | set(names.family_key(names.parts(name).given).split())
        self._coauthors = _Memo(self._coauthor)
        self._ranks = _Memo(self._rank)

    def coauthors(self, printed: Iterable[str]) -> tuple[Author, ...]:
        """Everyone but the owner of the name, once each."""
        return tuple({found.key: found for found in map(self._coauthors.__getitem__, printed) if found}.values())

    def traits(self, paper: Paper) -> Traits:
        printed: Iterable[str] = paper.authors
        if len(paper.authors) > MOST_COAUTHORS:
            # Every paper of one collaboration yields much the same sample, and the common names that two
            # collaborations share by chance are left out.
            printed = heapq.nsmallest(MOST_COAUTHORS, paper.authors, key=self._ranks.__getitem__)
        year = paper.published.year if paper.published else None
        return Traits(paper, self.coauthors(printed), _words(paper), _subjects(paper), year)

    def _coauthor(self, printed: str) -> Author | None:
        found = author(printed)
        family = found.block.partition(" ")[0]
        if not family or found.key == self.owner.key:
            return None
        # Comparing is slow, so it is kept for names that overlap the owner's.
        overlaps = any(part in family or family in part for part in self._own_parts if len(part) > 1)
        if overlaps and names.compare(self.owner.printed, printed) is not names.Likeness.DIFFERENT:
            return None
        return found

    def _rank(self, printed: str) -> float:
        found = self._coauthors[printed]
        return zlib.crc32(found.block.encode()) / 2**32 - round(found.block_rarity) if found else 0.0


def _words(paper: Paper) -> Vector:
    rarity = background.rarities()["word"]
    weights = {stem: rarity[stem] for stem in background.stems(paper.abstract)}
    weights |= {stem: _TITLE_WEIGHT * rarity[stem] for stem in background.stems(paper.title)}
    telling = sorted(weights, key=weights.__getitem__, reverse=True)[:MOST_WORDS]
    return _unit({stem: weights[stem] for stem in telling if rarity[stem] > _COMMONEST_WORD})


def _subjects(paper: Paper) -> Vector:
    """Each category counts for itself, its archive and its field, so that neighbours are partly alike."""
    weights: Vector = {}
    for code in paper.categories:
        archive = code.partition(".")[0]
        for level in (code, f"archive {archive}", f"field {_FIELDS.get(archive, 'physics')}"):
            weights[level] = 1.0
    return _unit(weights)


_FIELDS = {"cs": "cs", "eess": "cs", "stat": "cs", "math": "math", "q-bio": "q-bio", "econ": "econ", "q-fin": "econ"}


def _unit(vector: Vector) -> Vector:
    length = math.hypot(*vector.values())
    return {entry: weight / length for entry, weight in vector.items()}
