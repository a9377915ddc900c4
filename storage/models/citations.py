"""What Semantic Scholar says about a paper, and about the papers that cite it."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class VenueKind(StrEnum):
    JOURNAL = "journal"
    CONFERENCE = "conference"
    UNKNOWN = ""


@dataclass(frozen=True, slots=True)
class Figures:
    """One paper's figures. The text is plain, on one line, and still to be escaped for display."""

    citations: int | None  # None: unknown, which is not 0
    read_at: datetime
    venue: str = ""  # "": unpublished or unknown; never a preprint server
    venue_kind: VenueKind = VenueKind.UNKNOWN
    doi: str = ""  # the publisher's, never arXiv's own


@dataclass(frozen=True, slots=True)
class CitingPaper:
    """A paper that cites a followed one. The text is plain, and still to be escaped for display."""

    id: int  # Byline's own; the same for every record of the paper, and never reused
    title: str
    url: str  # at arXiv, doi.org or Semantic Scholar; safe inside a Markdown link
    authors: tuple[str, ...]  # the first few
    author_count: int


@dataclass(frozen=True, slots=True)
class Citation:
    """The news, for one destination, that a paper cites some of those followed there."""

    citing: CitingPaper
    cited: tuple[int, ...]  # paper keys, oldest first
    is_self_citation: bool  # a followed author of a cited paper also wrote the citing one
