"""One person's papers, grown through shared co-authors."""

from collections import Counter
from collections.abc import Sequence

from bot.rules import names
from bot.rules.identity.verdicts import Judgement, Verdict
from storage.paper import Paper


def _coauthors(name: str, paper: Paper) -> dict[str, str]:
    own = names.block(name)
    return {names.key(author): author for author in paper.authors if names.block(author) != own}


class Profile:
    def __init__(
        self, name: str, known: Sequence[Paper], rejected: Sequence[Paper] = (), others: Sequence[Paper] = ()
    ) -> None:
        self._name = name
        self.papers = list(known)
        self._taken = {paper.id for paper in (*known, *rejected)}
        self._circle = {key for paper in known for key in _coauthors(name, paper)}
        self._rejected = {key for paper in rejected for key in _coauthors(name, paper)}
        for paper in (*others, *others):
            self.observe(paper)

    def observe(self, paper: Paper) -> None:
        coauthors = _coauthors(self._name, paper)
        if paper.id not in self._taken and self._circle & coauthors.keys():
            self._taken.add(paper.id)
            self.papers.append(paper)
            self._circle.update(coauthors)

    def judge(self, paper: Paper) -> Judgement:
        coauthors = _coauthors(self._name, paper)
        if shared := [printed for key, printed in coauthors.items() if key in self._circle]:
            return Judgement(Verdict.THEIRS, f"shares co-authors: {', '.join(shared[:3])}")
        if self._rejected & coauthors.keys():
            return Judgement(Verdict.NOT, "has the co-authors of a paper marked as someone else's")
        if any(set(paper.categories) & set(own.categories) for own in self.papers):
            return Judgement(Verdict.UNSURE, "no co-author in common, but the subject is close to their work")
        return Judgement(Verdict.NOT, "no co-author in common, and the subject is far from their work")


def vouch(name: str, theirs: Sequence[Paper], candidates: Sequence[Paper]) -> list[str | None]:
    circle = {names.block(author) for paper in theirs for author in _coauthors(name, paper).values()}
    shared = [[a for a in _coauthors(name, paper).values() if names.block(a) in circle] for paper in candidates]
    return [f"shares co-authors: {', '.join(found[:3])}" if len(found) > 1 else None for found in shared]


def split(name: str, papers: Sequence[Paper]) -> list[list[Paper]]:
    people, left = [], list(papers)
    while left:
        people.append(Profile(name, left[:1], others=left).papers)
        taken = {paper.id for paper in people[-1]}
        left = [paper for paper in left if paper.id not in taken]
    return sorted(people, key=len, reverse=True)


def usual_coauthors(name: str, papers: Sequence[Paper], limit: int) -> list[tuple[str, int]]:
    lists = [_coauthors(name, paper) for paper in papers]
    printed = {key: author for coauthors in lists for key, author in coauthors.items()}
    return [(printed[key], n) for key, n in Counter(key for found in lists for key in found).most_common(limit)]
