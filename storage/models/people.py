"""Followed names and people."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

MAX_OTHER_NAMES = 5


class Keys(NamedTuple):
    """What the name rule derives from a followed name."""

    name_key: str
    query: str
    watched: Iterable[str]


@dataclass(frozen=True)
class AnchorFacts:
    """What a reader may know a chosen person by, from the paper that they were chosen by."""

    category: str
    authors: tuple[str, ...]  # the last and the first


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    anchor: int | None  # a paper of the chosen person; None: everyone of this name
    # Its answers hold only where it is followed now.
    local: bool = field(default=False, compare=False)
    has_namesakes: bool = field(default=False, compare=False)  # as far as its papers have shown
    # Further names that they sign with. The anchor and the answers hold for all their names.
    other_names: tuple[str, ...] = field(default=(), compare=False)
    author_id: str = field(default="", compare=False)  # an ORCID or an arXiv author id
    anchor_facts: AnchorFacts | None = field(default=None, compare=False)  # if that is stored

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.other_names)

    def under(self, name: str) -> "Person":
        """The same person with this one of their names first, for work on that name's papers."""
        others = tuple(other for other in self.names if other != name)
        return replace(self, name=name, other_names=others)
