"""Lists of co-authors, and how unlikely it is that two of them overlap by chance."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from bot.rules.identity.authors import Coauthor

_CROWD_SHARE = 0.25
LOWEST_BAR = 3.0
_BAR_FROM = 18.0
_RAREST = 16.0  # arXiv has only some millions of authors, so no meeting is less likely than this
_MOST_NAMED = 3


class Roster:
    """Co-authors and how often each appears."""

    def __init__(self, coauthors: Iterable[Coauthor] = (), *, crowded: bool = False) -> None:
        self.blocks: dict[str, list[Coauthor]] = {}
        self.counts: dict[str, int] = {}
        self.total = 0
        self.crowded = crowded  # some come from a large collaboration
        for coauthor in coauthors:
            self.add(coauthor)

    def add(self, coauthor: Coauthor, times: int = 1) -> None:
        count = self.counts.get(coauthor.key, 0)
        if not count:
            self.blocks.setdefault(coauthor.block, []).append(coauthor)
        self.counts[coauthor.key] = count + times
        self.total += times

    @classmethod
    def of(cls, rosters: Iterable["Roster"]) -> "Roster":
        joined = cls()
        for roster in rosters:
            joined.extend(roster)
        return joined

    def extend(self, other: "Roster") -> None:
        self.crowded |= other.crowded
        for block in other.blocks.values():
            for coauthor in block:
                self.add(coauthor, other.counts[coauthor.key])

    def match(self, coauthor: Coauthor) -> tuple[float, int] | None:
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
    coauthors: list[Coauthor]  # the most telling first


def overlap(few: Roster, many: Roster) -> Overlap:
    """The co-authors in `few` who are also in `many`, each weighed by the log odds against a chance meeting.

    Chance grows with the length of both lists. It shrinks as more names are shared, since there are fewer ways
    to pick them.
    """
    shared = [
        (min(match[0], _RAREST) + math.log(match[1]), coauthor)
        for block in few.blocks.keys() & many.blocks.keys()
        for coauthor in few.blocks[block]
        if (match := many.match(coauthor))
    ]
    # Any two large collaborations have a few members in common.
    fewest = _CROWD_SHARE * min(len(few.counts), len(many.counts)) if few.crowded and many.crowded else 0
    if len(shared) <= fewest:
        return Overlap(0.0, [])
    chance = math.log(few.total * many.total / len(shared))
    shared.sort(key=lambda pair: (-pair[0], pair[1].key))
    return Overlap(sum(max(weight - chance, 0.0) for weight, _ in shared), [coauthor for _, coauthor in shared])


def bar(rarity: float) -> float:
    """The weight of overlap that proves two bearers of a name to be one. A common name has more to choose from."""
    return max(_BAR_FROM - rarity, LOWEST_BAR)


def sharing(coauthors: list[Coauthor]) -> str:
    named = ", ".join(coauthor.printed for coauthor in coauthors[:_MOST_NAMED])
    more = f" and {len(coauthors) - _MOST_NAMED} more" if len(coauthors) > _MOST_NAMED else ""
    return f"shares {'co-authors' if len(coauthors) > 1 else 'a co-author'}: {named}{more}"
