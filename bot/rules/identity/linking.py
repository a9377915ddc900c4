"""Joining a name's papers into circles, by shared co-authors only."""

import math
from collections.abc import Iterable, Iterator

from bot.rules.identity.circle import Circle, Roster, overlap
from bot.rules.identity.traits import Author, Traits

T = [3.0, 1.0, 0.0, 0.0]
_TELLING_BLOCK = 8.0


class Circles:
    def __init__(self) -> None:
        self.all: dict[Circle, None] = {}
        self.papers = 0
        self._index: dict[str, dict[Circle, None]] = {}

    def found(self, members: Iterable[Traits]) -> Circle:
        circle = Circle()
        self.all[circle] = None
        for traits in members:
            self._put(traits, circle)
            self.papers += 1
        return circle

    def near(self, traits):
        return {c: None for a in traits.coauthors for c in self._index.get(_handle(a), ())}

    def linked(self, traits):
        one = Circle([traits])
        out = []
        for c in self.near(traits):
            w = overlap(one.roster, c.roster).weight
            if w > 0:
                s = w + T[2] * one.words.cosine(c.words) - T[0] - T[1] * math.log(len(self.all))
                if one.subjects.sum and c.subjects.sum: s += T[3] * (one.subjects.cosine(c.subjects) - .6)
                if s > 0: out.append((s, c))
        return [c for s, c in sorted(out, key=lambda x: -x[0])]

    def add(self, traits, keep=None):
        linked = self.linked(traits)
        if not linked:
            self.found([traits]); return
        home = keep if keep in linked else max(linked, key=len)
        self._put(traits, home); self.papers += 1
        for c in linked:
            if c is not home:
                del self.all[c]
                for m in c.members:
                    self._put(m, home)
                    for a in m.coauthors: self._index[_handle(a)].pop(c, None)

    def _put(self, traits, circle):
        circle.add(traits)
        for a in traits.coauthors:
            self._index.setdefault(_handle(a), {})[circle] = None


def _handle(coauthor: Author) -> str:
    return coauthor.block if coauthor.block_rarity > _TELLING_BLOCK else coauthor.key
