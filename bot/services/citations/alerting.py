"""Putting the citing papers that a refresh has found into the outbox."""

import asyncio
from collections import defaultdict

from bot.rules.citations import citations as rules
from bot.services import clock
from storage.citations import watches
from storage.database import Database
from storage.delivery import alerts
from storage.models.citations import Citation, CitingPaper, UntoldPaper

KEPT_AUTHORS = 5


async def queue(db: Database, wake_delivery: asyncio.Event) -> None:
    """Give each destination all its news at once, in the transaction that marks it as told."""
    for destination in await watches.destinations_with_news(db.read):
        async with db.transaction() as tx:
            untold = await watches.untold(tx, destination)
            await watches.mark_told(tx, destination, [paper.id for paper in untold])
            if untold:
                news = await asyncio.to_thread(_citations, untold)
                await alerts.add(tx, destination, news, _followers(untold))
        wake_delivery.set()


def _citations(untold: list[UntoldPaper]) -> list[Citation]:
    older = rules.older_ones(untold, clock.now().date())
    news = []
    for paper in untold:
        authors = paper.authors
        citing = CitingPaper(
            paper.id,
            paper.title,
            paper.url,
            authors[:KEPT_AUTHORS],
            len(authors),
            rules.title_mark(paper.title, authors),
        )
        cited = sorted({watch.paper for watch in paper.watches})
        followed = {watch.name for watch in paper.watches}
        is_own = any(rules.is_self_citation(name, authors) for name in followed)
        news.append(Citation(citing, tuple(cited), is_own, paper.id in older))
    return news


def _followers(untold: list[UntoldPaper]) -> dict[int, set[int]]:
    """The subscriptions behind each cited paper."""
    followers = defaultdict(set)
    for paper in untold:
        for watch in paper.watches:
            followers[watch.paper].add(watch.subscription)
    return followers
