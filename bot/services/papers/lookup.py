"""Papers by their keys or ids."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from more_itertools import chunked

from bot.arxiv.client import Arxiv
from bot.arxiv.errors import ArxivError, UnknownError
from bot.arxiv.quota import Quota
from bot.arxiv.turns import Priority
from bot.errors import UserError
from bot.services.papers import store
from storage.database import Database
from storage.models import ids
from storage.models.paper import Paper, Source
from storage.papers import papers
from storage.session import Session

PAPERS_AT_ONCE = 25  # few, since each may have thousands of authors to decode


async def read_papers(db: Session, keys: Sequence[int]) -> list[Paper]:
    """Those of the papers that are stored, in the order asked for.

    An author who is on several is kept in memory once. A collaboration's thousand papers would
    otherwise take 200 MB.
    """
    known: dict[str, str] = {}
    stored = []
    for some in chunked(keys, PAPERS_AT_ONCE):
        for paper in (await papers.get(db, some)).values():
            authors = tuple(map(known.setdefault, paper.authors, paper.authors))
            stored.append(replace(paper, authors=authors))
    return stored


class Lookup:
    def __init__(self, db: Database, arxiv: Arxiv, quota: Quota) -> None:
        self._db = db
        self._arxiv = arxiv
        self._quota = quota

    async def stored(self, keys: list[int]) -> list[Paper]:
        return await read_papers(self._db.read, keys)

    async def get(self, paper_ids: list[str], user: int) -> list[Paper]:
        """Those of the papers that exist, and at least one. arXiv is asked for any not stored."""
        keys = [ids.key_of(paper_id) for paper_id in paper_ids]
        stored = await self.stored(keys)
        complete = {paper.key for paper in stored if paper.source is not Source.SEED}
        lacking = [ids.id_of(key) for key in keys if key not in complete]
        if lacking:
            # With something to show, any failure to get the rest is passed over.
            tolerated = UserError if stored else UnknownError
            with suppress(tolerated), self._quota.one(user):
                answers = await self._arxiv.papers(lacking, Priority.PERSON)
                async with self._db.transaction() as tx:
                    await store.save(tx, [paper for paper in answers.values() if paper])
            stored = await self.stored(keys)
        if not stored:
            raise UserError(
                f"arXiv has no paper {' or '.join(paper_ids)}. "
                "Check the id, or /search for its title."
            )
        return stored

    async def one(self, paper_id: str, user: int) -> Paper:
        (paper,) = await self.get([paper_id], user)
        return paper

    async def one_if_reachable(self, paper_id: str, user: int) -> Paper | None:
        """The paper, or None if it is not stored and arXiv cannot be asked."""
        with suppress(ArxivError):
            return await self.one(paper_id, user)
        return None
