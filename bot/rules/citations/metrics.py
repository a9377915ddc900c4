"""Totals of citation stats, and the credit that must be shown with them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime

from storage.models.citations import CitationStats

# The API's licence requires the credit: https://www.semanticscholar.org/product/api/license
CREDIT = "Semantic Scholar"
CREDIT_URL = "https://www.semanticscholar.org/?utm_source=api"


@dataclass(frozen=True)
class Impact:
    """The citations of those of a person's papers whose counts are known."""

    papers: int
    citations: int
    h_index: int
    as_of: datetime  # of the oldest count


def impact(stats: Collection[CitationStats]) -> Impact | None:
    """None if no count is known. Papers that share a record at Semantic Scholar count once."""
    by_record = {
        each.record or position: each.citations
        for position, each in enumerate(stats)
        if each.citations is not None
    }
    counts = list(by_record.values())
    if not counts:
        return None
    oldest = min(each.read_at for each in stats if each.citations is not None)
    return Impact(len(counts), sum(counts), h_index(counts), oldest)


def h_index(counts: Iterable[int]) -> int:
    """The greatest h such that h of the papers have at least h citations each."""
    ranked = enumerate(sorted(counts, reverse=True), start=1)
    return sum(count >= rank for rank, count in ranked)


def as_of(stats: Iterable[CitationStats]) -> datetime | None:
    """When the oldest of the stats was fetched, or None if they are all empty."""
    dates = [each.read_at for each in stats if has_content(each)]
    return min(dates, default=None)


def has_content(stats: CitationStats) -> bool:
    return stats.citations is not None or bool(stats.venue or stats.doi)
