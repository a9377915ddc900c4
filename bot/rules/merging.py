"""Combining two records of one paper."""

from dataclasses import replace

from storage.models.paper import Paper, Source


def merge(stored: Paper, incoming: Paper) -> Paper:
    """A later version wins, then the better source, then the newcomer. The loser fills the winner's blanks."""
    order = _version_order(incoming, stored)
    incoming_wins = order > 0 or (order == 0 and incoming.source >= stored.source)
    winner, loser = (incoming, stored) if incoming_wins else (stored, incoming)
    better, poorer = (incoming, stored) if incoming.source >= stored.source else (stored, incoming)
    merged = replace(
        winner,
        published=better.published or poorer.published,
        abstract=winner.abstract or loser.abstract,
        categories=winner.categories or loser.categories,
        journal_ref=winner.journal_ref or loser.journal_ref,
        doi=winner.doi or loser.doi,
    )
    if order:
        return merged
    # One version seen twice: only some sources give its number, or its time of day.
    dates = [paper.updated for paper in (winner, loser) if paper.updated]
    return replace(merged, updated=max(dates, default=None), version=winner.version or _number(loser))


def _version_order(a: Paper, b: Paper) -> int:
    """Positive if `a` is of a later version, negative if earlier, and 0 if the same or there is no telling."""
    days = (a.updated.date() - b.updated.date()).days if a.updated and b.updated else 0
    first, second = _number(a), _number(b)
    return days or (first - second if first and second else 0)


def _number(paper: Paper) -> int | None:
    """A feed's record has no date, so its number cannot be set against another source's record."""
    return None if paper.source is Source.FEED else paper.version
