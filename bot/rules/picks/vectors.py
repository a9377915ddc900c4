"""Papers as vectors, and how alike they are.

A vector has a dense part, in which most papers have a value, and a sparse part for rare terms.
Both together have length 1. An encoder that has no use for a part leaves it empty.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from bot.rules.picks.terms import Terms
from storage.models.paper import Text

Floats = NDArray[np.float32]
Positions = NDArray[np.intp]

_ROWS_AT_ONCE = 100  # two papers on one subject share dozens of terms, and each takes memory


@dataclass(frozen=True)
class Vectors:
    """A row for each paper. `terms` and `weights` hold the sparse parts, one after another."""

    dense: Floats
    themes: Floats  # how far the paper goes along with each theme that many papers have
    sizes: Positions  # of the sparse parts
    terms: Terms
    weights: Floats

    def __len__(self) -> int:
        return len(self.sizes)

    def take(self, rows: Positions) -> "Vectors":
        sizes = self.sizes[rows]
        entries = _ranges(self._starts[rows], sizes)
        return Vectors(
            self.dense[rows], self.themes[rows], sizes, self.terms[entries], self.weights[entries]
        )

    def cosines(self, other: "Vectors") -> Floats:
        """A row for each of these papers, and a column for each of the other's."""
        cosines = self.dense @ other.dense.T
        for first in range(0, len(self), _ROWS_AT_ONCE):
            rows = np.arange(first, min(first + _ROWS_AT_ONCE, len(self)))
            cosines[first : first + _ROWS_AT_ONCE] += other._index.products(self.take(rows))
        return cosines

    def explained(self, other: "Vectors") -> Floats:
        """The part of each cosine that common themes account for."""
        return self.themes @ other.themes.T

    @cached_property
    def _starts(self) -> Positions:
        return _starts(self.sizes)

    @cached_property
    def _index(self) -> "_Index":
        return _Index(self)


class Encoder(Protocol):
    """The step from text to vector. Scoring knows papers only through it."""

    def encode(self, texts: Sequence[Text]) -> Vectors: ...


def joined(parts: Sequence[Vectors]) -> Vectors:
    """The rows of all the parts, of which there must be at least one."""
    return Vectors(
        np.concatenate([part.dense for part in parts]),
        np.concatenate([part.themes for part in parts]),
        np.concatenate([part.sizes for part in parts]),
        np.concatenate([part.terms for part in parts]),
        np.concatenate([part.weights for part in parts]),
    )


def find(ordered: Terms, terms: Terms) -> tuple[NDArray[np.bool_], Positions]:
    """Which of the terms are among the ordered ones, and the position there of each that is."""
    positions = ordered.searchsorted(terms)
    found = positions < len(ordered)
    found[found] = ordered[positions[found]] == terms[found]
    return found, positions[found]


class _Index:
    """The sparse parts by term: for each, the papers that have it, and its weight in them."""

    def __init__(self, vectors: Vectors) -> None:
        order = vectors.terms.argsort()
        self._width = len(vectors)
        self._papers = np.repeat(np.arange(len(vectors)), vectors.sizes)[order]
        self._weights = vectors.weights[order]
        self._terms, self._sizes = np.unique(vectors.terms, return_counts=True)
        self._starts = _starts(self._sizes)

    def products(self, vectors: Vectors) -> Floats:
        """The dot product of each of these sparse parts with each of the indexed ones."""
        found, positions = find(self._terms, vectors.terms)
        rows = np.repeat(np.arange(len(vectors)), vectors.sizes)[found]
        sizes = self._sizes[positions]
        entries = _ranges(self._starts[positions], sizes)
        cells = np.repeat(rows * self._width, sizes) + self._papers[entries]
        shares = np.repeat(vectors.weights[found], sizes) * self._weights[entries]
        products = np.zeros(len(vectors) * self._width, np.float32)
        np.add.at(products, cells, shares)
        return products.reshape(len(vectors), self._width)


def _ranges(starts: Positions, sizes: Positions) -> Positions:
    """Ranges one after another: starts 5, 20 and sizes 2, 3 give 5, 6, 20, 21, 22."""
    return np.repeat(starts - _starts(sizes), sizes) + np.arange(int(sizes.sum()))


def _starts(sizes: Positions) -> Positions:
    """Where each part begins, if parts of these sizes lie one after another."""
    return np.cumsum(sizes, dtype=np.intp) - sizes
