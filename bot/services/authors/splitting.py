"""Splitting a name's stored papers into people, once for all servers."""

import asyncio
from typing import NamedTuple

from bot.rules import names
from bot.rules.people import grouping
from bot.rules.people.grouping import Namesake
from bot.services.authors import initials
from bot.services.authors.fair_cache import FairCache
from bot.services.authors.workload import Workload
from bot.services.papers import store
from bot.services.papers.lookup import read_papers
from bot.services.viewer import Viewer
from storage.database import Database
from storage.papers import authors

REMEMBERED_BYTES = 32 << 20  # room for 5,000 names, each with 100 papers by 25 people

# A name with many papers takes seconds to split, so new papers are added to the namesakes that are
# known. Once the name has grown by this share, it is split afresh.
MAX_GROWTH = 0.05
# A new paper is compared with those that share most of its first authors, and with the newest
# papers of the most published namesakes.
COMPARED_AUTHORS = 30
COMPARED_PAPERS = 10
COMPARED_NAMESAKES = 10


class _Split(NamedTuple):
    keys: frozenset[int]
    namesakes: list[Namesake]
    room: int  # for papers to be added before the name is split afresh


class Splitter:
    def __init__(self, db: Database, workload: Workload) -> None:
        self._db = db
        self._workload = workload
        self._splits = FairCache[_Split](REMEMBERED_BYTES)

    async def split(self, name: str, listed: list[int], viewer: Viewer) -> list[Namesake]:
        """The name's people, the most published first. `listed` are its papers, newest first."""
        keys = await self._evidence(name, listed)
        namesakes = self._recall(name, keys, viewer.owner)
        if namesakes is not None:
            return namesakes
        async with self._workload.turn(viewer):
            # Somebody else may have split the name while this viewer waited.
            namesakes = self._recall(name, keys, viewer.owner)
            if namesakes is not None:
                return namesakes
            extended = await self._extended(name, keys, viewer.owner)
            split = extended or await self._afresh(name, keys)
            self._splits.put(name, split, viewer.owner)
            return split.namesakes

    async def split_if_ready(
        self, name: str, listed: list[int], owner: int
    ) -> list[Namesake] | None:
        """The name's people if that takes no work, or else None."""
        return self._recall(name, await self._evidence(name, listed), owner)

    async def _evidence(self, name: str, listed: list[int]) -> list[int]:
        """All papers of the name. For initials, they include those of every full name that fits."""
        if names.is_initials_only(name):
            return await initials.with_full_names(self._db.read, name, listed)
        return listed

    async def _afresh(self, name: str, keys: list[int]) -> _Split:
        newest = keys[: store.EVIDENCE]
        papers = await read_papers(self._db.read, newest[::-1])
        namesakes = await asyncio.to_thread(grouping.split, name, papers)
        return _Split(frozenset(newest), namesakes, int(MAX_GROWTH * len(newest)))

    async def _extended(self, name: str, keys: list[int], owner: int) -> _Split | None:
        """The remembered split with the papers that have come since, or None if it will not do."""
        split = self._splits.get(name, owner)
        if not split or not split.keys.issubset(keys):
            return None
        added = [key for key in keys[: store.EVIDENCE] if key not in split.keys]
        if len(added) > split.room:
            return None
        db = self._db.read
        new = await read_papers(db, added)
        compared = set()
        for namesake in split.namesakes[:COMPARED_NAMESAKES]:
            compared.update(namesake.keys[:COMPARED_PAPERS])
        for paper in new:
            first_authors = paper.authors[:COMPARED_AUTHORS]
            closest = await authors.most_shared(db, first_authors, split.keys, COMPARED_PAPERS)
            compared.update(closest)
        known = await read_papers(db, list(compared))
        namesakes = await asyncio.to_thread(grouping.extend, name, split.namesakes, known, new)
        return _Split(split.keys.union(added), namesakes, split.room - len(added))

    def _recall(self, name: str, keys: list[int], owner: int) -> list[Namesake] | None:
        if not keys:
            return []
        split = self._splits.get(name, owner)
        if not split or not split.keys.issuperset(keys[: store.EVIDENCE]):
            return None
        if not split.keys.issubset(keys):  # a paper has lost the name, or has been pruned
            return None
        return split.namesakes
