"""The papers of one name, and the ties that shared co-authors make between them.

A network holds nobody's answers, so one serves all who follow the name. Adding a paper only files
it under its co-authors. Ties are weighed when a question first reaches them, and then remembered.
"""

import heapq
import math
from bisect import insort
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from operator import attrgetter

from bot.rules.identity.bylines import AuthorName, Bylines
from bot.rules.identity.counts import NameCounts, family_of
from bot.rules.identity.roster import COLLABORATION_SHARE
from bot.rules.identity.traits import Traits, dot
from storage.models.paper import Paper

STRONG = 0.8  # a paper that is reached with more than this chance joins the person's circle
LIKELY = 0.5
WEAKEST_TIE = 0.05

# Weighing every pair of a frequent co-author's papers is too slow. So only their newest papers, the
# hubs, are tied to all the others. Any two older papers are then two ties apart.
_HUBS = 12

# The log odds of a tie. These are set, not fitted: labelled namesakes too seldom share a co-author.
_CHANCE_MEETING = 5.5  # the rarity that a shared co-author needs to count at all
_LIST_LENGTH_WEIGHT = 0.5
_NAMESAKES_WEIGHT = 1.6
_TOPIC_WEIGHT = 2.0
_AUTHORSHIPS_A_PERSON = 4

_MANY_TEAMS = 600
_COUNT_AT_MANY_TEAMS = 150  # that of Wei Li

_AGE = attrgetter("key")

Chances = dict[Traits, float]


class Network:
    def __init__(self, name: str, papers: Iterable[Paper] = ()) -> None:
        self.bylines = Bylines(name)
        self.papers: dict[int, Traits] = {}
        self.counts = NameCounts()
        self._by_key: dict[str, list[Traits]] = {}
        self._by_block: dict[str, list[Traits]] = {}  # only where a co-author is printed in full
        self._teams = 0  # papers whose co-authors were all new when they were added
        self._ties: dict[Traits, Chances] = {}
        self.extend(papers)

    def extend(self, papers: Iterable[Paper]) -> None:
        """Add those of the papers that are not yet here."""
        for paper in papers:
            if paper.key not in self.papers:
                self._file(Traits(paper, self.bylines))

    def use_counts(self, counts: NameCounts) -> None:
        self.counts = counts
        self._ties.clear()

    def telling_names(self) -> set[str]:
        """The names whose counts are worth updating: the owner's, and repeated co-authors'."""
        repeated = {key for key, papers in self._by_key.items() if len(papers) > 1}
        owner = self.bylines.owner.key
        return repeated | {owner, family_of(owner)}

    def expected(self, key: str) -> float:
        """The expected count of a spelling of the name.

        Hundreds of separate teams show that a name is common, whatever the counts say.
        """
        by_teams = _COUNT_AT_MANY_TEAMS * min(self._teams / _MANY_TEAMS, 1.0) ** 3
        return max(self.counts.expected(key), by_teams)

    def traits_of(self, paper: Paper) -> Traits:
        """The paper's traits. A paper that the network lacks is not added, but can have ties."""
        return self.papers.get(paper.key) or Traits(paper, self.bylines)

    def ties(self, traits: Traits) -> Chances:
        """The papers that share co-authors with this one, and the chance of the same author."""
        if traits in self._ties:
            return self._ties[traits]
        ties = self._weigh_ties(traits)
        if self.papers.get(traits.key) is traits:
            self._ties[traits] = ties
        return ties

    def reach(
        self,
        sources: Iterable[Traits],
        avoiding: Container[Traits] = (),
        weakest: float = WEAKEST_TIE,
    ) -> Chances:
        """The papers that ties lead to, each with the product of the chances on its best path.

        This is Dijkstra's algorithm. As chances multiply, a doubtful tie passes its doubt on to
        all that lies behind it.
        """
        best = dict.fromkeys(sources, 1.0)
        queue = [(-1.0, traits.key, traits) for traits in best]
        heapq.heapify(queue)
        while queue:
            negated, _, traits = heapq.heappop(queue)
            if -negated < best[traits]:
                continue
            for other, tie in self.ties(traits).items():
                chance = best[traits] * tie
                if chance > best.get(other, weakest) and other not in avoiding:
                    best[other] = chance
                    heapq.heappush(queue, (-chance, other.key, other))
        return best

    def _file(self, traits: Traits) -> None:
        self.papers[traits.key] = traits
        self._ties.clear()
        if traits.coauthors and not any(other.key in self._by_key for other in traits.coauthors):
            self._teams += 1
        for coauthor in traits.coauthors:
            insort(self._by_key.setdefault(coauthor.key, []), traits, key=_AGE)
            if not coauthor.is_initials:
                insort(self._by_block.setdefault(coauthor.block, []), traits, key=_AGE)

    def _papers_with(self, coauthor: AuthorName) -> Iterator[tuple[str, list[Traits]]]:
        """The papers with the co-author, by the key of the match: their name, or its initials."""
        yield coauthor.key, self._by_key.get(coauthor.key, [])
        if coauthor.is_initials:
            yield coauthor.block, self._by_block.get(coauthor.block, [])
        else:
            yield coauthor.block, self._by_key.get(coauthor.block, [])

    def _weigh_ties(self, traits: Traits) -> Chances:
        shared: defaultdict[Traits, list[float]] = defaultdict(list)
        for coauthor in traits.coauthors:
            for key, papers in self._papers_with(coauthor):
                hubs = papers[-_HUBS:]
                if not hubs or papers == [traits]:
                    continue
                rarity = self.counts.rarity(key)
                is_hub = traits.key >= hubs[0].key
                for other in papers if is_hub else hubs:
                    shared[other].append(rarity)
        shared.pop(traits, None)
        namesakes = self.expected(self.bylines.owner.key) / _AUTHORSHIPS_A_PERSON
        prior = -_NAMESAKES_WEIGHT * math.log1p(namesakes)
        ties = {other: _tie(traits, other, rarities, prior) for other, rarities in shared.items()}
        return {other: tie for other, tie in ties.items() if tie > WEAKEST_TIE}


def _tie(a: Traits, b: Traits, rarities: list[float], prior: float) -> float:
    """The chance that two papers are by one person, given their shared co-authors' rarities."""
    both_rolls = a.is_collaboration and b.is_collaboration
    if both_rolls and len(rarities) <= COLLABORATION_SHARE * len(a.coauthors):
        return 0.0
    pairs = len(a.coauthors) * len(b.coauthors) / len(rarities)
    chance_meeting = _CHANCE_MEETING + _LIST_LENGTH_WEIGHT * math.log(pairs)
    evidence = sum(rarity - chance_meeting for rarity in rarities if rarity > chance_meeting)
    if not evidence:
        return 0.0
    return probability(prior + evidence + _TOPIC_WEIGHT * dot(a.topic, b.topic))


def probability(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2
