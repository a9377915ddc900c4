"""What every export format is made from: the listed works, and a header that describes the list."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from typing import NamedTuple

from bot.formats import citing
from bot.rules.citations import metrics
from bot.rules.papers.publication import Publication, Status, publication_of, venues
from bot.rules.tex import readable
from storage.models.citations import CitationStats, VenueKind
from storage.models.paper import Paper

INCOMPLETE = "This list may be incomplete."
UNDATED = datetime(9999, 1, 1, tzinfo=UTC)  # A work without a year is most often still to appear.

_NUMBER = re.compile(r"\d+")


class TrackedPerson(NamedTuple):
    """Someone whose list it is."""

    label: str  # their name, made distinct if two people on the list share it
    names: tuple[str, ...]  # all that they sign with; `SignatureFinder` finds them among authors


class BibEntry(NamedTuple):
    """An entry of the operator's .bib file, with its abbreviations spelled out."""

    type: str  # in lower case, like the names of the fields
    key: str
    fields: Mapping[str, str]  # TeX on one line, with balanced braces
    place: str  # for messages: "extra.bib, line 14"


@dataclass(frozen=True, slots=True, kw_only=True)
class Work:
    """One item of a list: an arXiv paper, or a book or thesis from the operator's .bib file.

    The title, abstract and comment are TeX. No text is escaped yet. What is unknown is empty, and
    that may be any link. A link is always http or https.
    """

    id: str  # the arXiv id, or else the entry's key; unique in a list
    title: str
    authors: tuple[str, ...]  # given names first; `citing.AuthorWriter` drops stray marks
    moment: datetime  # for sorting: the first submission, the entry's date, or UNDATED
    date: str  # as much of that as is known: "", "2025", "2025-03" or "2025-03-01"
    publication: Publication
    abstract: str = ""
    comment: str = ""
    categories: tuple[str, ...] = ()
    reference: str = ""  # its status or venue in plain text, with any volume and pages
    arxiv_id: str = ""
    doi: str = ""
    url: str = ""  # where the title leads
    pdf_url: str = ""
    code_url: str = ""  # an entry's `code`; a paper names its code in the comment or abstract
    people: tuple[TrackedPerson, ...] = ()  # those who are among its authors
    stats: CitationStats | None = None
    paper: Paper | None = None  # arXiv's own record, unless an entry overrules its venue
    entry: BibEntry | None = None
    key: str = ""  # its BibTeX key, unless that follows from the first author and the id

    @classmethod
    def of_paper(
        cls,
        paper: Paper,
        stats: CitationStats | None = None,
        people: Sequence[TrackedPerson] = (),
    ) -> "Work":
        """What arXiv says comes first. Semantic Scholar's stats fill the gaps."""
        publication = publication_of(paper, stats)
        return cls(
            id=paper.id,
            title=paper.title,
            authors=paper.authors,
            moment=paper.submitted,
            date=paper.submitted.strftime("%Y-%m-%d" if paper.published else "%Y-%m"),
            publication=publication,
            abstract=paper.abstract,
            comment=paper.comment,
            categories=paper.categories,
            reference=_reference(paper, publication),
            arxiv_id=paper.id,
            doi=publication.doi or citing.first_doi(paper),
            url=paper.url,
            pdf_url=paper.pdf_url,
            people=tuple(people),
            stats=stats,
            paper=paper,
        )

    @property
    def year(self) -> str:
        return self.date[:4]

    @property
    def year_label(self) -> str:
        return self.year or "Undated"

    @property
    def type(self) -> str:
        """The kind of work, as BibTeX calls it. Without a venue, a paper is "misc"."""
        if self.entry and not self.paper:
            return self.entry.type
        if not self.publication.venue:
            return "misc"
        return "inproceedings" if self.publication.kind is VenueKind.CONFERENCE else "article"

    @property
    def cited_date(self) -> tuple[str, str, str]:
        """The year, month and day to cite. What is unknown is empty.

        A published version has a month only if its journal reference gives one. If no source gives
        its year, the preprint's stands in, since a citation needs one. An accepted paper that has
        no year yet is still the preprint, and keeps that date whole.
        """
        year, month, day, *_ = *self.date.split("-"), "", ""
        publication = self.publication
        if not self.paper or not publication.venue:
            return year, month, day
        if publication.year:
            month = citing.month_in(self.paper.journal_ref, publication.year)
            return str(publication.year), month, ""
        return (year, month, day) if publication.status is Status.ACCEPTED else (year, "", "")

    @property
    def remark(self) -> str:
        """What a citation must add to the parts of the publication, in plain text."""
        if self.publication.status in (Status.WITHDRAWN, Status.ACCEPTED):
            return self.publication.status.capitalize()
        if self.paper and self.paper.journal_ref and not _covers(self.publication, self.reference):
            return self.reference
        return ""

    @property
    def has_day(self) -> bool:
        return self.date.count("-") == 2

    @property
    def arxiv_url(self) -> str:
        return f"https://arxiv.org/abs/{self.arxiv_id}" if self.arxiv_id else ""

    @property
    def own_names(self) -> list[str]:
        """The names to set in bold."""
        return [name for person in self.people for name in person.names]

    @property
    def citations(self) -> int | None:
        """The count, or None if that is unknown."""
        return self.stats.citations if self.stats else None

    @property
    def counted_on(self) -> str:
        """The date of the count, or "" if there is none."""
        if not self.stats or self.stats.citations is None:
            return ""
        return f"{self.stats.read_at:%Y-%m-%d}"

    @property
    def credit(self) -> str:
        """Semantic Scholar's name and a date, if the count or the publication is from there."""
        if self.stats and (self.counted_on or self.publication.from_scholar):
            return f"{metrics.CREDIT}, {self.stats.read_at:%Y-%m-%d}"
        return ""


def _covers(publication: Publication, reference: str) -> bool:
    """Whether the parts say where to find the paper as well as the reference that they are from."""
    if not publication.venue or publication.venue.endswith("…"):
        return False
    parts = f"{publication.venue} {publication.volume} {publication.number} {publication.year}"
    return bool(publication.pages) or set(_NUMBER.findall(reference)) <= set(_NUMBER.findall(parts))


def _reference(paper: Paper, publication: Publication) -> str:
    journal_ref = readable(paper.journal_ref)
    if publication.status is not Status.PUBLISHED or venues.is_preprint_server(journal_ref):
        return publication.label
    return journal_ref or publication.label


@dataclass(frozen=True)
class Header:
    """What a file can say about its list before the first work is written."""

    title: str
    note: str = ""  # for whoever reads the file, who may be any visitor
    is_complete: bool = True  # if not, there are "at least" so many works
    updated: date | None = None  # the day on which the list was made
    has_citations: bool = False  # whether citations are on
    # The rest is set by `describing`. A file that holds only a part of the list has no count.
    count: int | None = None
    years: tuple[str, ...] = ()  # the works' `year_label`s, the newest first
    newest: datetime | None = None  # the latest work's moment
    people: tuple[TrackedPerson, ...] = ()  # those who have a work on the list, by label
    stats_date: str = ""  # of Semantic Scholar's oldest figures, or "" if none are to be credited

    def describing(self, works: Sequence[Work]) -> "Header":
        oldest = metrics.as_of(work.stats for work in works if work.stats)
        return replace(
            self,
            count=len(works),
            years=tuple(sorted({work.year_label for work in works}, reverse=True)),
            newest=max((work.moment for work in works if work.date), default=None),
            people=tuple(sorted({person for work in works for person in work.people})),
            stats_date=f"{oldest:%Y-%m-%d}" if oldest else "",
        )

    def of_part(self) -> "Header":
        """The header for each of the files into which a long list is split."""
        return replace(self, note="This file holds one part of the list.", count=None, years=())
