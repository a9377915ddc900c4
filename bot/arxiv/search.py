"""The query API, and the author feeds that share its format."""

import re
from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from bot.arxiv import records
from bot.arxiv.errors import ArxivError, UnknownError
from bot.arxiv.gate import Gate, Service
from bot.arxiv.records import one_line
from bot.arxiv.turns import Priority
from bot.errors import UserError
from storage.models.paper import Paper

MAX_QUERY_BYTES = 3600  # once encoded; arXiv refuses a request line over 4,094
MAX_OFFSET = 10_000  # arXiv answers 500 beyond it
FIRST_PAGE, LARGEST_PAGE, AUTHORS_A_PAGE = 100, 500, 30_000
IDS_AT_ONCE = 150  # old-style ids take up to 23 bytes each
OVERLAP = 5  # papers submitted in the same second have no fixed order from one page to the next


@dataclass(frozen=True)
class Results:
    papers: list[Paper]
    entries: int  # on this page, readable or not
    total: int


@dataclass(frozen=True)
class AuthorPage:
    name: str
    papers: list[Paper]


def by_authors(terms: Iterable[str]) -> str:
    return " OR ".join(f'au:"{term}"' for term in terms)


class Search:
    def __init__(self, gate: Gate, url: str, author_url: str) -> None:
        self._gate, self._url, self._author_url = gate, url, author_url

    async def page(
        self, query: str, priority: Priority, *, order: str = "submittedDate", start: int = 0, size: int = FIRST_PAGE
    ) -> Results:
        arguments = {"search_query": query, "sortBy": order, "start": str(start), "max_results": str(size)}
        return await self._gate.fetch(Service.SEARCH, self._url, arguments, parse, priority)

    async def all(self, query: str, priority: Priority, *, size: int = FIRST_PAGE) -> AsyncIterator[list[Paper]]:
        """Every result once, newest first. Only the first page has the given priority."""
        start, bounded, seen = 0, query, set[str]()
        while True:
            results = await self.page(bounded, priority, start=start, size=size)
            if seen and not results.entries:  # pages overlap, so this is not the end of the list
                raise ArxivError("an empty page in place of results")
            yield [paper for paper in results.papers if paper.id not in seen]
            seen.update(paper.id for paper in results.papers)
            if (start := start + results.entries) >= results.total:
                return
            authors = sum(len(paper.authors) for paper in results.papers)
            size = max(25, min(LARGEST_PAGE, AUTHORS_A_PAGE * results.entries // max(authors, 1)))
            start, priority = start - min(OVERLAP, results.entries - 1), Priority.BACKGROUND
            if start + size > MAX_OFFSET:
                oldest = results.papers[-1].submitted
                start, bounded = 0, f"({query}) AND submittedDate:[199101010000 TO {oldest:%Y%m%d}2359]"

    async def by_ids(self, paper_ids: list[str], priority: Priority) -> list[Paper]:
        """An id that arXiv does not know is left out."""
        papers = []
        for start in range(0, len(paper_ids), IDS_AT_ONCE):
            batch = paper_ids[start : start + IDS_AT_ONCE]
            arguments = {"id_list": ",".join(batch), "max_results": str(len(batch))}
            papers += (await self._gate.fetch(Service.SEARCH, self._url, arguments, parse, priority)).papers
        return papers

    async def author_page(self, author_id: str) -> AuthorPage:
        url = f"{self._author_url}/{author_id}.atom"
        try:
            return await self._gate.fetch(Service.AUTHORS, url, {}, parse_author_page, Priority.PERSON)
        except UnknownError:
            raise UserError(
                f"arXiv has no author page for {author_id}; authors must opt in to one. Give their name instead."
            ) from None


def parse(body: bytes) -> Results:
    feed = records.read_feed(body)
    if feed.entries and "/api/errors" in feed.entries[0].get("id", ""):
        raise ArxivError(f"an error feed: {one_line(feed.entries[0].get('summary'))[:100]}")
    try:
        total, start = int(feed.feed["opensearch_totalresults"]), int(feed.feed.get("opensearch_startindex", 0))
    except (KeyError, ValueError):
        raise ArxivError("a feed that does not count its results") from None
    if total > start and not feed.entries:
        raise ArxivError("an empty page in place of results")
    return Results(_papers(feed), len(feed.entries), total)


def parse_author_page(body: bytes) -> AuthorPage:
    feed = records.read_feed(body)
    return AuthorPage(re.sub(r"['’]s articles on arXiv$", "", one_line(feed.feed.get("title"))), _papers(feed))


def _papers(feed: Any) -> list[Paper]:
    # An empty list is taken to mean "no papers", which only arXiv may say.
    return records.read_each(feed.entries, _paper, lambda entry: entry.get("id"), tolerated=0)


def _paper(entry: Any) -> Paper:
    paper_id, version = records.split_version(entry["id"])
    terms = [tag.get("term") or "" for tag in (entry.get("arxiv_primary_category", {}), *entry.get("tags", ()))]
    return Paper(
        id=paper_id,
        title=one_line(entry["title"]),
        authors=tuple(filter(None, (one_line(author.get("name")) for author in entry.get("authors", ())))),
        abstract=records.paragraphs(entry.get("summary")),
        categories=records.subjects(terms),
        published=datetime.fromisoformat(entry["published"]).astimezone(UTC),
        updated=datetime.fromisoformat(entry["updated"]).astimezone(UTC),
        version=version,
        comment=one_line(entry.get("arxiv_comment")),
        journal_ref=one_line(entry.get("arxiv_journal_ref")),
        doi=one_line(entry.get("arxiv_doi")),
    )
