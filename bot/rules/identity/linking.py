"""Joining a name's papers into circles by shared co-authors, and nothing else: growth by topic drifts to others."""

import math
from collections.abc import Iterable

from bot.rules.identity.authors import Coauthor
from bot.rules.identity.circle import Circle
from bot.rules.identity.roster import bar, overlap
from bot.rules.identity.traits import Traits

_TELLING_BLOCK = 8.0
_CEILING, _CEILING_FALL = 28.0, 3.0  # some 400 separate teams make any name as common as Jing Zhang


class Circles:
    def __init__(self, name_rarity: float) -> None:
        self._name_rarity = name_rarity
        self._teams = 0  # circles that have co-authors
        self.all: dict[Circle, None] = {}  # dictionaries as ordered sets, so that every run gives the same result
        self.homes: dict[str, Circle] = {}  # by paper id
        self._index: dict[str, dict[Circle, None]] = {}

    @property
    def ceiling(self) -> float:
        """The rarest that the name can be, whatever the tables say, given how many separate teams have it."""
        return _CEILING - _CEILING_FALL * math.log(max(self._teams, 1))

    @property
    def bar(self) -> float:
        return bar(min(self._name_rarity, self.ceiling))

    def found(self, members: Iterable[Traits], *, pinned: bool = False) -> Circle:
        circle = Circle(pinned=pinned)
        self.all[circle] = None
        for traits in members:
            if traits.paper.id not in self.homes:
                self._put(traits, circle)
        self._teams += bool(circle.roster.total)
        return circle

    def add(self, traits: Traits) -> None:
        if traits.paper.id in self.homes:
            return
        if not (linked := self._linked(traits)):
            self.found([traits])
            return
        home = _pinned(linked) or max(linked, key=lambda circle: circle.size)
        self._put(traits, home)
        for circle in linked:
            if circle is not home and not circle.pinned:
                self._absorb(circle, home)

    def home_of(self, traits: Traits) -> Circle:
        """The circle that holds the paper, or the one that would if it were added."""
        if traits.paper.id in self.homes:
            return self.homes[traits.paper.id]
        linked = self._linked(traits)
        return _pinned(linked) or Circle([traits, *(member for circle in linked for member in circle.members)])

    def _linked(self, traits: Traits) -> list[Circle]:
        """The strongest tie first."""
        near = {circle: None for coauthor in traits.coauthors for circle in self._index.get(_handle(coauthor), ())}
        ties = {circle: overlap(traits.roster, circle.roster).weight for circle in near}
        needed = self.bar
        return sorted((circle for circle in near if ties[circle] > needed), key=ties.__getitem__, reverse=True)

    def _absorb(self, circle: Circle, home: Circle) -> None:
        del self.all[circle]
        self._teams -= 1
        for traits in circle.members:
            self._put(traits, home)
            for coauthor in traits.coauthors:
                self._index[_handle(coauthor)].pop(circle, None)

    def _put(self, traits: Traits, circle: Circle) -> None:
        circle.add(traits)
        self.homes[traits.paper.id] = circle
        for coauthor in traits.coauthors:
            self._index.setdefault(_handle(coauthor), {})[circle] = None


def _pinned(circles: list[Circle]) -> Circle | None:
    return next((circle for circle in circles if circle.pinned), None)


def _handle(coauthor: Coauthor) -> str:
    """Looking up every "Y. Wang" would compare each paper with most circles, and prove nothing."""
    return coauthor.block if coauthor.block_rarity > _TELLING_BLOCK else coauthor.key
