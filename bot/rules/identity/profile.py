"""One person among the bearers of a name, and whether a paper is theirs."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from bot.rules.identity import model
from bot.rules.identity.circle import Circle
from bot.rules.identity.model import Features
from bot.rules.identity.network import LIKELY, STRONG, Chances, Network, probability
from bot.rules.identity.roster import LOWEST_THRESHOLD, Overlap, Roster, overlap, threshold
from bot.rules.identity.traits import Traits
from bot.rules.identity.verdicts import LIKE_REJECTED, Judgement, Verdict

# A paper that both sides reach about equally stays the person's, since a miss is the worse error.
_REJECTION_DISCOUNT = 0.9
_TELLING_OVERLAP = 8.0
_CLOSE_TOPIC = 0.25
_FAR_SUBJECTS = 0.3


class _Reach(NamedTuple):
    """Where the ties lead from the answered papers."""

    own: Chances
    foreign: Chances
    circle: Circle  # the papers that are likely the person's


class Profile:
    """A network seen through one set of answers: `known` papers are the person's, `rejected` not.

    A paper that is judged must be unanswered. It is never evidence for itself, so it is judged
    alike whether or not the network holds it.
    """

    def __init__(
        self,
        network: Network,
        known: Sequence[Traits],
        rejected: Sequence[Traits] = (),
    ) -> None:
        self._network = network
        self._known = Circle(known)
        self._rejected = Circle(rejected)
        self._threshold = threshold(network.counts.rarity(network.bylines.owner.key))

    def circle_without(self, traits: Traits) -> Circle:
        """The papers that co-authors tie to the person, without the help of this one."""
        return self._reach_without(traits).circle

    def judge(self, traits: Traits) -> Judgement:
        reach = self._reach_without(traits)
        support = self._overlap(traits, reach.circle)
        if objection := self._objection(traits, reach, support):
            return objection
        evidence = self._features(traits, reach)
        fitted = model.fitted("judge")
        verdict = fitted.verdict(evidence, self._known.size)
        odds = fitted.log_odds(evidence)
        if verdict is Verdict.THEIRS:
            odds = max(odds, fitted.sure)
        likelihood = probability(odds)
        return Judgement(verdict, _reason(verdict, evidence, support), likelihood)

    def features(self, traits: Traits) -> Features:
        """What the model has to go by."""
        return self._features(traits, self._reach_without(traits))

    def _features(self, traits: Traits, reach: _Reach) -> Features:
        network = self._network
        team = network.reach([traits], avoiding=set(reach.circle.members), weakest=LIKELY)
        connection = model.Connection(
            path=self._path(traits, reach.own),
            direct_overlap=self._overlap(traits, self._known).weight,
            support=self._overlap(traits, reach.circle).weight,
            other_papers=len(network.papers) - (traits.key in network.papers),
        )
        return model.features(network, reach.circle, Circle(team), connection)

    @cached_property
    def _whole_reach(self) -> _Reach:
        return self._reach([])

    def _reach_without(self, traits: Traits) -> _Reach:
        whole = self._whole_reach
        if traits in whole.own or traits in whole.foreign:
            return self._reach([traits])
        return whole

    def _reach(self, left_out: list[Traits]) -> _Reach:
        known = self._known.members
        rejected = self._rejected.members
        own = self._network.reach(known, avoiding={*rejected, *left_out})
        foreign = self._network.reach(rejected, avoiding={*known, *left_out})
        for traits in own.keys() & foreign.keys():
            if own[traits] < _REJECTION_DISCOUNT * foreign[traits]:
                del own[traits]
        return _Reach(own, foreign, Circle(traits for traits in own if own[traits] > STRONG))

    def _path(self, traits: Traits, reached: Chances) -> float:
        """The chance on the best path that ends at this paper."""
        ties = self._network.ties(traits)
        return max((ties[other] * reached[other] for other in ties.keys() & reached), default=0.0)

    def _overlap(self, traits: Traits, circle: Circle) -> Overlap:
        return overlap(Circle([traits]).roster, circle.roster, self._network.counts)

    def _objection(self, traits: Traits, reach: _Reach, support: Overlap) -> Judgement | None:
        """What the rejected papers say. A co-author of a known paper never counts against."""
        if not self._rejected.members:
            return None
        strangers = Roster(
            (other for other in traits.coauthors if other.key not in self._known.roster.times),
            is_collaboration=traits.is_collaboration,
        )
        all_strangers = 0 < strangers.total == len(traits.coauthors)
        if all_strangers and self._has_rejected_team(traits):
            return Judgement(Verdict.NOT, LIKE_REJECTED, 0.0)
        against = overlap(strangers, self._rejected.roster, self._network.counts)
        if against.weight > max(support.weight, LOWEST_THRESHOLD):
            if support.weight > self._threshold:
                reason = "has co-authors of theirs, and of a paper answered with “Not them”"
                return Judgement(Verdict.UNSURE, reason, LIKELY)
            # One shared Lei Zhang is no more proof against a paper than for it.
            if against.weight > self._threshold:
                return Judgement(Verdict.NOT, LIKE_REJECTED, 0.0)
        foreign = _REJECTION_DISCOUNT * self._path(traits, reach.foreign)
        if all_strangers and foreign > max(self._path(traits, reach.own), LIKELY):
            reason = "its co-authors lead to a paper answered with “Not them”"
            return Judgement(Verdict.NOT, reason, 0.0)
        return None

    def _has_rejected_team(self, traits: Traits) -> bool:
        teams = ({coauthor.key for coauthor in other.coauthors} for other in self._rejected.members)
        return {coauthor.key for coauthor in traits.coauthors} in teams


def _reason(verdict: Verdict, evidence: Features, support: Overlap) -> str:
    if verdict is Verdict.THEIRS and support.weight:
        return support.reason
    if support.weight > _TELLING_OVERLAP:
        return f"{support.reason}, but a namesake may too"
    if verdict is Verdict.THEIRS and evidence.is_tied:
        return "co-authors tie it to their other papers"
    company = "no co-author in common"
    if support.coauthors:
        company = "shares only common co-author names"
    is_close = evidence.topic > _CLOSE_TOPIC
    if verdict is not Verdict.NOT and is_close:
        return f"{company}, but the topic is close to their work"
    if verdict is Verdict.THEIRS:
        return f"{company}, but a namesake is unlikely"
    if evidence.subjects < _FAR_SUBJECTS:
        return f"{company}, and the categories are far from their work"
    if not is_close:
        return f"{company}, and the topic is not close to their work"
    return f"{company}, and the name probably belongs to several people"
