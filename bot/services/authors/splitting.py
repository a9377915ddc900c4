"""Splitting a name's stored papers into people, once for all servers."""

import asyncio
from collections import OrderedDict
from typing import NamedTuple

from bot.rules import grouping, names
from bot.rules.grouping import Group
from bot.services.authors import initials
from bot.services.authors.workload import Workload
from bot.services.papers import store
from bot.services.papers.lookup import read_papers
from storage.database import Database

REMEMBERED_NAMES = 1000
REMEMBERED_PAPERS = 100_000


class _Split(NamedTuple):
    keys: frozenset[int]
    groups: list[Group]


class Splitter:
    def __init__(self, db: Database, workload: Workload) -> None:
        self._db = db
        self._workload = workload
        self._splits = OrderedDict[str, _Split]()  # the least recently used first

    async def groups(self, name: str, listed: list[int], owner: int, user: int) -> list[Group]:
        """The name's people, the most published first. `listed` are its papers, newest first."""
        keys = await self._evidence(name, listed)
        groups = self._recall(name, keys)
        if groups is not None:
            return groups
        async with self._workload.turn(owner, user):
            groups = self._recall(name, keys)  # another may have split it during the wait
            if groups is None:
                papers = await read_papers(self._db.read, keys[::-1])
                groups = await asyncio.to_thread(grouping.split, name, papers)
                self._remember(name, _Split(frozenset(keys), groups))
        return groups

    async def ready_groups(self, name: str, listed: list[int]) -> list[Group] | None:
        """The name's people if that takes no work, or else None."""
        return self._recall(name, await self._evidence(name, listed))

    async def _evidence(self, name: str, listed: list[int]) -> list[int]:
        """The papers to split. For initials, they include those of every full name that fits."""
        if names.is_initials_only(name):
            listed = await initials.with_full_names(self._db.read, name, listed)
        return listed[: store.EVIDENCE]

    def _recall(self, name: str, keys: list[int]) -> list[Group] | None:
        if not keys:
            return []
        split = self._splits.get(name)
        if not split or split.keys != frozenset(keys):
            return None
        self._splits.move_to_end(name)
        return split.groups

    def _remember(self, name: str, split: _Split) -> None:
        self._splits[name] = split
        self._splits.move_to_end(name)
        papers = sum(len(known.keys) for known in self._splits.values())
        while papers > REMEMBERED_PAPERS or len(self._splits) > REMEMBERED_NAMES:
            _, oldest = self._splits.popitem(last=False)
            papers -= len(oldest.keys)
