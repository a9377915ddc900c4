"""What was known of a paper when arXiv reported it."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import IntEnum


@dataclass(frozen=True)
class Report:
    """Byline has heard of a new paper."""

    at: datetime
    by_stream: bool  # otherwise only the feeds have sent it so far
    day: date | None = None  # the stream's first datestamp for it, if known
    categories: tuple[str, ...] | None = None  # all that the stream has sent it in, if known


class Stage(IntEnum):
    """How far a paper has come, by arXiv's record."""

    PREPRINT = 0
    ACCEPTED = 1
    PUBLISHED = 2


@dataclass(frozen=True)
class Facts:
    """The fields compared to detect an update."""

    authors: tuple[str, ...]
    updated: datetime | None
    version: int | None
    in_print: int  # how many it has of a journal reference and a publisher's DOI
    stage: Stage | None = None  # None: not known


@dataclass(frozen=True)
class Baseline:
    """What was known of a paper until `at`."""

    facts: Facts | None  # None: it was not stored
    at: datetime
