"""The query API, and the author feeds that share its format.

https://info.arxiv.org/help/api/user-manual.html, with its source at
https://github.com/arXiv/arxiv-search
"""

import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any

from more_itertools import chunked

from bot.arxiv import records
from bot.arxiv.errors import ArxivError, RefusedError
from bot.arxiv.gate import Gate, Service
from bot.arxiv.turns import Priority
from bot.rules.papers import references
from bot.rules.text import accents
from bot.rules.text.wrapping import one_line, unwrap
from storage.models.catalogues import SearchCursor
from storage.models.paper import Paper

MAX_QUERY_BYTES = 3600  # once encoded; arXiv refuses a request line over 4,094
# arXiv answers 500 beyond 10,000 results, and sooner for some page sizes, because it counts in
# rounded pages (search/services/index/__init__.py). This leaves room for that.
MAX_OFFSET = 9000
SMALLEST_PAGE = 25
FIRST_PAGE = 100
LARGEST_PAGE = 500
AUTHORS_A_PAGE = 30_000
IDS_AT_ONCE = 150  # old-style ids take up to 23 bytes each
OVERLAP = 5  # papers submitted in the same second have no fixed order from one page to the next


@dataclass(frozen=True)
class Results:
    papers: list[Paper]
    entries: int  # on this page, readable or not
    total: int
    unreadable: Sequence[str] = ()  # the paper ids of the entries that were skipped


@dataclass(frozen=True)
class AuthorPage:
    name: str
    papers: list[Paper]


def by_authors(terms: Iterable[str]) -> str:
    return " OR ".join(f'au:"{term}"' for term in terms)


class Search:
    def __init__(
        self,
        gate: Gate,
        url: str,
        author_url: str,
        note_unreadable: Callable[[Sequence[str]], Awaitable[None]],
    ) -> None:
        self._gate = gate
        self._url = url
        self._author_url = author_url
        self._note_unreadable = note_unreadable

    async def page(
        self,
        query: str,
        priority: Priority,
        *,
        order: str = "submittedDate",
        start: int = 0,
        size: int = FIRST_PAGE,
    ) -> Results:
        arguments = {
            "search_query": query,
            "sortBy": order,
            "start": str(start),
            "max_results": str(size),
        }
        return await self._fetch(arguments, priority)

    async def pages(
        self,
        query: str,
        priority: Priority,
        cursor: SearchCursor,
    ) -> AsyncIterator[tuple[list[Paper], SearchCursor | None]]:
        """Each page from the cursor on, newest first, with the cursor of the next or None.

        Pages overlap a little. After a person's first page the priority drops, so that other
        people's first pages go ahead of their later ones.
        """
        while True:
            bounded = _bounded(query, cursor)
            results = await self.page(bounded, priority, start=cursor.start, size=cursor.size)
            # Pages overlap, so a later page always has entries, even at the end.
            if not cursor.is_first and not results.entries:
                raise ArxivError("an empty page in place of results")
            following = _following(cursor, results)
            yield results.papers, following
            if not following:
                return
            cursor = following
            if priority is Priority.PERSON:
                priority = Priority.MORE

    async def all(
        self,
        query: str,
        priority: Priority,
        *,
        size: int = FIRST_PAGE,
    ) -> AsyncIterator[list[Paper]]:
        """Every result once, newest first, page by page."""
        seen = set[str]()
        async for papers, _ in self.pages(query, priority, SearchCursor(size)):
            yield [paper for paper in papers if paper.id not in seen]
            seen.update(paper.id for paper in papers)

    async def by_ids(self, paper_ids: list[str], priority: Priority) -> dict[str, Paper | None]:
        """The paper for each id, or None if arXiv has no such paper.

        An id whose record is unreadable is left out, since that paper does exist.
        """
        answers: dict[str, Paper | None] = {}
        for batch in chunked(paper_ids, IDS_AT_ONCE):
            arguments = {"id_list": ",".join(batch), "max_results": str(len(batch))}
            results = await self._fetch(arguments, priority)
            answers |= {paper_id: None for paper_id in batch if paper_id not in results.unreadable}
            answers |= {paper.id: paper for paper in results.papers}
        return answers

    async def author_page(self, author_id: str, priority: Priority) -> AuthorPage:
        """The papers that an author has claimed. Raises UnknownError if they have no page.

        https://info.arxiv.org/help/author_identifiers.html
        """
        url = f"{self._author_url}/{author_id}.atom"
        return await self._gate.fetch(Service.AUTHORS, url, {}, parse_author_page, priority)

    async def _fetch(self, arguments: dict[str, str], priority: Priority) -> Results:
        results = await self._gate.fetch(Service.SEARCH, self._url, arguments, parse, priority)
        await self._note_unreadable(results.unreadable)
        return results


def _bounded(query: str, cursor: SearchCursor) -> str:
    if not cursor.submitted_by:
        return query
    return f"({query}) AND submittedDate:[199101010000 TO {cursor.submitted_by:%Y%m%d%H%M}]"


def _following(cursor: SearchCursor, results: Results) -> SearchCursor | None:
    """The cursor of the next page, or None after the last.

    arXiv refuses offsets near 10,000. Before that, paging starts again at offset 0, among the
    papers submitted up to the oldest one so far.
    """
    end = cursor.start + results.entries
    if end >= results.total:
        return None
    size = _page_size(results)
    start = end - min(OVERLAP, results.entries - 1)
    if start + size <= MAX_OFFSET:
        return SearchCursor(size, start, cursor.submitted_by)
    submitted_by = results.papers[-1].submitted.replace(second=0) + timedelta(minutes=1)
    if cursor.submitted_by and submitted_by >= cursor.submitted_by:
        raise RefusedError("more papers from one minute than its search will list")
    return SearchCursor(size, 0, submitted_by)


def _page_size(results: Results) -> int:
    """How many papers to ask for, so that a page of such papers is not huge."""
    authors = sum(len(paper.authors) for paper in results.papers)
    fitting = AUTHORS_A_PAGE * results.entries // max(authors, 1)
    return max(SMALLEST_PAGE, min(fitting, LARGEST_PAGE))


def parse(body: bytes) -> Results:
    feed = records.read_feed(body)
    # A failure can come as a feed of one entry: search/routes/classic_api/exceptions.py
    if feed.entries and "/api/errors" in feed.entries[0].get("id", ""):
        raise ArxivError(f"an error feed: {one_line(feed.entries[0].get('summary'))[:100]}")
    try:
        total = int(feed.feed["opensearch_totalresults"])
        start = int(feed.feed.get("opensearch_startindex", 0))
    except (KeyError, ValueError):
        raise ArxivError("a feed that does not count its results") from None
    # https://github.com/lukasschwab/arxiv.py/issues/129
    if total > start and not feed.entries:
        raise ArxivError("an empty page in place of results")
    papers, unreadable = _papers(feed)
    return Results(papers, len(feed.entries), total, unreadable)


def parse_author_page(body: bytes) -> AuthorPage:
    feed = records.read_feed(body)
    name = re.sub(r"['’]s articles on arXiv$", "", one_line(feed.feed.get("title")))
    papers, _ = _papers(feed)
    return AuthorPage(accents.decode(name), [_decoded(paper) for paper in papers])


def _decoded(paper: Paper) -> Paper:
    """The paper without the TeX accents that an author feed leaves in.

    See browse/controllers/list_page/author.py in https://github.com/arXiv/arxiv-browse.
    """
    authors = tuple(map(accents.decode, paper.authors))
    return replace(paper, title=accents.decode(paper.title), authors=authors)


def _papers(feed: Any) -> tuple[list[Paper], list[str]]:
    # Callers take an empty list to mean "no papers", so an unreadable page must raise instead.
    return records.read_each(feed.entries, _paper, lambda entry: entry.get("id"), tolerated=0)


def _paper(entry: Any) -> Paper:
    paper_id, version = references.split_version(entry["id"])
    authors = [one_line(author.get("name")) for author in entry.get("authors", ())]
    tags = [entry.get("arxiv_primary_category", {}), *entry.get("tags", ())]
    return Paper(
        id=paper_id,
        title=one_line(entry["title"]),
        authors=tuple(filter(None, authors)),
        abstract=unwrap(entry.get("summary")),
        categories=records.subjects(tags),
        published=datetime.fromisoformat(entry["published"]).astimezone(UTC),
        updated=datetime.fromisoformat(entry["updated"]).astimezone(UTC),
        version=version,
        comment=one_line(entry.get("arxiv_comment")),
        journal_ref=one_line(entry.get("arxiv_journal_ref")),
        doi=one_line(entry.get("arxiv_doi")),
    )
