"""A set of papers taken to be by one person, and how much two such sets have in common."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from bot.rules.identity.traits import Author, Traits, Vector


class Roster:
    """Co-authors and how often each appears."""

    def __init__(self, coauthors: Iterable[Author] = ()) -> None:
        self.blocks: dict[str, list[Author]] = {}
        self.counts: dict[str, int] = {}
        self.total = 0
        self.add(coauthors)

    def add(self, coauthors: Iterable[Author]) -> None:
        for coauthor in coauthors:
            count = self.counts.get(coauthor.key, 0)
            if not count:
                self.blocks.setdefault(coauthor.block, []).append(coauthor)
            self.counts[coauthor.key] = count + 1
            self.total += 1

    def match(self, coauthor: Author) -> tuple[float, int] | None:
        """The rarity of what the co-author has in common with someone here, and that person's count."""
        if count := self.counts.get(coauthor.key):
            return coauthor.rarity, count
        if coauthor.key == coauthor.block:
            count = sum(self.counts[other.key] for other in self.blocks.get(coauthor.block, ()))
        else:
            count = self.counts.get(coauthor.block)
        return (coauthor.block_rarity, count) if count else None


class Overlap(NamedTuple):
    weight: float
    coauthors: list[Author]  # the most telling first


def overlap(a: Roster, b: Roster) -> Overlap:
    """The co-authors of `a` who are also in `b`, each weighed by the log odds against meeting there by chance.

    Chance grows with the length of both lists. It shrinks as more names are shared, since there are fewer ways
    to pick them.
    """
    shared = [
        (match[0] + math.log(match[1] * a.counts[coauthor.key]), coauthor)
        for block in a.blocks.keys() & b.blocks.keys()
        for coauthor in a.blocks[block]
        if (match := b.match(coauthor))
    ]
    if not shared:
        return Overlap(0.0, [])
    chance = math.log(a.total * b.total / len(shared))
    shared.sort(key=lambda pair: (-pair[0], pair[1].key))
    return Overlap(sum(max(weight - chance, 0.0) for weight, _ in shared), [coauthor for _, coauthor in shared])


class Centroid:
    """A sum of vectors."""

    def __init__(self) -> None:
        self.sum: Vector = {}
        self.square = 0.0

    def add(self, vector: Vector) -> None:
        total = self.sum
        for entry, weight in vector.items():
            before = total.get(entry, 0.0)
            total[entry] = before + weight
            self.square += weight * (2 * before + weight)

    def dot(self, vector: Vector) -> float:
        return sum(vector[entry] * self.sum[entry] for entry in sorted(vector.keys() & self.sum.keys()))

    def cosine(self, other: "Centroid") -> float:
        return self.dot(other.sum) / math.sqrt(self.square * other.square) if self.sum and other.sum else 0.0


class Circle:
    def __init__(self, members: Iterable[Traits] = ()) -> None:
        self.members: list[Traits] = []
        self.roster = Roster()
        self.words = Centroid()
        self.subjects = Centroid()
        self.years: set[int] = set()
        for traits in members:
            self.add(traits)

    def __len__(self) -> int:
        return len(self.members)

    def add(self, traits: Traits) -> None:
        self.members.append(traits)
        self.roster.add(traits.coauthors)
        self.words.add(traits.words)
        self.subjects.add(traits.subjects)
        if traits.year is not None:
            self.years.add(traits.year)
