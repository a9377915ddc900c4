"""What /review asks about."""

from dataclasses import dataclass

from storage.models.matches import Outcome


@dataclass(frozen=True)
class Doubt:
    subscription: int
    paper: int
    printed: str  # the author as the paper spells them
    outcome: Outcome  # UNSURE or NOT
    reason: str


@dataclass(frozen=True)
class JointPaper:
    """A followed name on a paper of another followed name."""

    person: int
    paper: int
    authors: int  # how many the paper has
