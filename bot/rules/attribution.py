"""Whether a paper that carries a followed name is to be announced."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.rules import identity
from bot.rules.identity import Judgement, Verdict
from storage.paper import Paper


@dataclass(frozen=True)
class Dossier:
    """All that one server or user knows about a followed name."""

    name: str
    chosen: bool  # they have said which person of this name they mean
    claims: Mapping[int, bool]  # their answers: whether each paper is the person's
    papers: Sequence[Paper]  # the name's stored papers, oldest first
    loaded: bool  # those are the whole catalogue

    def judge(self, paper: Paper, *, same_spelling: bool) -> Judgement:
        if (theirs := self.claims.get(paper.key)) is not None:
            return Judgement(Verdict.THEIRS if theirs else Verdict.NOT, "someone here said so")
        if self.chosen and not self._claimed(True):
            return Judgement(Verdict.UNSURE, "the paper that identifies them has not loaded yet")
        judgement = self._by_evidence(paper, same_spelling)
        if judgement.verdict is Verdict.NOT and not self.loaded:
            return Judgement(Verdict.UNSURE, "their earlier papers have not loaded yet")
        return judgement

    def _by_evidence(self, paper: Paper, same_spelling: bool) -> Judgement:
        if same_spelling and self.chosen:
            return self._profile.judge(paper)
        # By name, every namesake is wanted until an answer says otherwise.
        if same_spelling and not self._vouch(self._claimed(False), paper):
            return Judgement(Verdict.THEIRS, "")
        if reason := self._vouch(self._own, paper):
            return Judgement(Verdict.THEIRS, reason)
        if same_spelling:
            return Judgement(Verdict.NOT, identity.LIKE_REJECTED)
        return Judgement(Verdict.NOT, "the name is spelled differently, and no usual co-author confirms it")

    def _vouch(self, evidence: Sequence[Paper], paper: Paper) -> str | None:
        # The paper may be stored already, and must not vouch for itself.
        others = [other for other in evidence if other.id != paper.id]
        return identity.vouch(self.name, others, [paper])[0] if others else None

    def _claimed(self, theirs: bool) -> list[Paper]:
        return [paper for paper in self.papers if self.claims.get(paper.key) is theirs]

    @cached_property
    def _unclaimed(self) -> list[Paper]:
        return [paper for paper in self.papers if paper.key not in self.claims]

    @cached_property
    def _profile(self) -> identity.Profile:
        return identity.Profile(self.name, self._claimed(True), self._claimed(False), self._unclaimed)

    @cached_property
    def _own(self) -> Sequence[Paper]:
        if self.chosen:
            return self._profile.papers
        if not (rejected := self._claimed(False)):
            return self.papers
        tainted = identity.vouch(self.name, rejected, self._unclaimed)
        return self._claimed(True) + [paper for paper, link in zip(self._unclaimed, tainted, strict=True) if not link]
