"""Putting the operator's works on a group's list."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from bot.formats import bibtex
from bot.formats.works import TrackedPerson, Work
from bot.rules.names.bylines import SignatureFinder
from bot.rules.papers import subjects
from bot.rules.papers.periods import Period
from bot.rules.papers.publication import Status
from bot.rules.tex import readable

# A book or thesis may have the title of a paper without being that paper.
_TYPES_OF_PAPERS = ("article", "inproceedings", "conference", "misc", "unpublished", "online")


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
        return self.period.overlaps(work.date)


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
    has_only_its_year = work.date == str(paper.year)
    is_withdrawn = paper.publication.status is Status.WITHDRAWN and not work.publication.venue
    return replace(
        work,
        id=paper.id,
        key=bibtex.key(paper),
        arxiv_id=paper.id,
        authors=paper.authors if is_cut else work.authors,
        moment=paper.moment if has_only_its_year else work.moment,
        publication=paper.publication if is_withdrawn else work.publication,
        reference=paper.reference if is_withdrawn else work.reference,
        abstract=work.abstract or paper.abstract,
        comment=work.comment or paper.comment,
        categories=paper.categories,
        url=work.url or paper.url,
        pdf_url=work.pdf_url or paper.pdf_url,
        people=paper.people,
        stats=paper.stats,
    )
