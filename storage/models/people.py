"""Followed names and people."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple


class Keys(NamedTuple):
    """What the name rule derives from a followed name."""

    name_key: str
    query: str
    watched: Iterable[str]


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    anchor: int | None  # a paper of the chosen person; None: everyone of this name
    # Its answers hold only where it is followed now.
    local: bool = field(default=False, compare=False)
    has_namesakes: bool = field(default=False, compare=False)  # as far as its papers have shown
