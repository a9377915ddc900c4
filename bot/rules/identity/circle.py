"""A set of papers that co-authors tie to one person, and what is typical of it."""

import math
from collections.abc import Iterable
from functools import cached_property

from bot.rules.identity.roster import Roster
from bot.rules.identity.traits import Direction, Traits, Vector, direction


class Centroid:
    def __init__(self, vectors: Iterable[Vector]) -> None:
        self.sum: Vector = {}
        for vector in vectors:
            for entry, weight in vector.items():
                self.sum[entry] = self.sum.get(entry, 0.0) + weight
        self.length = math.hypot(*self.sum.values())

    def cosine(self, other: "Centroid") -> float:
        if not (shared := self.sum.keys() & other.sum.keys()):
            return 0.0
        # fsum, so that the order of a set cannot change the result
        return math.fsum([self.sum[entry] * other.sum[entry] for entry in shared]) / (self.length * other.length)


class Circle:
    _SUMMARIES = ("words", "subjects", "topic", "place", "name_rarity", "turnover")

    def __init__(self, members: Iterable[Traits] = (), *, pinned: bool = False) -> None:
        self.pinned = pinned  # a user said whose it is, so it absorbs others but never another pinned one
        self.members: list[Traits] = []
        self.roster = Roster()
        for traits in members:
            self.add(traits)

    @property
    def size(self) -> int:
        return len(self.members)

    def add(self, traits: Traits) -> None:
        self.members.append(traits)
        self.roster.extend(traits.roster)
        for summary in self._SUMMARIES:
            vars(self).pop(summary, None)

    @cached_property
    def words(self) -> Centroid:
        return Centroid(traits.words for traits in self.members)

    @cached_property
    def subjects(self) -> Centroid:
        return Centroid(traits.subjects for traits in self.members)

    @cached_property
    def topic(self) -> Direction:
        topics = [traits.topic for traits in self.members if traits.topic]
        return topics[0] if len(topics) == 1 else direction(map(math.fsum, zip(*topics, strict=True)))

    @cached_property
    def place(self) -> float:
        """The usual place in the author list, drawn towards the middle while there are few papers."""
        return (math.fsum(traits.signature.place for traits in self.members) + 0.25) / (self.size + 0.5)

    @cached_property
    def name_rarity(self) -> float:
        return max(traits.signature.rarity for traits in self.members)

    @cached_property
    def turnover(self) -> float:
        """The chance that their next co-author is a new one: Good and Turing's estimate, the share seen only once."""
        return (sum(count == 1 for count in self.roster.counts.values()) + 1) / (self.roster.total + 2)
