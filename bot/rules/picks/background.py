"""The encoder: tf-idf, with what is usual learned from a sample of recent papers.

Besides how rare each term is, the sample shows themes, which are terms that come together. A third
of computer science says "large language model", so sharing all of those words means little.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from more_itertools import sliced

from bot.rules.picks import terms
from bot.rules.picks.terms import Counts, Terms
from bot.rules.picks.vectors import Floats, Positions, Vectors, find
from storage.models.paper import Text

# Raise this when the same text would get another vector, so that cached ones are not used.
RULE_VERSION = 1

SAMPLE = 3000  # papers; more would cost time and memory
PAIR_WEIGHT = 0.8
SMOOTHING = 3  # papers added to each term's count, so that no single rare word decides
THEMES = 64
RIDGE = 2  # a theme with this eigenvalue is discounted by half, and a stronger one by more
COMMON_TERMS = 2000  # themes are made of these
DENSE_TERMS = 256  # for the very commonest, a dense product is quicker than a sparse one

_ITERATIONS = 4
_TEXTS_AT_ONCE = 500


@dataclass(frozen=True)
class Background:
    vocabulary: Terms  # the terms of at least two papers, in order
    rarities: Floats  # their inverse document frequencies, and last that of any other term
    ranks: Positions  # 0 for the commonest; likewise with one more at the end
    themes: Floats  # a row for each common term by rank, and a column for each theme

    @classmethod
    def of(cls, sample: Sequence[Text]) -> "Background":
        counted = [terms.count(some) for some in sliced(sample, _TEXTS_AT_ONCE)]
        seen = np.concatenate([np.empty(0, np.uint32), *(counts.terms for counts in counted)])
        vocabulary, papers = np.unique(seen, return_counts=True)
        vocabulary, papers = vocabulary[papers > 1], papers[papers > 1]
        rarities = np.log((len(sample) + SMOOTHING + 1) / (np.append(papers, 0) + SMOOTHING))
        ranks = np.append((-papers).argsort(kind="stable").argsort(), COMMON_TERMS)
        no_themes = np.zeros((COMMON_TERMS, THEMES), np.float32)
        background = cls(vocabulary, rarities.astype(np.float32), ranks, no_themes)

        common = np.zeros((len(sample), COMMON_TERMS), np.float32)
        for counts, rows in zip(counted, sliced(common, _TEXTS_AT_ONCE), strict=True):
            _fill(rows, counts, *background._weigh(counts))
        return replace(background, themes=_themes(common))

    def encode(self, texts: Sequence[Text]) -> Vectors:
        counts = terms.count(texts)
        ranks, weights = self._weigh(counts)
        common = np.zeros((len(texts), COMMON_TERMS), np.float32)
        _fill(common, counts, ranks, weights)
        is_sparse = ranks >= DENSE_TERMS
        return Vectors(
            dense=common[:, :DENSE_TERMS].copy(),
            themes=common @ self.themes,
            sizes=np.bincount(counts.rows[is_sparse], minlength=len(texts)),
            terms=counts.terms[is_sparse],
            weights=weights[is_sparse],
        )

    def rarity(self, wanted: Terms) -> Floats:
        return self.rarities[self._positions(wanted)]

    def _weigh(self, counts: Counts) -> tuple[Positions, Floats]:
        """Each entry's rank and weight. A paper's weights have length 1."""
        positions = self._positions(counts.terms)
        weights = (1 + np.log(counts.counts)) * self.rarities[positions]
        weights[terms.is_pair(counts.terms)] *= PAIR_WEIGHT
        lengths = np.sqrt(np.bincount(counts.rows, weights**2))
        return self.ranks[positions], (weights / lengths[counts.rows]).astype(np.float32)

    def _positions(self, wanted: Terms) -> Positions:
        """Where each term is in the vocabulary, or the place after its end."""
        found, known = find(self.vocabulary, wanted)
        positions = np.full(len(wanted), len(self.vocabulary))
        positions[found] = known
        return positions


def _fill(common: Floats, counts: Counts, ranks: Positions, weights: Floats) -> None:
    """Put the weights of common terms into a matrix with a row for each paper."""
    is_common = ranks < COMMON_TERMS
    common[counts.rows[is_common], ranks[is_common]] = weights[is_common]


def _themes(common: Floats) -> Floats:
    """The strongest principal directions, each scaled by how much of it is to be discounted.

    They are found by subspace iteration from a fixed start, so the same sample gives the same.
    """
    basis = np.random.default_rng(0).standard_normal((COMMON_TERMS, THEMES), np.float32)
    for _ in range(_ITERATIONS):
        basis = np.linalg.qr(common.T @ (common @ basis)).Q
    projected = common @ basis
    strengths, rotation = np.linalg.eigh(projected.T @ projected)
    strengths = strengths.clip(min=0)
    themes: Floats = basis @ rotation * np.sqrt(strengths / (strengths + RIDGE))
    return themes
