"""What picks are made from, and what they are. A paper is named by its key."""

from dataclasses import dataclass
from typing import NamedTuple


class Known(NamedTuple):
    """A paper that shows an interest: someone wrote it, saved it or asked for more like it."""

    key: int
    whose: str  # any label that is the same for all of one person's or reader's papers
    is_member: bool = False  # members take their turns first


class Unwanted(NamedTuple):
    """A paper of which a reader said "not for us"."""

    key: int
    whose: str


@dataclass(frozen=True)
class Interests:
    """All that a place's picks are learned from. A paper may be known through several people."""

    known: tuple[Known, ...]
    unwanted: tuple[Unwanted, ...] = ()


@dataclass(frozen=True)
class Pick:
    key: int
    score: float  # higher is better; about 0 for an unrelated paper
    passes: bool  # it is good enough to be posted unasked
    like: int  # the known paper that it is most like
    phrases: tuple[str, ...]  # up to three that it shares with that paper, as it spells them
