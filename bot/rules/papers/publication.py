"""Where a paper was published: the one answer that lists, cards, posts and exports all give.

The sources are arXiv's journal reference, a publisher's DOI, arXiv's comment and Semantic Scholar.
"""

from dataclasses import asdict, dataclass, replace
from enum import StrEnum

from bot.rules import tex
from bot.rules.papers import comments, dois, venues, withdrawals
from bot.rules.papers.venues import Reference
from bot.rules.text import wrapping
from storage.models.citations import CitationStats, VenueKind
from storage.models.paper import Paper

_LONGEST_TEXT = 1_000  # characters of a comment or reference that are read
_COMPUTING = ("cs.", "eess.", "stat.ML")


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
    def label(self) -> str:
        """Such as "Accepted at ACL 2024" or "Phys. Rev. D, 2024". A preprint has none."""
        if self.status is Status.PREPRINT:
            return ""
        if not self.venue:
            return self.status.capitalize()
        place = self.venue
        if self.year and venues.year_in(self.venue) != self.year:
            place = f"{self.venue}, {self.year}"
        if self.status is Status.PUBLISHED:
            return place
        preposition = "in" if self.kind is VenueKind.JOURNAL else "at"
        return f"Accepted {preposition} {place}"


def publication_of(paper: Paper, stats: CitationStats | None = None) -> Publication:
    """What arXiv's record says, completed from Semantic Scholar's if that is given."""
    if withdrawals.is_withdrawn(paper):
        return Publication(Status.WITHDRAWN)
    on_arxiv = _on_arxiv(paper)
    return _completed(on_arxiv, stats) if stats else on_arxiv


def _on_arxiv(paper: Paper) -> Publication:
    doi = dois.publishers(paper.doi)
    journal_ref = _plain(paper.journal_ref)
    if journal_ref and not venues.is_preprint_server(journal_ref):
        return _publication(Status.PUBLISHED, venues.read_reference(journal_ref), doi)
    is_computing = any(category.startswith(_COMPUTING) for category in paper.categories)
    statement = comments.read_comment(_plain(paper.comment), is_computing=is_computing)
    if not statement:
        return Publication(Status.PUBLISHED, doi=doi) if doi else Publication()
    status = Status.PUBLISHED if doi or statement.has_appeared else Status.ACCEPTED
    return _publication(status, statement.reference, doi)


def _completed(known: Publication, stats: CitationStats) -> Publication:
    doi = known.doi or dois.publishers(stats.doi)
    completed = replace(known, doi=doi)
    if not known.venue and stats.venue and not venues.is_preprint_server(stats.venue):
        completed = Publication(Status.PUBLISHED, stats.venue, kind=stats.venue_kind, doi=doi)
    elif doi:
        completed = replace(completed, status=Status.PUBLISHED)
    return replace(completed, from_scholar=completed != known)


def _publication(status: Status, reference: Reference, doi: str) -> Publication:
    return Publication(status, doi=doi, **asdict(reference))


def _plain(text: str) -> str:
    return wrapping.one_line(tex.readable(text[:_LONGEST_TEXT]))
