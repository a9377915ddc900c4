"""What a paper reveals about one of its authors: company, words, subjects and place in the list."""

import math
from array import array
from collections.abc import Sequence
from functools import cached_property
from operator import mul

from bot.caches import cached_until_idle
from bot.rules.identity import background
from bot.rules.identity.bylines import LARGE_AUTHOR_LIST, Bylines
from bot.rules.papers.subjects import archive_of
from bot.rules.papers.taxonomy import ALIASES, RETIRED
from storage.models.paper import Paper

ARCHIVE = "archive "  # starts the entries of `Traits.subjects` that stand for an archive

_MOST_WORDS = 40
_TITLE_WEIGHT = 2.0
_COMMONEST_WORD = 1.5  # the rarity of a word that is in about a fifth of all papers
_FIELDS = {
    "cs": "cs",
    "eess": "cs",
    "stat": "cs",
    "math": "math",
    "q-bio": "q-bio",
    "econ": "econ",
    "q-fin": "econ",
}

Vector = dict[str, float]


class Traits:
    """A paper without its author roll. The text is read on demand, as most papers need none."""

    def __init__(self, paper: Paper, bylines: Bylines) -> None:
        self.key = paper.key
        self.coauthors = bylines.sample(paper.authors)
        self.is_collaboration = len(paper.authors) > LARGE_AUTHOR_LIST
        self.signature, self.place = bylines.signature(paper.authors)
        self.subjects = _subjects(paper.categories)
        self._title = paper.title
        self._abstract = paper.abstract

    @cached_property
    def words(self) -> Vector:
        """The most telling stems, weighted by rarity. The vector has length 1."""
        rarity = background.word_rarities()
        weights = {stem: rarity[stem] for stem in background.stems(self._abstract)}
        weights |= {stem: _TITLE_WEIGHT * rarity[stem] for stem in background.stems(self._title)}
        telling = sorted(weights, key=weights.__getitem__, reverse=True)[:_MOST_WORDS]
        return unit({stem: weights[stem] for stem in telling if rarity[stem] > _COMMONEST_WORD})

    @cached_property
    def topic(self) -> Sequence[float]:
        """A direction of length 1, or all zeros if the text has no known word."""
        topics = background.topics()
        listed = [stem for stem in self.words if stem in topics]
        weights = [self.words[stem] for stem in listed]
        axes = zip(*(topics[stem] for stem in listed), strict=True)
        values = [dot(weights, axis) for axis in axes]
        length = math.hypot(*values)
        if not length:
            return array("f", [0.0] * background.TOPIC_AXES)
        return array("f", [value / length for value in values])


def dot(a: Sequence[float], b: Sequence[float]) -> float:
    product: float = sum(map(mul, a, b))
    return product


def unit(vector: Vector) -> Vector:
    length = math.hypot(*vector.values())
    return {entry: weight / length for entry, weight in vector.items()}


def cosine(a: Vector, b: Vector) -> float:
    """The cosine of two vectors of length 1."""
    # fsum, so that the order of a set cannot change the result
    return math.fsum([a[entry] * b[entry] for entry in a.keys() & b.keys()])


@cached_until_idle(maxsize=1024)
def _subjects(categories: tuple[str, ...]) -> Vector:
    """Each category counts for itself, its archive and its field, so that neighbours are alike."""
    levels = []
    for listed in categories:
        code = RETIRED.get(listed) or ALIASES.get(listed, listed)
        archive = archive_of(code)
        field = _FIELDS.get(archive, "physics")
        if archive.startswith(("hep-", "nucl-")):  # hep-th and hep-ph count as one archive
            archive = archive.partition("-")[0]
        levels += [code, ARCHIVE + archive, f"field {field}"]
    return unit(dict.fromkeys(levels, 1.0))
