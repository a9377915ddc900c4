"""Scoring papers against a group's many interests.

Each known paper is the centre of one interest, which also takes in the known papers that resemble
it. A paper scores by the interest that it fits best, so a minor interest is not averaged away.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from more_itertools import interleave_longest, take, unique_everseen

from bot.rules.picks.model import Interests, Known, Unwanted
from bot.rules.picks.vectors import Encoder, Floats, Vectors
from storage.models.paper import Text

# Time and memory grow with the square of the known papers, and old ones say little about today.
MOST_KNOWN = 800
MOST_UNWANTED = 300
MOST_OF_ONE_PERSON = 100

# Between these cosines, a known paper goes from no part in another's interest to a full part.
UNRELATED, RELATED = 0.015, 0.055
# Among more papers than this, chance likeness would join all interests, so those cosines rise.
SMALL_GROUP = 30
CROWDING = 0.5
# They also rise for a paper whose third nearest is closer than this. Otherwise thirty papers on one
# subject, each a little like a student's only paper, would swallow the student's interest.
COMPANY, CLOSE_COMPANY = 3, 0.1

# The bar for posting rises with the logarithm of the known papers, as the best chance match does.
BAR, BAR_RISE = 0.085, 0.013
OTHER_FIELD = 2  # the bar is this many times higher for a paper from another archive

# The most that "not for us" takes off a score, in the reader's own interest and in another's.
OWN_VETO, OTHERS_VETO = 0.8, 0.25


class Match(NamedTuple):
    key: int
    score: float
    passes: bool
    like: int  # the known paper that it is most like


def in_turns(papers: Sequence[Known] | Sequence[Unwanted], limit: int) -> list[int]:
    """The keys of everyone's newest paper, then of everyone's second newest, and so on."""
    by_person = defaultdict(set)
    for paper in papers:
        by_person[paper.whose].add(paper.key)
    newest = [sorted(keys, reverse=True)[:MOST_OF_ONE_PERSON] for keys in by_person.values()]
    return take(limit, unique_everseen(interleave_longest(*newest)))


def considered(interests: Interests) -> tuple[list[int], list[int]]:
    """The keys of the known and of the unwanted papers that a `Taste` should be made of."""
    members_first = sorted(interests.known, key=lambda paper: not paper.is_member)
    return in_turns(members_first, MOST_KNOWN), in_turns(interests.unwanted, MOST_UNWANTED)


class Taste:
    """What one place likes. There must be at least one known text."""

    def __init__(
        self,
        encoder: Encoder,
        interests: Interests,
        known: Sequence[Text],
        unwanted: Sequence[Text],
    ) -> None:
        self._encoder = encoder
        self._known = encoder.encode(known)
        self._keys = [text.key for text in known]
        self._rows = {key: row for row, key in enumerate(self._keys)}
        self._texts = known
        self._unwanted = encoder.encode(unwanted)
        self._unwanted_keys = [text.key for text in unwanted]
        self._blends = _blends(self._known)
        self._bar = BAR + BAR_RISE * math.log(len(known))
        self.members = {paper.whose for paper in interests.known if paper.is_member}
        self.people = _people(interests.known)
        self._objectors = _people(interests.unwanted)

    def match(self, texts: Sequence[Text]) -> list[Match]:
        """How each paper scores. Memory grows with their number, so pass some hundreds at once."""
        vectors = self._encoder.encode(texts)
        likeness = _likeness(vectors, self._known)
        scores = (likeness @ self._blends).max(axis=1)
        if len(self._unwanted):
            scores *= 1 - self._vetoes(vectors, likeness)
        nearest = likeness.argmax(axis=1)
        return [
            Match(text.key, score, self._passes(text, score, row), self._keys[row])
            for text, score, row in zip(texts, scores.tolist(), nearest.tolist(), strict=True)
        ]

    def is_part_of(self, key: int, centre: int) -> bool:
        """Whether one known paper is part of the interest around another."""
        return bool(self._blends[self._rows[key], self._rows[centre]])

    def _passes(self, text: Text, score: float, nearest: int) -> bool:
        """Fields use the same words for different things, as with "cluster" and "flow"."""
        if score < self._bar:
            return False
        ours, theirs = _archives(self._texts[nearest]), _archives(text)
        if ours and theirs and ours.isdisjoint(theirs):
            return score >= self._bar * OTHER_FIELD
        return True

    def _vetoes(self, vectors: Vectors, likeness: Floats) -> Floats:
        """The share of its score that a paper loses by being nearer to an unwanted paper.

        Only the nearest counts, so no number of answers can end someone else's interest.
        """
        dislike = _likeness(vectors, self._unwanted)
        vetoes = np.zeros(len(vectors), np.float32)
        wanted, unwanted = likeness.max(axis=1).clip(min=0), dislike.max(axis=1)
        for row in np.flatnonzero(unwanted > wanted):
            people = self.people[self._keys[likeness[row].argmax()]]
            objectors = self._objectors[self._unwanted_keys[dislike[row].argmax()]]
            most = OWN_VETO if people <= objectors else OTHERS_VETO
            vetoes[row] = most * (1 - wanted[row] / unwanted[row])
        return vetoes


def _likeness(some: Vectors, others: Vectors) -> Floats:
    likeness = some.cosines(others)
    likeness -= some.explained(others)
    return likeness


def _blends(known: Vectors) -> Floats:
    """A column for each interest, with each known paper's weight in it. Each has length 1."""
    cosines = known.cosines(known)
    crowding = max(1, len(known) / SMALL_GROUP) ** CROWDING
    company = np.sort(cosines, axis=1)[:, -1 - COMPANY :].min(axis=1, keepdims=True)
    strictness = np.maximum(crowding, company / CLOSE_COMPANY)
    blends: Floats = ((cosines / strictness - UNRELATED) / (RELATED - UNRELATED)).clip(0, 1)
    cosines -= known.explained(known)
    squared_lengths = np.einsum("ij,ij->j", cosines @ blends, blends)
    blends /= np.sqrt(squared_lengths.clip(min=1e-9))  # a paper without words has no length
    return blends


def _people(papers: Sequence[Known] | Sequence[Unwanted]) -> dict[int, set[str]]:
    people = defaultdict(set)
    for paper in papers:
        people[paper.key].add(paper.whose)
    return people


def _archives(text: Text) -> set[str]:
    return {category.partition(".")[0] for category in text.categories.split()}
