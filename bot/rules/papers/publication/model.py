"""A paper's status, with its venue and year."""

from dataclasses import dataclass
from enum import StrEnum

from bot.rules.papers.publication import venues
from storage.models.citations import VenueKind


class Status(StrEnum):
    PUBLISHED = "published"
    ACCEPTED = "accepted"
    PREPRINT = "preprint"
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True, slots=True)
class Publication:
    """The text is plain, on one line, and not yet escaped. What is not known is empty."""

    status: Status = Status.PREPRINT
    venue: str = ""  # as its source spells it, so it may hold the year: "ACL 2024"
    year: int | None = None  # of the published version, never of the preprint
    kind: VenueKind = VenueKind.UNKNOWN
    volume: str = ""
    number: str = ""
    pages: str = ""  # "12-34", or an article's number
    doi: str = ""  # the publisher's, never a repository's
    from_scholar: bool = False  # some of it is Semantic Scholar's, which must then be credited

    @property
    def place(self) -> str:
        """The venue with its year, such as "ACL 2024" or "Phys. Rev. D, 2024"."""
        if self.venue and self.year and venues.year_in(self.venue) != self.year:
            return f"{self.venue}, {self.year}"
        return self.venue

    @property
    def label(self) -> str:
        """Such as "Accepted at ACL 2024" or "Phys. Rev. D, 2024". A preprint has none."""
        if self.status is Status.PREPRINT:
            return ""
        if not self.venue:
            return self.status.capitalize()
        if self.status is Status.PUBLISHED:
            return self.place
        is_meeting = self.kind is VenueKind.CONFERENCE and not self.venue.startswith("Proc")
        return f"Accepted at {self.place}" if is_meeting else f"Accepted in {self.place}"
