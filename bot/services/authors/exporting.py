"""A list of papers as files to download."""

import asyncio
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bot.formats import exports
from bot.services.authors.publications import Absence, Listing, Publications, Query
from bot.services.authors.workload import Workload
from bot.services.papers.lookup import Lookup
from storage.models.paper import Paper


@dataclass(frozen=True)
class ExportedList:
    listing: Listing
    files: list[exports.File]


class Exporting:
    def __init__(self, publications: Publications, lookup: Lookup, workload: Workload) -> None:
        self._publications = publications
        self._lookup = lookup
        self._workload = workload

    async def export(
        self,
        query: Query,
        form: exports.ExportFormat,
        limit: int,
        owner: int,
        user: int,
    ) -> ExportedList | Absence:
        """The author's whole list, in files of at most `limit` bytes."""
        listing = await self._publications.best(query, owner, user)
        if not listing.keys:
            return await self._publications.why_empty(listing, owner)
        async with self._workload.turn(owner, user):
            abandoned = threading.Event()
            papers = _until(abandoned, await self._lookup.stored(listing.keys))
            try:
                files = await asyncio.to_thread(
                    exports.package,
                    papers,
                    form,
                    title=query.title,
                    note=listing.caveat,
                    limit=limit,
                )
            finally:
                abandoned.set()
        return ExportedList(listing, files)


def _until(abandoned: threading.Event, papers: Iterable[Paper]) -> Iterator[Paper]:
    """The papers, which end their reader's thread once nobody waits for it.

    A thread cannot be cancelled, and the process would not exit before a long export was done.
    """
    for paper in papers:
        if abandoned.is_set():
            raise asyncio.CancelledError
        yield paper
