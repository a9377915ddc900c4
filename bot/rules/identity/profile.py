"""One person among the bearers of a name, and whether a paper is theirs."""

import math
from collections.abc import Sequence
from functools import cached_property

from bot.rules.identity import model
from bot.rules.identity.authors import Bylines
from bot.rules.identity.circle import Circle
from bot.rules.identity.linking import Circles
from bot.rules.identity.roster import LOWEST_BAR, Overlap, Roster, overlap, sharing
from bot.rules.identity.traits import Traits, traits_of
from bot.rules.identity.verdicts import ANSWERED, LIKE_REJECTED, Judgement, Verdict
from storage.models.paper import Paper

_CLOSE_TOPIC = 0.3
_FAR_SUBJECTS = 0.3


class Profile:
    """`known` papers are the person's and `rejected` ones are not. `others` bear the name too, oldest first.

    A paper is judged alike whether it is the last of `others` or not among them: it is never evidence for itself.
    """

    def __init__(
        self, name: str, known: Sequence[Paper], rejected: Sequence[Paper] = (), others: Sequence[Paper] = ()
    ) -> None:
        self._bylines = Bylines(name)
        self._circles = Circles(self._bylines.owner.rarity)
        self._traits = {paper.id: traits_of(paper, self._bylines) for paper in (*known, *rejected, *others)}
        self._own = self._circles.found((self._traits[paper.id] for paper in known), pinned=True)
        self._foreign = self._circles.found((self._traits[paper.id] for paper in rejected), pinned=True)
        self._known, self._rejected = Circle(self._own.members), Circle(self._foreign.members)
        self._answered = set(self._circles.homes)
        for traits in self._traits.values():
            self._circles.add(traits)

    @cached_property
    def papers(self) -> list[Paper]:
        """Those of `known` and `others` that are the person's, in the order given."""
        return [
            traits.paper
            for paper_id, traits in self._traits.items()
            if self._circles.homes[paper_id] is self._own or self.judge(traits.paper).verdict is Verdict.THEIRS
        ]

    def judge(self, paper: Paper) -> Judgement:
        found = self.weigh(paper)
        if isinstance(found, Judgement):
            return found
        verdict = model.fitted("judge").verdict(found)
        likelihood = 1 / (1 + math.exp(-model.fitted("judge").log_odds(found)))
        return Judgement(verdict, _reason(verdict, found), likelihood)

    def weigh(self, paper: Paper) -> Judgement | model.Evidence:
        """The judgement if answers or co-authors settle it, or else what the model has to go by."""
        traits = self._traits.get(paper.id)
        if not traits or traits.paper is not paper:
            traits = traits_of(paper, self._bylines)
        home = self._circles.home_of(traits)
        if paper.id in self._answered:
            return Judgement(Verdict.THEIRS if home is self._own else Verdict.NOT, ANSWERED)
        if not self._own.members:
            return Judgement(Verdict.UNSURE, "no paper of theirs is known yet")
        support = overlap(traits.roster, self._roster_without(paper))
        if objection := self._objection(traits, support):
            return objection
        if home is self._own:
            reason = sharing(support.coauthors) if support.coauthors else "co-authors tie it to their other papers"
            return Judgement(Verdict.THEIRS, reason)
        if home is self._foreign:
            return Judgement(Verdict.NOT, "its co-authors lead to a paper answered with “Not them”")
        stored = self._circles.homes
        others = len(stored) + (paper.id not in stored) - home.size
        return model.evidence(home, self._own, others, self._circles.ceiling)

    def _roster_without(self, paper: Paper) -> Roster:
        if self._circles.homes.get(paper.id) is not self._own:
            return self._own.roster
        return Roster.of(traits.roster for traits in self._own.members if traits.paper.id != paper.id)

    def _objection(self, traits: Traits, support: Overlap) -> Judgement | None:
        """What the rejected papers say. A co-author who is on a known paper too never counts against."""
        strangers = [coauthor for coauthor in traits.coauthors if coauthor.key not in self._known.roster.counts]
        keys = {coauthor.key for coauthor in strangers}
        same_team = any(keys == other.roster.counts.keys() for other in self._rejected.members)
        if same_team and 0 < len(strangers) == len(traits.coauthors):
            return Judgement(Verdict.NOT, LIKE_REJECTED)
        against = overlap(Roster(strangers, crowded=traits.roster.crowded), self._rejected.roster)
        if against.weight <= max(support.weight, LOWEST_BAR):
            return None
        if support.weight > self._circles.bar:
            return Judgement(Verdict.UNSURE, "has co-authors of theirs, and of a paper answered with “Not them”")
        # One shared Lei Zhang is no more proof against a paper than for it.
        return Judgement(Verdict.NOT, LIKE_REJECTED) if against.weight > self._circles.bar else None


def _reason(verdict: Verdict, found: model.Evidence) -> str:
    company = "shares only common co-author names" if found.weak_tie else "no co-author in common"
    close = found.features.topic > _CLOSE_TOPIC
    if verdict is Verdict.THEIRS:
        return f"{company}, but {'the topic is close to their work' if close else 'a namesake is unlikely'}"
    if found.subjects is not None and found.subjects < _FAR_SUBJECTS:
        return f"{company}, and the categories are far from their work"
    if not close:
        return f"{company}, and the topic is not close to their work"
    if verdict is Verdict.UNSURE:
        return f"{company}, but the topic is close to their work"
    return f"{company}, and the name probably belongs to several people"
