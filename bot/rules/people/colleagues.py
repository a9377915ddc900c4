"""Which bearer of a name a group means: probably the one who writes with others on its list."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

LARGE_AUTHOR_LIST = 50  # on a longer one, any two names meet by chance
FEWEST_WEAK_TIES = 2


@dataclass(frozen=True, order=True)
class Tie:
    """A paper of the name that also names someone else on the list."""

    colleague: str
    paper: int
    authors: int  # how many the paper has
    certain: bool  # that author is the colleague, and no namesake of theirs

    @property
    def is_strong(self) -> bool:
        return self.certain and self.authors <= LARGE_AUTHOR_LIST


@dataclass(frozen=True)
class Suggestion:
    person: int  # an index into the people that were given
    colleagues: list[str]  # the closest first


class _Score(NamedTuple):
    """Compared in this order."""

    sure_colleagues: int
    colleagues: int
    papers: int


def suggest(people: Sequence[Collection[int]], ties: Sequence[Tie]) -> Suggestion | None:
    """The person, each given by their papers, with most colleagues on the list. None for a draw."""
    person_of = {paper: person for person, papers in enumerate(people) for paper in papers}
    by_colleague: dict[str, dict[int, list[Tie]]] = defaultdict(lambda: defaultdict(list))
    for tie in ties:
        if tie.paper in person_of:
            by_colleague[tie.colleague][person_of[tie.paper]].append(tie)

    evidence: dict[int, list[list[Tie]]] = defaultdict(list)
    for by_person in by_colleague.values():
        for person, joint in by_person.items():
            # If several Wei Wangs write with some Yang Liu, that says nothing about any of them.
            is_telling = len(by_person) == 1 and len(joint) >= FEWEST_WEAK_TIES
            if is_telling or _any_strong(joint):
                evidence[person].append(joint)

    ranked = sorted(evidence, key=lambda person: _score(evidence[person]), reverse=True)
    scores = [_score(evidence[person]) for person in ranked]
    if not ranked or (len(ranked) > 1 and _is_draw(scores[0], scores[1])):
        return None
    closest_first = sorted(evidence[ranked[0]], key=lambda joint: _score([joint]), reverse=True)
    return Suggestion(ranked[0], [joint[0].colleague for joint in closest_first])


def _any_strong(joint: list[Tie]) -> bool:
    return any(tie.is_strong for tie in joint)


def _score(evidence: list[list[Tie]]) -> _Score:
    """`evidence` holds one person's ties, by colleague."""
    return _Score(sum(map(_any_strong, evidence)), len(evidence), sum(map(len, evidence)))


def _is_draw(best: _Score, second: _Score) -> bool:
    """A wrong suggestion costs papers, so between equals it takes over twice the joint papers."""
    has_as_many = best._replace(papers=0) == second._replace(papers=0)
    return has_as_many and best.papers <= 2 * second.papers
