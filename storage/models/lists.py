"""What lists of papers, a reading list among them, are put together from."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from storage.models.meetings import Meeting


class PersonPapers(NamedTuple):
    """A person's papers as last sorted."""

    basis: int  # a fingerprint of the papers and answers that they were sorted by
    keys: list[int]  # those that are theirs
    doubtful: dict[int, str]  # those that may be, each with its spelling of their name


@dataclass(frozen=True)
class PaperFilter:
    """The defaults let every paper pass."""

    categories: Collection[str] = ()  # markers, of which one must be in " cs.CL cs.AI "
    start: datetime | None = None
    end: datetime | None = None  # the first moment that is too late
    max_authors: int | None = None


class Title(NamedTuple):
    paper_id: str
    text: str  # as arXiv gives it


class Spelling(NamedTuple):
    id: int
    printed: str


@dataclass(frozen=True)
class Selection:
    """Which papers make up a list."""

    spellings: Collection[int]
    name_key: str = ""  # adds the papers attributed to this name
    categories: Collection[str] = ()  # markers, of which one must be in " cs.CL cs.AI "; none: any
    year: int | None = None
    expression: str = ""  # an FTS5 query
    also: Collection[int] = ()  # further papers, which the filters apply to as well


@dataclass(frozen=True)
class SavedPaper:
    paper: int
    votes: int
    proposer: int | None  # None: they have asked to be forgotten
    saved_at: datetime
    read_at: datetime | None  # None: it is still to be read
    read_before: datetime | None  # when it was last read, if it has been proposed again since
    meeting: Meeting | None

    @property
    def presenter(self) -> int | None:
        return self.meeting.presenter if self.meeting else None
