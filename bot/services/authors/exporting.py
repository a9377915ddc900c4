"""Any list of papers as files."""

import asyncio
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from bot.formats import exports
from bot.formats.exports import ExportFormat
from bot.formats.extras import Extras
from bot.services.authors.workload import Workload
from bot.services.papers.lookup import Lookup
from bot.services.papers.stats import StatsLookup
from bot.services.viewer import Viewer
from storage.models.paper import Paper


@dataclass(frozen=True)
class PaperList:
    keys: list[int]  # in the order to write them; a web page goes by date all the same
    title: str
    note: str = ""  # what a reader must know before trusting the list
    own_names: Mapping[int, Sequence[str]] = field(default_factory=dict)  # to set in bold, by key


class Exporter:
    def __init__(self, lookup: Lookup, stats: StatsLookup, workload: Workload) -> None:
        self._lookup = lookup
        self._stats = stats
        self._workload = workload

    async def package(
        self,
        listed: PaperList,
        form: ExportFormat,
        limit: int,
        viewer: Viewer,
    ) -> list[exports.File]:
        """Files of at most `limit` bytes, made in the turn of the server or user who asks."""
        async with self._workload.turn(viewer):
            papers, extras = await self._contents(listed, form)
            abandoned = threading.Event()
            try:
                return await asyncio.to_thread(
                    exports.package,
                    _until(abandoned, papers),
                    form,
                    title=listed.title,
                    note=listed.note,
                    extras=extras,
                    limit=limit,
                )
            finally:
                abandoned.set()

    async def pieces(self, listed: PaperList, form: ExportFormat) -> Iterator[bytes]:
        """One file of any size, for the terminal. Each piece is made as it is taken."""
        papers, extras = await self._contents(listed, form)
        return exports.stream(papers, form, title=listed.title, note=listed.note, extras=extras)

    async def _contents(self, listed: PaperList, form: ExportFormat) -> tuple[list[Paper], Extras]:
        papers = await self._lookup.stored(listed.keys)
        if form is ExportFormat.html:
            papers.sort(key=lambda paper: (paper.submitted, paper.key), reverse=True)
        years = sorted({paper.submitted.year for paper in papers}, reverse=True)
        stats = await self._stats.of(listed.keys) if self._stats.enabled else None
        return papers, Extras(stats, listed.own_names, years)


def _until(abandoned: threading.Event, papers: Iterable[Paper]) -> Iterator[Paper]:
    """Yield the papers, but stop the thread that reads them once `abandoned` is set.

    A thread cannot be cancelled, and the process would not exit before a long export was done.
    """
    for paper in papers:
        if abandoned.is_set():
            raise asyncio.CancelledError
        yield paper
