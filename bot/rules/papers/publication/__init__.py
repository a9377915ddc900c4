"""Where a paper was published: the one answer that lists, cards, posts and exports all give.

The sources are arXiv's journal reference, a publisher's DOI, arXiv's comment and Semantic Scholar.
"""

from dataclasses import replace

from bot.rules import tex
from bot.rules.papers import withdrawals
from bot.rules.papers.publication import comments, dois, journal_refs, venues
from bot.rules.papers.publication.model import Publication, Status
from bot.rules.text import wrapping
from storage.models.citations import CitationStats, VenueKind
from storage.models.paper import Paper

__all__ = ["Publication", "Status", "publication_of"]

_LONGEST_TEXT = 1_000  # characters of a comment or reference that are read
_COMPUTING = ("cs.", "eess.", "stat.ML")


def publication_of(paper: Paper, stats: CitationStats | None = None) -> Publication:
    """What arXiv's record says, completed from Semantic Scholar's if that is given."""
    if withdrawals.is_withdrawn(paper):
        return Publication(Status.WITHDRAWN)
    on_arxiv = _on_arxiv(paper)
    return _completed(on_arxiv, stats) if stats else on_arxiv


def _on_arxiv(paper: Paper) -> Publication:
    is_computing = any(category.startswith(_COMPUTING) for category in paper.categories)
    journal_ref = _plain(paper.journal_ref)
    comment = _plain(paper.comment)
    doi = dois.publishers(f"{paper.doi} {journal_ref}")
    found = _in_journal_ref(journal_ref) or comments.read(comment, is_computing=is_computing)
    if doi and not found:
        found = comments.proceedings(comment)
    found = found or Publication()
    if is_computing and found.year and not found.kind and venues.is_like_a_meeting(found.venue):
        found = replace(found, kind=VenueKind.CONFERENCE)
    if doi or found.doi:
        return replace(found, status=Status.PUBLISHED, doi=doi or found.doi)
    return found


def _in_journal_ref(text: str) -> Publication | None:
    """Authors also use this field for "To appear in ...", a submission or a repository."""
    if not text or venues.is_preprint_server(text):
        return None
    as_comment = comments.read(text, is_computing=False)
    if as_comment and as_comment.status is Status.ACCEPTED:
        return as_comment
    found = journal_refs.read(text)
    if not found.volume and comments.is_undecided(text):
        return None
    return found if found.venue else None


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
    venue = venues.with_side_track(venue, doi)  # only its DOI tells Findings from the conference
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
