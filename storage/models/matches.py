"""What happened to a paper, and how that met a subscription."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    NEW = "new"
    ADDED = "added"
    VERSION = "version"
    PUBLICATION = "publication"
    WITHDRAWAL = "withdrawal"


# The details of a PUBLICATION. Each is posted once, so none uses up another's post.
PUBLISHED = ""
ACCEPTED = "accepted"
DEPOSITED = "deposited"  # a repository's DOI or name, which 0.1.0 posted as a publication


class Outcome(StrEnum):
    THEIRS = "theirs"
    UNSURE = "unsure"
    NOT = "not"
    FILTERED = "filtered"  # left out by the subscription's options

    @property
    def is_posted(self) -> bool:
        return self in (Outcome.THEIRS, Outcome.UNSURE)


@dataclass(frozen=True)
class Match:
    """A subscription met a paper."""

    subscription: int
    paper: int
    kind: Kind
    detail: str  # tells one version or addition from the next
    printed: str  # the author as the paper spells them; "" for a topic
    outcome: Outcome
    reason: str = ""
    likelihood: float = 0.5  # that the paper is the person's, from 0 to 1
