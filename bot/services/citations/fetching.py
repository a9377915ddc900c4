"""Asking Semantic Scholar for stats and citing papers, and storing each reply as it arrives."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from functools import partial

from bot.rules.citations import citations as rules
from bot.scholar.client import MAX_LISTED, MAX_PAGE, Scholar
from bot.scholar.errors import UnservableError
from bot.scholar.replies import CitingPage, KnownPaper
from bot.services import clock
from bot.services.citations.retrying import Retrier, SetAside
from storage.citations import citations, citing_lists, watches
from storage.database import Database
from storage.models import ids
from storage.models.citations import CitingList, CitingRecord
from storage.session import Session

# The service cuts a long list off. Later fetches stop here, short of where the first one did. An
# old paper that slides into view when records are merged is then not taken for a new one.
REREAD_DEPTH = 9000
WHOLE_FETCH_EVERY = timedelta(days=7)
SMALLEST_PAGE = 50  # a thousand papers of large collaborations are more than a reply can hold


class Fetcher:
    def __init__(self, db: Database, scholar: Scholar, retrier: Retrier, aside: SetAside) -> None:
        self._db = db
        self._scholar = scholar
        self._retrier = retrier
        self._aside = aside

    async def fetch_stats(self, papers: Sequence[int]) -> None:
        """Read one batch. If it cannot be served, read it in halves."""
        try:
            answers = await self._ask(papers, with_citing=False)
        except UnservableError:
            if len(papers) == 1:
                self._aside.add(papers[0])
                return
            middle = len(papers) // 2
            await self.fetch_stats(papers[:middle])
            await self.fetch_stats(papers[middle:])
            return
        async with self._db.transaction() as tx:
            await _save_stats(tx, answers)
            await _start_watches(tx, papers)

    async def note_uncited(self, papers: Sequence[int]) -> None:
        """Store the lists of papers with a count of 0, which takes no request."""
        async with self._db.transaction() as tx:
            await _save_lists(tx, dict.fromkeys(papers, 0), {})

    async def fetch_lists(self, lists: Sequence[CitingList]) -> None:
        """Read whole lists in one batch; if need be, in halves and at last page by page."""
        try:
            answers = await self._ask([one.paper for one in lists], with_citing=True)
        except UnservableError:
            if len(lists) == 1:
                await self.fetch_pages(lists[0])
                return
            middle = len(lists) // 2
            await self.fetch_lists(lists[:middle])
            await self.fetch_lists(lists[middle:])
            return
        whole = await self._save_batch(answers)
        for one in lists:
            if not answers[one.paper]:
                self._aside.add(one.paper)
            elif one.paper not in whole:
                await self.fetch_pages(one)

    async def fetch_pages(self, citing_list: CitingList) -> None:
        """Read a long list, from where it was left, until it explains the change in the count."""
        paper = citing_list.paper
        depth = _depth(citing_list)
        enough = await self._links_expected(citing_list)
        offset = citing_list.next_offset
        size = MAX_PAGE
        while size >= SMALLEST_PAGE:
            limit = min(size, depth - offset)
            request = partial(self._scholar.citing, ids.id_of(paper), offset, limit)
            try:
                page = await self._retrier.ask(request)
            except UnservableError:
                size //= 2
                continue
            if not offset and not page.citing and not page.next_offset:
                # Stored as the whole list, this would make all the old papers look new later.
                break
            offset = await self._save_page(citing_list, offset, page, enough)
            if not offset:
                return
        self._aside.add(paper)

    async def _ask(
        self,
        papers: Sequence[int],
        *,
        with_citing: bool,
    ) -> dict[int, KnownPaper | None]:
        arxiv_ids = [ids.id_of(paper) for paper in papers]
        request = partial(self._scholar.papers, arxiv_ids, with_citing=with_citing)
        return dict(zip(papers, await self._retrier.ask(request), strict=True))

    async def _save_batch(self, answers: Mapping[int, KnownPaper | None]) -> set[int]:
        """Store the stats and each whole list, and return the papers that had one."""
        counts = {}
        citing = {}
        for paper, answer in answers.items():
            if answer and answer.citing is not None:
                counts[paper] = answer.stats.citations or 0
                citing[paper] = answer.citing
        async with self._db.transaction() as tx:
            await _save_stats(tx, answers)
            await _save_lists(tx, counts, citing)
        return set(citing)

    async def _links_expected(self, citing_list: CitingList) -> int | None:
        """How many stored links would explain the new count, or None to read to the end."""
        if citing_list.listed is None or citing_list.next_offset or not citing_list.whole_at:
            return None
        gain = citing_list.citations - citing_list.listed
        if gain <= 0 or clock.now() - citing_list.whole_at > WHOLE_FETCH_EVERY:
            return None
        return gain + await citing_lists.count_links(self._db.read, citing_list.paper)

    async def _save_page(
        self,
        citing_list: CitingList,
        offset: int,
        page: CitingPage,
        enough: int | None,
    ) -> int:
        """Store the page, and return the offset of the next one to read, or 0 for none."""
        paper = citing_list.paper
        now = clock.now()
        next_offset = page.next_offset or 0
        async with self._db.transaction() as tx:
            if not offset:
                await citing_lists.begin(tx, {paper: citing_list.citations}, now)
            await citing_lists.add_links(tx, {paper: page.citing})
            if not offset < next_offset < _depth(citing_list):
                next_offset = 0
                await citing_lists.finish(tx, [paper], now)
            elif enough and await citing_lists.count_links(tx, paper) >= enough:
                next_offset = 0
            await citing_lists.advance(tx, paper, next_offset, now)
            await _start_watches(tx, [paper])
        return next_offset


def _depth(citing_list: CitingList) -> int:
    """How far down the list a fetch goes."""
    is_cut_off = citing_list.citations > MAX_LISTED
    if is_cut_off and citing_list.whole_at and citing_list.next_offset < REREAD_DEPTH:
        return REREAD_DEPTH
    return MAX_LISTED


async def _save_stats(tx: Session, answers: Mapping[int, KnownPaper | None]) -> None:
    stats = {paper: answer.stats if answer else None for paper, answer in answers.items()}
    await citations.save_stats(tx, stats, clock.now())


async def _save_lists(
    tx: Session,
    counts: Mapping[int, int],
    citing: Mapping[int, Sequence[CitingRecord]],
) -> None:
    now = clock.now()
    await citing_lists.begin(tx, counts, now)
    await citing_lists.add_links(tx, citing)
    await citing_lists.finish(tx, list(counts), now)
    await _start_watches(tx, list(counts))


async def _start_watches(tx: Session, papers: Sequence[int]) -> None:
    await watches.start(tx, papers, rules.day_of(clock.now()))
