"""How far each long job has come. These are stored as JSON."""

from dataclasses import dataclass
from datetime import date, datetime


@dataclass(frozen=True)
class Position:
    """How far the stream has been read."""

    day: date  # the newest datestamp seen; every earlier day is complete
    token: str = ""  # the next page of an unfinished pass
    pages: int = 0  # how many pages of `day` this pass has read
    bookmark: str = ""  # a page near the end of a `day` too long to read again


@dataclass(frozen=True)
class Harvest:
    """How far `byline mirror` has come."""

    position: Position
    finished_at: datetime | None = None  # when it last reached the end


@dataclass(frozen=True)
class Loaded:
    """How far `byline load` has come in one file."""

    records: int = 0
    newest: date = date.min  # the latest day on which one of them changed
