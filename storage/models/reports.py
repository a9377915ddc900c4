"""What was known of a paper when arXiv reported it."""

from dataclasses import dataclass
from datetime import datetime

from storage.models.paper import Paper


@dataclass(frozen=True)
class Report:
    at: datetime
    by_stream: bool


@dataclass(frozen=True)
class Facts:
    """The side of a paper in which a change is news."""

    authors: tuple[str, ...]
    updated: datetime | None
    version: int | None
    in_print: int  # how many it has of a journal reference and a DOI

    @classmethod
    def of(cls, paper: Paper) -> "Facts":
        return cls(paper.authors, paper.updated, paper.version, bool(paper.journal_ref) + bool(paper.doi))


@dataclass(frozen=True)
class Baseline:
    """What was known of a paper until `at`."""

    facts: Facts | None  # None: it was not stored
    at: datetime
