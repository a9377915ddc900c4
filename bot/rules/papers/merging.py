"""Combining two records of one paper."""

from dataclasses import replace

from storage.models.paper import Paper, Source


def merge(stored: Paper, incoming: Paper) -> Paper:
    """The better record, with its blanks filled from the other.

    A later version wins, then the better source, then the newcomer.
    """
    # Sorting is stable, so of two equal sources the newcomer counts as the better.
    poorer, better = sorted((stored, incoming), key=lambda paper: paper.source)
    order = _version_order(better, poorer)
    winner = better if order >= 0 else poorer
    loser = poorer if order >= 0 else better
    merged = replace(
        winner,
        published=better.published or poorer.published,
        abstract=winner.abstract or loser.abstract,
        categories=winner.categories or loser.categories,
        journal_ref=winner.journal_ref or loser.journal_ref,
        doi=winner.doi or loser.doi,
    )
    if order != 0:
        return merged
    # One version seen twice: only some sources give its number, or its time of day.
    dates = [paper.updated for paper in (winner, loser) if paper.updated]
    version = winner.version or _number(loser)
    return replace(merged, updated=max(dates, default=None), version=version)


def _version_order(a: Paper, b: Paper) -> int:
    """Positive if `a` is of a later version, negative if earlier, and 0 if the same or unknown."""
    if a.updated and b.updated and a.updated.date() != b.updated.date():
        return (a.updated.date() - b.updated.date()).days
    first = _number(a)
    second = _number(b)
    if first and second:
        return first - second
    return 0


def _number(paper: Paper) -> int | None:
    """The version's number, or None for a feed's record, which has no date to confirm it by."""
    return None if paper.source is Source.FEED else paper.version
