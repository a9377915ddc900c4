"""What was known of a paper when arXiv reported it."""

from dataclasses import dataclass
from datetime import date, datetime

from storage.models.paper import Paper


@dataclass(frozen=True)
class Report:
    """Byline has heard of a new paper."""

    at: datetime
    by_stream: bool  # otherwise only the feeds have sent it so far
    day: date | None = None  # the stream's first datestamp for it, if known
    categories: tuple[str, ...] | None = None  # all that the stream has sent it in, if known


@dataclass(frozen=True)
class Facts:
    """The fields compared to detect an update."""

    authors: tuple[str, ...]
    updated: datetime | None
    version: int | None
    in_print: int  # how many it has of a journal reference and a DOI

    @classmethod
    def of(cls, paper: Paper) -> "Facts":
        in_print = bool(paper.journal_ref) + bool(paper.doi)
        return cls(paper.authors, paper.updated, paper.version, in_print)


@dataclass(frozen=True)
class Baseline:
    """What was known of a paper until `at`."""

    facts: Facts | None  # None: it was not stored
    at: datetime
