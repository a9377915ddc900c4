"""Questions that co-authors answer alone."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from bot.rules.identity.authors import CROWD, Bylines
from bot.rules.identity.roster import Roster, bar, overlap, sharing
from storage.models.paper import Paper


class CoauthorEvidence:
    """The co-authors on some papers of a name, who can speak for another paper."""

    def __init__(self, name: str, theirs: Sequence[Paper]) -> None:
        self._bylines = Bylines(name)
        self._usual = _roster(self._bylines, theirs)

    def reason(self, candidate: Paper) -> str | None:
        """Why the candidate is by the same person, or None."""
        if not self._usual.total:
            return None
        shared = overlap(_company(self._bylines, candidate, self._usual), self._usual)
        return sharing(shared.coauthors) if shared.weight > bar(self._bylines.owner.block_rarity) else None


def vouch(name: str, theirs: Sequence[Paper], candidates: Sequence[Paper]) -> list[str | None]:
    """For each candidate, which has a merely possible spelling of the name, why it is theirs, or None."""
    return list(map(CoauthorEvidence(name, theirs).reason, candidates))


def usual_coauthors(name: str, papers: Sequence[Paper], limit: int) -> list[tuple[str, int]]:
    """Names as most often printed, with their numbers of papers. Initials count for the one full name they fit."""
    # A collaboration's roll would bury the people they work with.
    roster = _roster(Bylines(name), [paper for paper in papers if len(paper.authors) <= CROWD] or papers)
    counts: Counter[str] = Counter()
    for block in roster.blocks.values():
        full = [coauthor for coauthor in block if coauthor.key != coauthor.block]
        for coauthor in block:
            counts[(full[0] if len(full) == 1 else coauthor).printed] += roster.counts[coauthor.key]
    return counts.most_common(limit)


def _roster(bylines: Bylines, papers: Sequence[Paper]) -> Roster:
    roster = Roster(crowded=any(len(paper.authors) > CROWD for paper in papers))
    # Counting strings first reads each member of a collaboration once, however many papers it has.
    for printed, times in Counter(chain.from_iterable(dict.fromkeys(paper.authors) for paper in papers)).most_common():
        if coauthor := bylines.coauthor(printed):
            roster.add(coauthor, times)
    return roster


def _company(bylines: Bylines, paper: Paper, usual: Roster) -> Roster:
    """A sample is enough to recognise a collaboration, but not to find a few colleagues in one."""
    coauthors = bylines.sample(paper.authors) if usual.crowded else bylines.coauthors(paper.authors)
    return Roster(coauthors, crowded=len(paper.authors) > CROWD)
