"""What a paper reveals about one of its authors: company, words, subjects and place in the list."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import mul

from bot.rules.identity import background
from bot.rules.identity.authors import CROWD, Bylines, Coauthor, Signature
from bot.rules.identity.roster import Roster
from bot.rules.taxonomy import ALIASES, RETIRED
from storage.models.paper import Paper

_MOST_WORDS = 40
_TITLE_WEIGHT = 2.0
_COMMONEST_WORD = 1.5  # the rarity of a word that is in about a fifth of all papers
_FIELDS = {"cs": "cs", "eess": "cs", "stat": "cs", "math": "math", "q-bio": "q-bio", "econ": "econ", "q-fin": "econ"}

Vector = dict[str, float]
Direction = tuple[float, ...]  # of length 1, or empty if there is nothing to go by


@dataclass(frozen=True, slots=True, eq=False)
class Traits:
    paper: Paper
    coauthors: tuple[Coauthor, ...]
    roster: Roster
    words: Vector
    topic: Direction
    subjects: Vector
    signature: Signature


def traits_of(paper: Paper, bylines: Bylines) -> Traits:
    words = _words(paper)
    coauthors = bylines.sample(paper.authors)
    roster = Roster(coauthors, crowded=len(paper.authors) > CROWD)
    return Traits(paper, coauthors, roster, words, _topic(words), _subjects(paper), bylines.signature(paper.authors))


def direction(axes: Iterable[float]) -> Direction:
    values = list(axes)
    length = math.hypot(*values)
    return tuple([value / length for value in values]) if length else ()


def closeness(a: Sequence[float], b: Sequence[float]) -> float:
    """The cosine of two directions. `math.dist` is the fastest way to it."""
    return 1 - math.dist(a, b) ** 2 / 2 if a and b else 0.0


def _words(paper: Paper) -> Vector:
    rarity = background.rarities()["word"]
    weights = {stem: rarity[stem] for stem in background.stems(paper.abstract)}
    weights |= {stem: _TITLE_WEIGHT * rarity[stem] for stem in background.stems(paper.title)}
    telling = sorted(weights, key=weights.__getitem__, reverse=True)[:_MOST_WORDS]
    return _unit({stem: weights[stem] for stem in telling if rarity[stem] > _COMMONEST_WORD})


def _topic(words: Vector) -> Direction:
    topics = background.topics()
    listed = [stem for stem in words if stem in topics]
    weights = [words[stem] for stem in listed]
    return direction([sum(map(mul, weights, axis)) for axis in zip(*(topics[stem] for stem in listed), strict=True)])


def _subjects(paper: Paper) -> Vector:
    """Each category counts for itself, its archive and its field, so that neighbours are partly alike."""
    weights: Vector = {}
    for listed in paper.categories:
        code = RETIRED.get(listed) or ALIASES.get(listed, listed)
        archive = code.partition(".")[0]
        for level in (code, f"archive {archive}", f"field {_FIELDS.get(archive, 'physics')}"):
            weights[level] = 1.0
    return _unit(weights)


def _unit(vector: Vector) -> Vector:
    length = math.hypot(*vector.values())
    return {entry: weight / length for entry, weight in vector.items()}
