"""Putting the citing papers that a refresh has found into the outbox."""

import asyncio

from bot.rules import citations as rules
from bot.services import clock
from storage import citations_watches, outbox
from storage.database import Database
from storage.models.citations import Citation, CitingPaper, UntoldPaper

KEPT_AUTHORS = 5


async def queue(db: Database, wake_delivery: asyncio.Event) -> None:
    """Give each destination all its news at once, in the transaction that marks it as told."""
    for destination in await citations_watches.destinations_with_news(db.read):
        untold = await citations_watches.untold(db.read, destination)
        news = await asyncio.to_thread(_citations, untold)
        async with db.transaction() as tx:
            told = await citations_watches.mark_told(tx, destination, [paper.id for paper in untold])
            if told:
                fresh = [citation for citation in news if citation.citing.id in told]
                await outbox.add_citations(tx, destination, fresh, clock.now())
        wake_delivery.set()


def _citations(untold: list[UntoldPaper]) -> list[Citation]:
    news = []
    for paper in untold:
        authors = paper.authors
        citing = CitingPaper(paper.id, paper.title, paper.url, authors[:KEPT_AUTHORS], len(authors))
        is_own = any(rules.is_self_citation(name, authors) for name in paper.followed)
        news.append(Citation(citing, paper.cited, is_own))
    return news
