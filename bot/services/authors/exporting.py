"""Any list of papers as files."""

import asyncio
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from bot.formats import exports
from bot.formats.exports import ExportFormat
from bot.formats.works import Header, TrackedPerson, Work
from bot.services import clock
from bot.services.authors.workload import Workload
from bot.services.papers.lookup import Lookup
from bot.services.papers.stats import StatsLookup
from bot.services.viewer import Viewer
from storage.models.citations import CitationStats
from storage.models.paper import Paper


@dataclass(frozen=True)
class PaperList:
    keys: list[int]  # in the order to write them; a web page goes by date all the same
    title: str
    caveat: str = ""  # what the user who asked must know before trusting the list
    people: Mapping[int, Sequence[TrackedPerson]] = field(default_factory=dict)  # by paper key
    is_complete: bool = True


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
            works, header = await self._contents(listed, form)
            abandoned = threading.Event()
            try:
                return await asyncio.to_thread(
                    exports.package, _until(abandoned, works), form, header, limit
                )
            finally:
                abandoned.set()

    async def pieces(self, listed: PaperList, form: ExportFormat) -> Iterator[bytes]:
        """One file of any size, for the terminal. Each piece is made as it is taken."""
        works, header = await self._contents(listed, form)
        return exports.stream(works, form, header)

    async def _contents(self, listed: PaperList, form: ExportFormat) -> tuple[list[Work], Header]:
        papers = await self._lookup.stored(listed.keys)
        stats = await self._stats.of(listed.keys)
        works = await asyncio.to_thread(_works, listed, papers, stats)
        if form is ExportFormat.html:
            works.sort(key=lambda work: (work.moment, work.id), reverse=True)
        header = Header(
            listed.title,
            caveat=listed.caveat,
            is_complete=listed.is_complete,
            updated=clock.now().date(),
            has_citations=self._stats.enabled,
        )
        return works, header.describing(works)


def _works(
    listed: PaperList,
    papers: Iterable[Paper],
    stats: Mapping[int, CitationStats],
) -> list[Work]:
    return [
        Work.of_paper(paper, stats.get(paper.key), listed.people.get(paper.key, ()))
        for paper in papers
    ]


def _until(abandoned: threading.Event, works: Iterable[Work]) -> Iterator[Work]:
    """Yield the works, but stop the thread that reads them once `abandoned` is set.

    A thread cannot be cancelled, and the process would not exit before a long export was done.
    """
    for work in works:
        if abandoned.is_set():
            raise asyncio.CancelledError
        yield work
