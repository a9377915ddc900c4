"""An author's work in figures."""

import asyncio
from collections import Counter
from dataclasses import dataclass

from bot.formats import chart
from bot.rules import identity
from storage.models.paper import Paper

TOP = 5


@dataclass(frozen=True)
class AuthorSummary:
    years: tuple[int, int]
    subjects: list[tuple[str, int]]  # primary ones, the commonest first
    coauthors: list[tuple[str, int]]
    latest: Paper
    counts: chart.Counts


async def summarise(name: str, papers: list[Paper]) -> AuthorSummary:
    """`papers` is newest first, and not empty."""
    return await asyncio.to_thread(
        lambda: AuthorSummary(
            years=(papers[-1].submitted.year, papers[0].submitted.year),
            subjects=Counter(paper.categories[0] for paper in papers if paper.categories).most_common(TOP),
            coauthors=identity.usual_coauthors(name, papers, TOP),
            latest=papers[0],
            counts=chart.counts(papers),
        )
    )
