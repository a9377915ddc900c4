"""A paper on a reading list."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class SavedPaper:
    paper: int
    votes: int
    proposer: int | None  # None: they have asked to be forgotten
    saved_at: datetime
    read_at: datetime | None  # None: it is still to be read
