"""A set of papers that seem to be one person's, and what is typical of it."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property

from bot.rules.identity.bylines import MIDDLE, AuthorName
from bot.rules.identity.roster import Roster
from bot.rules.identity.traits import ARCHIVE, Traits, Vector, unit

_PLACE_PRIOR = 0.5  # the weight, in papers, that draws a place towards the middle


class Circle:
    def __init__(self, papers: Iterable[Traits]) -> None:
        self.papers = list(papers)

    @property
    def size(self) -> int:
        return len(self.papers)

    @cached_property
    def roster(self) -> Roster:
        roster = Roster()
        for traits in self.papers:
            roster.is_collaboration |= traits.is_collaboration
            for coauthor in traits.coauthors:
                roster.add(coauthor)
        return roster

    @cached_property
    def signatures(self) -> set[AuthorName]:
        """The ways in which these papers print the person's name."""
        return {traits.signature for traits in self.papers}

    @cached_property
    def words(self) -> Vector:
        return _centroid(traits.words for traits in self.papers)

    @cached_property
    def subjects(self) -> Vector:
        return _centroid(traits.subjects for traits in self.papers)

    @cached_property
    def archives(self) -> set[str]:
        return {level for level in self.subjects if level.startswith(ARCHIVE)}

    @cached_property
    def topic(self) -> Sequence[float]:
        """The mean of the papers' topics. It is shorter, the more they differ."""
        axes = zip(*(traits.topic for traits in self.papers), strict=True)
        return tuple(math.fsum(axis) / self.size for axis in axes)

    @cached_property
    def place(self) -> float:
        """The usual place in the author list."""
        places = math.fsum(traits.place for traits in self.papers)
        return (places + _PLACE_PRIOR * MIDDLE) / (self.size + _PLACE_PRIOR)

    @property
    def team_size(self) -> float:
        """The mean number of authors, with a roll counted as its sample."""
        return 1 + self.roster.total / self.size

    @cached_property
    def turnover(self) -> float:
        """The chance that the next co-author is new: the share seen once (Good and Turing)."""
        seen_once = sum(times == 1 for times in self.roster.times.values())
        return (seen_once + 1) / (self.roster.total + 2)


def _centroid(vectors: Iterable[Vector]) -> Vector:
    total: Vector = {}
    for vector in vectors:
        for entry, weight in vector.items():
            total[entry] = total.get(entry, 0.0) + weight
    return unit(total)
