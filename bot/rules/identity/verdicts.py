"""What can be said about a paper that bears a followed name."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    """The values are stored."""

    THEIRS = "theirs"
    UNSURE = "unsure"
    NOT = "not"


@dataclass(frozen=True, slots=True)
class Judgement:
    verdict: Verdict
    reason: str  # a plain-text phrase for users, with no capital and no full stop
    likelihood: float = 0.5  # that the paper is theirs, from 0 to 1; comparable between papers


ANSWERED = "someone here said so"
LIKE_REJECTED = "has the co-authors of a paper answered with “Not them”"
