"""Which bearer of a name a group means: probably the one who writes with others on its list.

The numbers were chosen with `benchmarks/suggestions.py` and `benchmarks/unchosen.py`.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

SMALL_TEAM = 8  # authors; the longer a list is than this, the more names meet on it by chance
UNCERTAIN_SHARE = 0.25  # of its weight, for a paper whose author may be the colleague's namesake
MOST_FOR_A_PAPER = 2.0  # so that one paper with many colleagues never outweighs ten with one
LEAST_WEIGHT = (
    0.85  # of a namesake who is pointed to; three papers with a common name just reach it
)
LEAD = 1.5  # a namesake is clearly ahead with more than this many times the weight of the next

# The more people bear a name, the likelier it is that one of them meets a colleague by chance.
FEW_NAMESAKES = 5  # up to this many, one colleague makes a suggestion safe
MANY_NAMESAKES = 30  # up to this many, two do; beyond it, three


@dataclass(frozen=True, order=True)
class Tie:
    """A paper of the name that also names someone else on the list."""

    colleague: str
    paper: int
    authors: int  # how many the paper has
    certain: bool  # that author is the colleague, and no namesake of theirs

    @property
    def weight(self) -> float:
        """1 for a small team with someone who is certainly the colleague, and otherwise less."""
        by_size = min(SMALL_TEAM / self.authors, 1.0)
        return by_size if self.certain else UNCERTAIN_SHARE * by_size


@dataclass(frozen=True)
class Suggestion:
    person: int  # an index into the people that were given
    colleagues: list[str]  # the closest first
    is_safe: bool  # to accept unread; otherwise it is only a hint


class Lead(NamedTuple):
    """What points to one namesake."""

    person: int  # an index into the people that were given
    colleagues: list[str]  # the closest first
    weight: float


def suggest(people: Sequence[Collection[int]], ties: Iterable[Tie]) -> Suggestion | None:
    """The one person whom the list points to. Each person is given by their papers."""
    ahead = leads(people, ties)
    if len(ahead) != 1:
        return None
    (lead,) = ahead
    is_safe = len(lead.colleagues) >= _colleagues_needed(len(people))
    return Suggestion(lead.person, lead.colleagues, is_safe)


def leads(people: Sequence[Collection[int]], ties: Iterable[Tie]) -> list[Lead]:
    """The person whom the list points to most, and any others who are not clearly behind."""
    person_of = {paper: person for person, papers in enumerate(people) for paper in papers}
    by_person = defaultdict(list)
    for tie in sorted(ties):
        if tie.paper in person_of:
            by_person[person_of[tie.paper]].append(tie)
    ranked = [_lead(person, theirs) for person, theirs in by_person.items()]
    ranked.sort(key=lambda lead: lead.weight, reverse=True)
    if not ranked or ranked[0].weight < LEAST_WEIGHT:
        return []
    return [lead for lead in ranked if LEAD * lead.weight >= ranked[0].weight]


def _lead(person: int, ties: Sequence[Tie]) -> Lead:
    """A second colleague says more than a second paper with the first, hence the square root."""
    joint: dict[str, float] = defaultdict(float)
    for tie in ties:
        joint[tie.colleague] += tie.weight
    weight = sum(map(math.sqrt, joint.values()))
    papers = {tie.paper for tie in ties}
    closest_first = sorted(joint, key=joint.__getitem__, reverse=True)
    return Lead(person, closest_first, min(weight, MOST_FOR_A_PAPER * len(papers)))


def _colleagues_needed(namesakes: int) -> int:
    if namesakes <= FEW_NAMESAKES:
        return 1
    return 2 if namesakes <= MANY_NAMESAKES else 3
