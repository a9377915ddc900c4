"""Which papers under a name are unlikely to be the ones wanted, before anyone has chosen a person.

These rules only turn a sure paper into a doubtful one. It takes a user's press to hold it back.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from bot.rules import identity, names
from bot.rules.identity import Judgement, Network, Verdict
from bot.rules.identity.network import LIKELY
from bot.rules.identity.traits import ARCHIVE, Traits
from bot.rules.people import colleagues
from bot.rules.people.colleagues import Tie
from storage.models.paper import Paper

MOST_PAPERS = 100  # that are read to tell which bearer of a name is meant

OTHER_ARCHIVE = Judgement(
    Verdict.UNSURE, "it shares neither an archive nor a co-author with their other papers", 0.25
)


class LikelyBearer(NamedTuple):
    """The bearer of a name whom a place's other people write with."""

    papers: list[int]  # some of the joint ones
    colleague: str  # the closest

    def doubt(self, judgement: Judgement) -> Judgement | None:
        """What a paper becomes, given its judgement as this bearer's. None if it is theirs."""
        if judgement.verdict is Verdict.THEIRS:
            return None
        start = "may not be" if judgement.verdict is Verdict.UNSURE else "probably not"
        reason = f"{start} the one who writes with {self.colleague}"
        return Judgement(Verdict.UNSURE, reason, judgement.likelihood)


def most_telling(ties: Iterable[Tie]) -> list[int]:
    """The joint papers to read: those whose ties weigh most, and among equals the newest."""
    weights: dict[int, float] = {}
    for tie in ties:
        weights[tie.paper] = weights.get(tie.paper, 0.0) + tie.weight
    return sorted(weights, key=lambda key: (weights[key], key), reverse=True)[:MOST_PAPERS]


def likely_bearer(
    name: str,
    joint: Sequence[Paper],
    ties: Sequence[Tie],
    denied: Sequence[Paper],
) -> LikelyBearer | None:
    """Whom the colleagues point to, leaving aside the teams of papers that got Not them.

    Only the joint papers are sorted into people, because sorting all of a common name's takes
    seconds. Bearers who draw are taken together, since they may well be one person.
    """
    naming = [paper for paper in joint if names.is_among(name, paper.authors)]
    like_denied = zip(naming, identity.vouch(name, denied, naming), strict=True)
    undisputed = [paper for paper, reason in like_denied if not reason and paper not in denied]
    people = [[paper.key for paper in theirs] for theirs in identity.split(name, undisputed)]
    leads = colleagues.leads(people, ties)
    if not leads:
        return None
    papers = [key for lead in leads for key in people[lead.person]]
    return LikelyBearer(papers, leads[0].colleagues[0])


def strangers(
    name: str,
    earlier: Sequence[Paper],
    confirmed: Collection[int],
    new: Sequence[Paper],
) -> set[int]:
    """The new papers that share no archive and no co-author with the name's main body of work.

    That is the earlier papers in its most frequent archive, those `confirmed` by a Yes, and all
    that co-authors tie to them. So one stray paper of a namesake does not vouch for their next.
    """
    network = Network(name, earlier)
    known = network.papers.values()
    frequency = Counter(archive for traits in known for archive in _archives([traits]))
    if not frequency:
        return set()
    most = max(frequency.values())
    main = {archive for archive, papers in frequency.items() if papers == most}
    core = [traits for traits in known if traits.key in confirmed or main & _archives([traits])]
    theirs = network.reach(core, weakest=LIKELY)
    their_archives = _archives(theirs)

    found = set()
    for traits in map(network.traits_of, new):
        archives = _archives([traits])
        is_tied = any(
            tie > LIKELY and other in theirs for other, tie in network.ties(traits).items()
        )
        if archives and archives.isdisjoint(their_archives) and not is_tied:
            found.add(traits.key)
    return found


def _archives(papers: Iterable[Traits]) -> set[str]:
    return {level for traits in papers for level in traits.subjects if level.startswith(ARCHIVE)}
