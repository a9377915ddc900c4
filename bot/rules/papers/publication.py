"""Where a paper was published: the one answer that lists, cards, posts and exports all give.

The sources are arXiv's journal reference, a publisher's DOI, arXiv's comment and Semantic Scholar.
"""

import re
from dataclasses import asdict, dataclass, replace
from enum import StrEnum

from bot.rules import tex
from bot.rules.papers import comments, dois, journal_refs, venues, withdrawals
from bot.rules.papers.comments import Statement
from bot.rules.papers.venues import Reference
from bot.rules.text import wrapping
from storage.models.citations import CitationStats, VenueKind
from storage.models.paper import Paper

_LONGEST_TEXT = 1_000  # characters of a comment or reference that are read
_COMPUTING = ("cs.", "eess.", "stat.ML")
_CONFERENCE_ACRONYM = re.compile(r"\b(?!IEEE|ACM\b|[TJ])[A-Z][a-z]*[A-Z]|(?i:interspeech|proc)")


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


def publication_of(paper: Paper, stats: CitationStats | None = None) -> Publication:
    """What arXiv's record says, completed from Semantic Scholar's if that is given."""
    if withdrawals.is_withdrawn(paper):
        return Publication(Status.WITHDRAWN)
    on_arxiv = _on_arxiv(paper)
    return _completed(on_arxiv, stats) if stats else on_arxiv


def _on_arxiv(paper: Paper) -> Publication:
    is_computing = any(category.startswith(_COMPUTING) for category in paper.categories)
    statement = _in_journal_ref(_plain(paper.journal_ref)) or comments.read_comment(
        _plain(paper.comment), is_computing=is_computing
    )
    doi = dois.publishers(paper.doi)
    if not statement:
        return Publication(Status.PUBLISHED, doi=doi) if doi else Publication()
    reference = statement.reference
    if is_computing and not reference.kind and _is_acronym_with_year(reference):
        reference = replace(reference, kind=VenueKind.CONFERENCE)
    doi = doi or statement.doi
    status = Status.PUBLISHED if doi or statement.has_appeared else Status.ACCEPTED
    return Publication(status, doi=doi, **asdict(reference))


def _in_journal_ref(text: str) -> Statement | None:
    """Authors also use this field for "To appear in ...", a submission or a repository."""
    if not text or venues.is_preprint_server(text):
        return None
    statement = comments.read_comment(text, is_computing=False)
    if statement and not statement.has_appeared:
        return statement
    reference = journal_refs.read_reference(text)
    if not reference.volume and comments.is_undecided(text):
        return None
    doi = dois.publishers(text)
    return Statement(reference, has_appeared=True, doi=doi) if reference.venue or doi else None


def _is_acronym_with_year(reference: Reference) -> bool:
    """As "ACL 2024" is. Journals' acronyms mostly begin with the T of Transactions, or a J."""
    return bool(reference.year and _CONFERENCE_ACRONYM.search(reference.venue))


def _completed(known: Publication, stats: CitationStats) -> Publication:
    """arXiv's word, with what Semantic Scholar adds to it."""
    theirs = _at_scholar(stats)
    if theirs.status is Status.PREPRINT or _are_different_versions(known, theirs):
        return known
    completed = Publication(
        Status.PUBLISHED,
        venue=known.venue or theirs.venue,
        year=known.year or theirs.year,
        kind=known.kind or theirs.kind,
        volume=known.volume or theirs.volume,
        number=known.number or theirs.number,
        pages=known.pages or theirs.pages,
        doi=known.doi or theirs.doi,
    )
    return replace(completed, from_scholar=completed != known)


def _at_scholar(stats: CitationStats) -> Publication:
    # An earlier release stored preprint servers and their DOIs too.
    venue = "" if venues.is_preprint_server(stats.venue) else stats.venue
    doi = dois.publishers(stats.doi)
    if not venue:
        return Publication(Status.PUBLISHED, doi=doi) if doi else Publication()
    if not venues.side_track(venue):  # Semantic Scholar files Findings under the main conference
        venue = f"{venue} {venues.side_track(doi)}".strip()
    numbers = (stats.volume, stats.number, stats.pages)
    return Publication(Status.PUBLISHED, venue, stats.year, stats.venue_kind, *numbers, doi)


def _are_different_versions(ours: Publication, theirs: Publication) -> bool:
    """A paper may appear at a workshop, a conference and in a journal. Their facts must not mix."""
    if not ours.venue:
        return False
    if ours.doi and theirs.doi:
        return ours.doi.lower() != theirs.doi.lower()
    if venues.side_track(ours.venue) != venues.side_track(theirs.venue):
        return True
    pairs = ((ours.kind, theirs.kind), (ours.year, theirs.year), (ours.volume, theirs.volume))
    return any(one and other and one != other for one, other in pairs)


def _plain(text: str) -> str:
    return wrapping.one_line(tex.readable(text[:_LONGEST_TEXT]))
