"""Putting the operator's works on a group's list."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from bot.errors import UserError
from bot.formats import bibtex
from bot.formats.works import UNDATED, TrackedPerson, Work
from bot.rules.names.bylines import SignatureFinder
from bot.rules.papers import subjects
from bot.rules.papers.periods import Period
from bot.rules.papers.publication import Status
from bot.rules.tex import readable

# A book or thesis may have the title of a paper without being that paper.
_TYPES_OF_PAPERS = ("article", "inproceedings", "conference", "misc", "unpublished", "online")
_VENUE_FIELDS = frozenset({"booktitle", "journal", "journaltitle", "howpublished"})


@dataclass(frozen=True)
class Extra:
    """The operator's works, and what decides whether and how they are listed."""

    works: Sequence[Work]
    people: Sequence[TrackedPerson]  # everyone who is tracked
    unlisted: list[int]  # the keys of the group's papers that the filters leave out
    period: Period
    category: str

    def merged(self, listed: Sequence[Work], unlisted: Sequence[Work]) -> list[Work]:
        """The list with these works added, or in place of the papers that they correct."""
        papers = {mark: paper for paper in [*unlisted, *listed] for mark in _marks(paper)}
        finder = SignatureFinder(chain.from_iterable(person.names for person in self.people))
        own: dict[str, Work] = {}
        for work in self.works:
            paper = _same_paper(work, papers)
            if paper and paper.id not in own:
                own[paper.id] = _corrected(paper, work)
                continue
            if work.entry and not work.title:
                problem = f"{work.key} has no title, and corrects none of the group's papers."
                raise UserError(f"{work.entry.place}: {problem}")
            # A conference's and a journal's version may name the same arXiv paper.
            name = work.key if work.id in own else work.id
            signers = [person for person in self.people if finder.find(person.names, work.authors)]
            own[name] = replace(work, id=name, people=tuple(signers))
        works = [paper for paper in listed if paper.id not in own]
        works += filter(self._admits, own.values())
        return sorted(works, key=lambda work: work.moment, reverse=True)

    def _admits(self, work: Work) -> bool:
        if self.category and not subjects.covers(self.category, work.categories):
            return False
        return self.period.overlaps(work.date or str(UNDATED.year))


def _same_paper(work: Work, papers: dict[str, Work]) -> Work | None:
    if work.arxiv_id:
        return papers.get(work.arxiv_id)
    if work.type not in _TYPES_OF_PAPERS:
        return None
    return next((papers[mark] for mark in _marks(work) if mark in papers), None)


def _marks(work: Work) -> list[str]:
    """The texts by which a work is recognised: its arXiv id, its DOI and its title's letters."""
    letters = "".join(filter(str.isalnum, readable(work.title).casefold()))
    return [mark for mark in (work.arxiv_id, work.doi.lower(), letters) if mark]


def _corrected(paper: Work, work: Work) -> Work:
    """What the entry says, completed from the paper. The paper's id and BibTeX key stay."""
    is_cut = not work.authors or work.authors[-1] == "et al."
    is_same_version = paper.publication.year in (None, work.publication.year)
    corrected = replace(
        work,
        id=paper.id,
        key=bibtex.key(paper),
        arxiv_id=paper.id,
        title=work.title or paper.title,
        authors=paper.authors if is_cut else work.authors,
        moment=paper.moment if work.date in ("", paper.year) else work.moment,
        date=work.date or (paper.year if work.publication.venue else paper.date),
        abstract=work.abstract or paper.abstract,
        comment=work.comment or paper.comment,
        categories=paper.categories,
        doi=work.doi or (paper.doi if is_same_version else ""),
        url=work.url or paper.url,
        pdf_url=work.pdf_url or paper.pdf_url,
        people=paper.people,
        stats=paper.stats,
    )
    if _overrules_venue(work, paper):
        return corrected
    return replace(
        corrected,
        publication=paper.publication,
        reference=paper.reference,
        doi=work.doi or paper.doi,
        paper=paper.paper,
    )


def _overrules_venue(work: Work, paper: Work) -> bool:
    """Whether the entry names a venue, withdraws the paper, or says that it has no venue."""
    if work.publication.status is not Status.PREPRINT:
        return True
    if paper.publication.status is Status.WITHDRAWN or not work.entry:
        return False
    return work.type == "unpublished" or not _VENUE_FIELDS.isdisjoint(work.entry.fields)
