"""Renewing the index and the stored topics after the rules for words have changed.

Every process waits for this before it does anything else, so nothing is matched against an index
that is half renewed. Each batch commits with its position, and a restart goes on from there.
"""

import asyncio
import logging
import time
from dataclasses import dataclass

from more_itertools import chunked

from bot.rules import words
from storage import state
from storage.database import Database
from storage.papers import papers, search
from storage.papers.search import IndexedText, StoredText
from storage.subscriptions import topics

log = logging.getLogger(__name__)

PAPERS_AT_ONCE = 1000  # so that the write lock is held for a fraction of a second
TOPICS_AT_ONCE = 100
REPORT_SECONDS = 10


@dataclass(frozen=True)
class Renewal:
    """How far the renewal for one rule has come. It is stored, so new fields need defaults."""

    rule: int
    last_key: int = -1
    papers: int = 0
    finished: bool = False


@dataclass(frozen=True)
class Rewording:
    """A migration's request to bring the topics of an earlier release forward."""

    had_operators: bool


RENEWAL = state.Slot("index_renewal", Renewal)
REWORDING = state.Slot("rewording_topics", Rewording)


async def renew(db: Database) -> None:
    """Return once every paper and topic is read by today's rules."""
    await _reword_topics(db)
    total = await papers.count(db.read)
    next_report = 0.0
    while True:
        stored = await RENEWAL.get(db.read)
        progress = stored
        if not progress or progress.rule != words.RULE_VERSION:
            progress = Renewal(words.RULE_VERSION)
        if progress.finished:
            return
        if total and time.monotonic() >= next_report:
            _report(progress.papers, total)
            next_report = time.monotonic() + REPORT_SECONDS
        await _step(db, stored, progress)


def _report(done: int, total: int) -> None:
    """Log the progress as a warning, because terminal commands hide lower levels."""
    log.warning(
        "Updating the search index: %s of %s papers. If interrupted, it goes on at the next start.",
        f"{done:,}",
        f"{total:,}",
    )


async def _step(db: Database, stored: Renewal | None, progress: Renewal) -> None:
    """Renew the next batch of papers, or the topics if none is left."""
    texts = await search.texts_after(db.read, progress.last_key, PAPERS_AT_ONCE)
    changed = await asyncio.to_thread(_changed, texts)
    if texts:
        reached = Renewal(progress.rule, texts[-1].key, progress.papers + len(texts))
    else:
        await _store_topics(db, await topics.texts(db.read))
        reached = Renewal(progress.rule, finished=True)
    async with db.transaction() as tx:
        if await RENEWAL.get(tx) == stored:  # otherwise another process has done this batch
            await search.reindex(tx, changed)
            await RENEWAL.set(tx, reached)


def _changed(texts: list[StoredText]) -> dict[int, IndexedText]:
    changed = {}
    for text in texts:
        indexed = search.indexed_text(text.title, text.abstract, words.indexed)
        if indexed != text.indexed:
            changed[text.key] = indexed
    return changed


async def _reword_topics(db: Database) -> None:
    """Rewrite each topic that required all its words, so that it still does as a query."""
    rewording = await REWORDING.get(db.read)
    if not rewording:
        return
    texts = await topics.texts(db.read)
    reworded = {
        subscription: words.without_operators(topic)
        for subscription, topic in texts.items()
        if not (rewording.had_operators and words.is_query(topic))
    }
    await _store_topics(db, reworded)
    async with db.transaction() as tx:
        await REWORDING.clear(tx)


async def _store_topics(db: Database, texts: dict[int, str]) -> None:
    """Store the texts with their expressions. A text that is no query changes nothing."""
    for batch in chunked(texts.items(), TOPICS_AT_ONCE):
        async with db.transaction() as tx:
            for subscription, topic in batch:
                if words.is_query(topic):
                    await topics.reword(tx, subscription, topic, words.expression(topic))
