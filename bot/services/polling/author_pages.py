"""Settling doubts by the page on which an author claims their own papers.

A paper that is on the page is theirs. One that is not may be theirs too: whoever submits a paper
appears at once, but a co-author has to claim it, perhaps days later. So the page is read again a
few times. See https://info.arxiv.org/help/authority.html
"""

import asyncio
import logging
from collections.abc import Collection
from dataclasses import replace
from datetime import timedelta

from bot.arxiv.errors import RefusedError
from bot.arxiv.search import Search
from bot.arxiv.turns import Priority
from bot.rules.people import following
from bot.services import clock
from storage.database import Database
from storage.models.matches import Match, Outcome
from storage.papers import papers
from storage.polling import author_pages, matches
from storage.session import Session
from storage.subscriptions import people, subscriptions

log = logging.getLogger(__name__)

PROVED = "their author page on arXiv lists it"
READ_AFTER_DAYS = (0, 1, 2, 4, 8, 16)
WATCHED_FOR = timedelta(days=21)  # which leaves time for the last reading after a holiday
PAGES_A_POLL = 10
SECONDS_A_POLL = 45.0  # doubtful posts wait for the end of the poll
MATCHES_AT_ONCE = 200


async def settle_doubts(db: Database, search: Search) -> None:
    """Read the pages that are due. Those that this poll has no time for stay due."""
    now = clock.now()
    due = await author_pages.due(db.read, now - WATCHED_FOR, now, READ_AFTER_DAYS, PAGES_A_POLL)
    deadline = asyncio.get_running_loop().time() + SECONDS_A_POLL
    for author_id in due:
        # Noted first, so that a page which always fails does not keep the others from their turn.
        async with db.transaction() as tx:
            await author_pages.note_asked(tx, author_id, clock.now())
        try:
            async with asyncio.timeout_at(deadline):
                page = await search.author_page(author_id, Priority.POLL)
        except RefusedError:  # the author may have closed their page
            continue
        except TimeoutError:
            log.warning("arXiv's author pages are slow. The poll goes on without them.")
            return
        await _prove_all(db, author_id, [paper.key for paper in page.papers])


async def _prove_all(db: Database, author_id: str, listed: Collection[int]) -> None:
    since = clock.now() - WATCHED_FOR
    while True:
        async with db.transaction() as tx:
            doubts = await author_pages.doubts(tx, author_id, listed, since, MATCHES_AT_ONCE)
            for doubt in doubts:
                await _prove(tx, doubt)
        if len(doubts) < MATCHES_AT_ONCE:
            return


async def _prove(tx: Session, doubt: Match) -> None:
    """Claim the paper and post it, as Yes does.

    The proof replaces Byline's own verdict, so it is what Undo returns to after a later answer.
    """
    subscription = await subscriptions.one(tx, doubt.subscription)
    paper = (await papers.get(tx, [doubt.paper]))[doubt.paper]
    await people.claim(tx, subscription.author.id, [paper.key], theirs=True)
    outcome = following.unless_filtered(Outcome.THEIRS, subscription.options, paper)
    proved = replace(doubt, outcome=outcome, reason=PROVED, likelihood=1)
    await matches.add(tx, [proved], clock.now())
