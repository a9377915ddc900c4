"""Author searches: those read to their end, and those under way."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Catalogue:
    first_read_at: datetime
    read_at: datetime


@dataclass(frozen=True)
class SearchCursor:
    """The page of a search that is to be asked for next."""

    size: int
    start: int = 0
    submitted_by: datetime | None = None  # `start` counts among the papers up to this minute

    @property
    def is_first(self) -> bool:
        return not self.start and not self.submitted_by


@dataclass(frozen=True)
class CatalogueRead:
    """One search for the papers of one or more names, and how far it has come."""

    query: str
    names: list[str]
    began_at: datetime
    cursor: SearchCursor
