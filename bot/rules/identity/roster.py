"""Lists of co-authors, and how unlikely it is that two of them overlap by chance."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from bot.rules.identity.bylines import AuthorName
from bot.rules.identity.counts import NameCounts

# Two rolls are one collaboration only if they have more than this share of authors in common.
COLLABORATION_SHARE = 0.25
LOWEST_THRESHOLD = 3.0
_THRESHOLD_FROM = 17.0
_MOST_NAMED = 3


class Roster:
    """Co-authors and how often each appears."""

    def __init__(
        self, coauthors: Iterable[AuthorName] = (), *, is_collaboration: bool = False
    ) -> None:
        self.blocks: dict[str, list[AuthorName]] = {}
        self.times: dict[str, int] = {}
        self.total = 0
        self.is_collaboration = is_collaboration  # some of them come from a roll
        for coauthor in coauthors:
            self.add(coauthor)

    def add(self, coauthor: AuthorName, times: int = 1) -> None:
        before = self.times.get(coauthor.key, 0)
        if not before:
            self.blocks.setdefault(coauthor.block, []).append(coauthor)
        self.times[coauthor.key] = before + times
        self.total += times

    def match(self, coauthor: AuthorName) -> tuple[str, int]:
        """The key that the co-author shares with someone here, and how often it appears."""
        if coauthor.key in self.times:
            return coauthor.key, self.times[coauthor.key]
        if coauthor.is_initials:
            fitting = self.blocks.get(coauthor.block, ())
            return coauthor.block, sum(self.times[other.key] for other in fitting)
        return coauthor.block, self.times.get(coauthor.block, 0)


class Overlap(NamedTuple):
    weight: float
    coauthors: list[AuthorName]  # the most telling first

    @property
    def reason(self) -> str:
        named = ", ".join(coauthor.printed for coauthor in self.coauthors[:_MOST_NAMED])
        if len(self.coauthors) == 1:
            return f"shares a co-author: {named}"
        if len(self.coauthors) > _MOST_NAMED:
            named += f" and {len(self.coauthors) - _MOST_NAMED} more"
        return f"shares co-authors: {named}"


def overlap(few: Roster, many: Roster, counts: NameCounts) -> Overlap:
    """The co-authors in `few` who are also in `many`, weighed by the log odds against chance.

    A shared name is likelier to be chance the longer both lists are, and less likely to be chance
    when other names are shared too.
    """
    weights = {}
    for block in few.blocks.keys() & many.blocks.keys():
        for coauthor in few.blocks[block]:
            key, times = many.match(coauthor)
            if times:
                weights[coauthor] = counts.rarity(key) + math.log(times)
    fewest = 0.0
    if few.is_collaboration and many.is_collaboration:
        fewest = COLLABORATION_SHARE * min(len(few.times), len(many.times))
    if len(weights) <= fewest:
        return Overlap(0.0, [])
    chance = math.log(few.total * many.total / len(weights))
    shared = sorted(weights, key=lambda coauthor: (-weights[coauthor], coauthor.key))
    return Overlap(sum(max(weights[coauthor] - chance, 0.0) for coauthor in shared), shared)


def threshold(rarity: float) -> float:
    """The overlap that proves two bearers of a name to be one. A common name needs more."""
    return max(_THRESHOLD_FROM - rarity, LOWEST_THRESHOLD)
