"""Whether a paper that carries a followed name is to be announced."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.rules import identity
from bot.rules.identity import Judgement, Verdict
from storage.models.paper import Paper


@dataclass(frozen=True)
class Dossier:
    """All that one server or user knows about a followed name."""

    name: str
    chosen: bool  # they have said which person of this name they mean
    claims: Mapping[int, bool]  # their answers: whether each paper is the person's
    papers: Sequence[
        Paper
    ]  # the name's stored papers, oldest first, less those to be judged: none may vouch for itself
    loaded: bool  # those are the whole catalogue

    def judge(self, paper: Paper, *, same_spelling: bool) -> Judgement:
        if (theirs := self.claims.get(paper.key)) is not None:
            return Judgement(Verdict.THEIRS if theirs else Verdict.NOT, identity.ANSWERED)
        if self.chosen and not self._claimed(True):
            return Judgement(Verdict.UNSURE, "the paper that identifies them has not loaded, or does not name them")
        judgement = self._by_evidence(paper, same_spelling)
        if judgement.verdict is Verdict.NOT and not self.loaded:
            return Judgement(Verdict.UNSURE, "their earlier papers have not loaded yet")
        return judgement

    def _by_evidence(self, paper: Paper, same_spelling: bool) -> Judgement:
        if same_spelling and self.chosen:
            return self._profile.judge(paper)
        # By name, every namesake is wanted until an answer says otherwise.
        if same_spelling and not self._strangers.reason(paper):
            return Judgement(Verdict.THEIRS, "")
        if reason := self._colleagues.reason(paper):
            return Judgement(Verdict.THEIRS, reason)
        if same_spelling:
            return Judgement(Verdict.NOT, identity.LIKE_REJECTED)
        return Judgement(Verdict.NOT, "the name is spelled differently, and no usual co-author confirms it")

    def _claimed(self, theirs: bool) -> list[Paper]:
        return [paper for paper in self.papers if self.claims.get(paper.key) is theirs]

    @cached_property
    def _unclaimed(self) -> list[Paper]:
        return [paper for paper in self.papers if paper.key not in self.claims]

    @cached_property
    def _profile(self) -> identity.Profile:
        return identity.Profile(self.name, self._claimed(True), self._claimed(False), self._unclaimed)

    @cached_property
    def _strangers(self) -> identity.CoauthorEvidence:
        return identity.CoauthorEvidence(self.name, self._claimed(False))

    @cached_property
    def _colleagues(self) -> identity.CoauthorEvidence:
        if self.chosen:
            return identity.CoauthorEvidence(self.name, self._profile.papers)
        untainted = [paper for paper in self._unclaimed if not self._strangers.reason(paper)]
        return identity.CoauthorEvidence(self.name, self._claimed(True) + untainted)
