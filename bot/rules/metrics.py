"""Citation figures in sum, and the credit that must stand beside them."""

from collections.abc import Iterable
from datetime import datetime

from storage.models.citations import Figures

# Its licence asks for the credit: https://www.semanticscholar.org/product/api/license
CREDIT = "Semantic Scholar"
CREDIT_URL = "https://www.semanticscholar.org/?utm_source=api"


def h_index(counts: Iterable[int]) -> int:
    """The greatest h such that h of the papers have at least h citations each."""
    ranked = enumerate(sorted(counts, reverse=True), start=1)
    return sum(count >= rank for rank, count in ranked)


def as_of(figures: Iterable[Figures]) -> datetime | None:
    """When the oldest of the figures was read. None if they say nothing."""
    dates = [each.read_at for each in figures if has_content(each)]
    return min(dates, default=None)


def has_content(figures: Figures) -> bool:
    return figures.citations is not None or bool(figures.venue or figures.doi)
