"""Checking that a paper which a user gives as someone's does name them."""

import asyncio
from collections.abc import Iterable

from bot.rules.names import signatures
from bot.services.papers.lookup import read_papers
from storage.session import Session


async def confirmed(
    db: Session,
    name: str,
    claimed: Iterable[int],
    listed: Iterable[int],
) -> set[int]:
    """The claimed papers that are stored and name the person, if only by initials.

    `listed` are the name's papers by `store.keys_of`, which need no check. Others do, because a
    claim is accepted unseen from a file, or while arXiv cannot be asked.
    """
    claimed = set(claimed)
    unlisted = claimed.difference(listed)
    papers = await read_papers(db, list(unlisted))
    naming = await asyncio.to_thread(
        lambda: {paper.key for paper in papers if signatures.signature(name, paper.authors)},
    )
    return (claimed - unlisted) | naming
