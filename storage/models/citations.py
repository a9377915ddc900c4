"""What Semantic Scholar says about a paper, and about the papers that cite it."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import NamedTuple


class VenueKind(StrEnum):
    JOURNAL = "journal"
    CONFERENCE = "conference"
    UNKNOWN = ""


@dataclass(frozen=True, slots=True)
class CitationStats:
    """One paper's count and venue. The text is plain, on one line, and not yet escaped."""

    citations: int | None  # None: unknown, which is not 0
    read_at: datetime
    venue: str = ""  # "": unpublished or unknown; never a preprint server
    venue_kind: VenueKind = VenueKind.UNKNOWN
    doi: str = ""  # the publisher's, never a repository's
    year: int | None = None  # of the published version
    volume: str = ""
    number: str = ""
    pages: str = ""
    record: str = ""  # Semantic Scholar's id, which two arXiv ids may share; "": unknown


@dataclass(frozen=True)
class FetchStatus:
    """How the background refresh is doing."""

    read_at: datetime | None  # when stats last arrived; None: never
    known: int  # papers that have stats
    waiting: int  # papers whose stats are due
    problem: str  # why the latest request failed, or ""
    is_forbidden: bool  # the problem is one that only the operator can mend


@dataclass(frozen=True)
class ScholarProblem:
    text: str
    is_forbidden: bool = False


@dataclass(frozen=True, slots=True)
class CitingRecord:
    """One of Semantic Scholar's records of a citing paper, which may have several."""

    title: str
    url: str
    authors: tuple[str, ...]
    marks: tuple[int, ...]  # hashes of its links and title; records that share one are one paper
    published: date | None = None


@dataclass(frozen=True, slots=True)
class CitingList:
    """How far the list of the papers that cite one paper has been read."""

    paper: int
    citations: int  # the paper's count now
    listed: int | None  # its count when the latest fetch began; None: none has
    next_offset: int  # where an unfinished fetch goes on; 0: there is none
    whole_at: datetime | None  # when it was last read to its end; None: never


@dataclass(frozen=True, slots=True)
class ShownList:
    """How much of the list of a paper's citing papers can be shown."""

    length: int
    next_offset: int | None  # where Semantic Scholar's list goes on; None: it has ended
    read_at: datetime


class Watch(NamedTuple):
    """A subscription wants the citations of a paper by the person whom it follows."""

    paper: int
    subscription: int
    name: str
    is_news: bool  # the citation of this paper is one that the subscription has not heard of
    was_uncited: bool  # the subscription knew of no citation of this paper until now


@dataclass(frozen=True, slots=True)
class UntoldPaper:
    """A citing paper of which a destination has yet to hear."""

    id: int
    title: str
    url: str
    authors: tuple[str, ...]
    published: date | None
    watches: tuple[Watch, ...]  # the destination's, on the papers that it cites

    @property
    def newly_cited(self) -> set[int]:
        return {watch.paper for watch in self.watches if watch.is_news}


@dataclass(frozen=True, slots=True)
class CitingPaper:
    """A paper that cites a followed one. The text is plain, and still to be escaped for display."""

    id: int  # Byline's own; the same for every record of the paper, and never reused
    title: str
    url: str  # at arXiv, doi.org or Semantic Scholar; safe inside a Markdown link
    authors: tuple[str, ...]  # the first few
    author_count: int
    title_mark: int | None = None  # by which it is recognised if all its ids change


@dataclass(frozen=True, slots=True)
class Citation:
    """The news, for one destination, that a paper cites some of those followed there."""

    citing: CitingPaper
    cited: tuple[int, ...]  # paper keys, oldest first
    is_self_citation: bool  # a followed author of a cited paper also wrote the citing one
    is_older: bool = False  # an old paper that came in a merge of records: counted, never named
