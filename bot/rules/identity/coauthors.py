"""Confirming a paper by its co-authors alone, and listing a person's usual co-authors."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.rules import names
from bot.rules.identity.bylines import LARGE_AUTHOR_LIST, Bylines
from bot.rules.identity.circle import Circle
from bot.rules.identity.network import Network
from bot.rules.identity.roster import Overlap, Roster, overlap, threshold
from bot.rules.identity.traits import Traits
from storage.models.paper import Paper


class CoauthorEvidence:
    """Tells by shared co-authors whether another paper has the author of some given ones."""

    def __init__(self, network: Network, theirs: Circle) -> None:
        self._network = network
        self._usual = theirs.roster
        self._threshold = threshold(network.counts.rarity(network.bylines.owner.block))

    def reason(self, candidate: Paper) -> str | None:
        """Why the candidate is by the same person, or None."""
        if not self._usual.total:
            return None
        shared = self._overlap(self._company(candidate))
        if shared.weight > self._threshold:
            return shared.reason
        return None

    def among(self, papers: Iterable[Traits]) -> set[Traits]:
        """Those of a network's papers that are by the same person."""
        if not self._usual.total:
            return set()
        weights = {traits: self._overlap(Circle([traits]).roster).weight for traits in papers}
        return {traits for traits, weight in weights.items() if weight > self._threshold}

    def _overlap(self, company: Roster) -> Overlap:
        return overlap(company, self._usual, self._network.counts)

    def _company(self, paper: Paper) -> Roster:
        """The paper's co-authors. A sample of a roll is enough to compare it with another roll.

        To find the few colleagues from small papers in a roll, all of it must be read.
        """
        bylines = self._network.bylines
        read = bylines.sample if self._usual.is_collaboration else bylines.coauthors
        return Roster(read(paper.authors), is_collaboration=len(paper.authors) > LARGE_AUTHOR_LIST)


def vouch(name: str, theirs: Sequence[Paper], candidates: Sequence[Paper]) -> list[str | None]:
    """For each candidate under a possible spelling, why co-authors confirm it, or None."""
    network = Network(name)
    evidence = CoauthorEvidence(network, Circle(map(network.traits_of, theirs)))
    return list(map(evidence.reason, candidates))


def usual_coauthors(name: str, papers: Sequence[Paper], limit: int) -> list[tuple[str, int]]:
    """The commonest co-authors with their numbers of papers, each in their usual spelling.

    Collaborations are left out. A. Brandt counts as Ada Brandt if no other full name fits.
    """
    # A collaboration's roll would bury the people they work with.
    small = [paper for paper in papers if len(paper.authors) <= LARGE_AUTHOR_LIST]
    roster = _people_on(small, Bylines(name))
    if not roster.total:
        roster = _people_on(papers, Bylines(name))
    totals: Counter[str] = Counter()
    for block in roster.blocks.values():
        in_full = [coauthor for coauthor in block if not coauthor.is_initials]
        for coauthor in block:
            shown = in_full[0] if len(in_full) == 1 else coauthor
            totals[shown.printed] += roster.times[coauthor.key]
    return totals.most_common(limit)


def _people_on(papers: Sequence[Paper], bylines: Bylines) -> Roster:
    # Count the strings first, so that each name in a roll is parsed once and not once a paper.
    printed_names: Counter[str] = Counter()
    for paper in papers:
        printed_names.update(dict.fromkeys(paper.authors).keys())
    roster = Roster()
    for printed, times in printed_names.most_common():
        coauthor = bylines.coauthor(printed)
        if coauthor and not names.is_collaboration(printed):
            roster.add(coauthor, times)
    return roster
