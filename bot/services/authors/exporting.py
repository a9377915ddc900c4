"""Any list of papers as files."""

import asyncio
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from bot.formats import exports
from bot.formats.exports import ExportFormat
from bot.formats.extra.merging import Extra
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
    keys: list[int]  # in the order to write them; pages and feeds go by date all the same
    title: str
    people: Mapping[int, Sequence[TrackedPerson]] = field(default_factory=dict)  # by paper key
    is_complete: bool = True
    extra: Extra | None = None  # from the operator's .bib files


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
            works = await self.works(listed)
            header = self._header(listed, works)
            abandoned = threading.Event()
            try:
                return await asyncio.to_thread(
                    exports.package, _until(abandoned, _ordered(works, form)), form, header, limit
                )
            finally:
                abandoned.set()

    async def works(self, listed: PaperList) -> list[Work]:
        works = await self._works(listed, listed.keys)
        if not listed.extra:
            return works
        return listed.extra.merged(works, await self._works(listed, listed.extra.unlisted))

    async def _works(self, listed: PaperList, keys: list[int]) -> list[Work]:
        papers = await self._lookup.stored(keys)
        return await asyncio.to_thread(_described, listed, papers, await self._stats.of(keys))

    def pieces(self, listed: PaperList, works: list[Work], form: ExportFormat) -> Iterator[bytes]:
        """One file of any size, for the terminal. Each piece is made as it is taken."""
        return exports.stream(_ordered(works, form), form, self._header(listed, works))

    def _header(self, listed: PaperList, works: list[Work]) -> Header:
        header = Header(
            listed.title,
            is_complete=listed.is_complete,
            updated=clock.now().date(),
            has_citations=self._stats.enabled,
        )
        return header.describing(works)


def _ordered(works: list[Work], form: ExportFormat) -> list[Work]:
    if form not in (ExportFormat.html, ExportFormat.atom):
        return works
    return sorted(works, key=lambda work: (work.moment, work.id), reverse=True)


def _described(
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
