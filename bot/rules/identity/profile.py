"""One person among the bearers of a name, and whether a paper is theirs."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from bot.rules.identity import initials, model
from bot.rules.identity.circle import Circle
from bot.rules.identity.model import Features
from bot.rules.identity.network import LIKELY, STRONG, Chances, Network, probability
from bot.rules.identity.roster import LOWEST_THRESHOLD, Overlap, Roster, overlap, threshold
from bot.rules.identity.traits import Traits
from bot.rules.identity.verdicts import LIKE_REJECTED, Judgement, Verdict

# If known and rejected papers lead to a paper about equally, it stays the person's, because
# missing a paper is the worse error.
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

    `vouched` papers are outside the network, and co-authors have shown them to be the person's.

    A paper that is judged must be unanswered. It is never evidence for itself, so it is judged
    alike whether or not the network holds it.
    """

    def __init__(
        self,
        network: Network,
        known: Sequence[Traits],
        rejected: Sequence[Traits] = (),
        vouched: Sequence[Traits] = (),
    ) -> None:
        self._network = network
        self._known = Circle(known)
        self._rejected = Circle(rejected)
        self._vouched = vouched
        self._threshold = threshold(network.counts.rarity(network.bylines.owner.key))

    @property
    def circle(self) -> Circle:
        """The papers that co-authors tie to the person."""
        return self._whole_reach.circle

    def circle_without(self, traits: Traits) -> Circle:
        """The circle as it would be without this paper."""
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
        """The evidence that the model weighs for this paper."""
        return self._features(traits, self._reach_without(traits))

    def _features(self, traits: Traits, reach: _Reach) -> Features:
        network = self._network
        team = network.reach([traits], avoiding=set(reach.circle.papers), weakest=LIKELY)
        archives = Circle([traits]).archives
        connection = model.Connection(
            path=self._path(traits, reach.own),
            direct_overlap=self._overlap(traits, self._known).weight,
            support=self._overlap(traits, reach.circle).weight,
            other_papers=len(network.papers) - (traits.key in network.papers),
            place=traits.place,
            reached_papers=len(reach.own),
            other_archive=_are_apart(archives, reach.circle.archives),
        )
        evidence = model.features(network, reach.circle, Circle(team), connection)
        if traits.signature.is_initials and not network.bylines.owner.is_initials:
            bearers = initials.expected(network, traits.signature, reach.circle)
            return evidence._replace(commonness=max(evidence.commonness, math.log(bearers)))
        return evidence

    @cached_property
    def _whole_reach(self) -> _Reach:
        return self._reach([])

    def _reach_without(self, traits: Traits) -> _Reach:
        whole = self._whole_reach
        if traits in whole.own or traits in whole.foreign:
            return self._reach([traits])
        return whole

    def _reach(self, left_out: list[Traits]) -> _Reach:
        known = [*self._known.papers, *self._vouched]
        rejected = self._rejected.papers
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
        """The verdict if rejected papers speak against this one, and otherwise None.

        A co-author who is also on a known paper never counts against it.
        """
        if not self._rejected.papers:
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
            # A common co-author, such as Lei Zhang, is too weak to prove a paper theirs, and so
            # also too weak to reject it.
            if against.weight > self._threshold:
                return Judgement(Verdict.NOT, LIKE_REJECTED, 0.0)
        foreign = _REJECTION_DISCOUNT * self._path(traits, reach.foreign)
        if all_strangers and foreign > max(self._path(traits, reach.own), LIKELY):
            reason = "its co-authors lead to a paper answered with “Not them”"
            return Judgement(Verdict.NOT, reason, 0.0)
        return None

    def _has_rejected_team(self, traits: Traits) -> bool:
        teams = ({coauthor.key for coauthor in other.coauthors} for other in self._rejected.papers)
        return {coauthor.key for coauthor in traits.coauthors} in teams


def _are_apart(a: set[str], b: set[str]) -> bool:
    """Whether two sets of archives are both known, and share none."""
    return bool(a and b) and a.isdisjoint(b)


def _reason(verdict: Verdict, evidence: Features, support: Overlap) -> str:
    """What the co-authors say, and then what decided. No reason serves both Unsure and Not."""
    if verdict is Verdict.THEIRS and support.weight:
        return support.reason
    if verdict is Verdict.THEIRS and evidence.is_tied:
        return "co-authors tie it to their other papers"
    if support.weight > _TELLING_OVERLAP:
        doubt = "a namesake may too" if verdict is Verdict.UNSURE else "little else fits their work"
        return f"{support.reason}, but {doubt}"
    company = (
        "shares only common co-author names" if support.coauthors else "no co-author in common"
    )
    if verdict is Verdict.NOT:
        return f"{company}, and {_against(evidence)}"
    return f"{company}, but {_in_favour(verdict, evidence)}"


def _in_favour(verdict: Verdict, evidence: Features) -> str:
    if evidence.topic > _CLOSE_TOPIC:
        return "the topic is close to their work"
    if verdict is Verdict.THEIRS:
        return "a namesake is unlikely"
    if evidence.is_rare_name:
        return "few people have this name"
    return "it could be a new line of their work"


def _against(evidence: Features) -> str:
    if evidence.subjects < _FAR_SUBJECTS:
        return "the categories are far from their work"
    if evidence.topic <= _CLOSE_TOPIC:
        return "the topic is not close to their work"
    return "the name probably belongs to several people"
