"""The query API."""

import re
import zlib
from collections.abc import Container
from xml.sax.saxutils import quoteattr

from aiohttp import web

from tests.standins.arxiv.catalog import Catalog, Paper
from tests.standins.arxiv.markup import ARXIV, ATOM, tag, xml
from tests.standins.arxiv.search import QuerySyntaxError, search
from tests.standins.arxiv.text import full_name, split_name

INTERNAL_ERROR = "The server encountered an internal error."
Row = tuple[Paper, int]  # A paper and one of its version numbers.


class ApiError(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class QueryApi:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self.served: set[str] = set()

    def respond(self, query: dict[str, str], *, empty: bool) -> web.Response:
        try:
            start, size = _window(query)
            rows = _sorted(self._select(query), query)
        except ApiError as error:
            return self.error(error.status, str(error))
        page = [] if empty else rows[start : start + size]
        self.served.update(paper.id for paper, _ in page)
        title = f"arXiv Query: search_query={query.get('search_query', '')}&id_list={query.get('id_list', '')}"
        title += f"&start={start}&max_results={size}"
        counts = {"itemsPerPage": size, "totalResults": len(rows), "startIndex": start}
        return self._feed(title, counts, "".join(entry(*row) for row in page), 200)

    def error(self, status: int, message: str = INTERNAL_ERROR) -> web.Response:
        """A valid feed whose one entry is titled "Error"."""
        link = f"https://arxiv.org/api/errors#{message.replace(' ', '_')}"
        body = (
            f"<entry>{tag('id', link)}<title>Error</title>{self._updated()}"
            f'<link href={quoteattr(link)} rel="alternate"/>'
            f"{tag('summary', message)}<author><name>arXiv api core</name></author></entry>"
        )
        return self._feed(
            "arXiv Search Results",
            {"itemsPerPage": 1, "totalResults": 1, "startIndex": 0},
            body,
            status,
        )

    def _updated(self) -> str:
        return tag("updated", f"{self._catalog.clock.now:%FT%TZ}")

    def _feed(self, title: str, counts: dict[str, int], entries: str, status: int) -> web.Response:
        body = (
            f'<feed xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/" xmlns:arxiv="{ARXIV}" xmlns="{ATOM}">'
            f"<id>https://arxiv.org/api/{zlib.crc32(title.encode())}</id>{tag('title', title)}{self._updated()}"
            f"{''.join(tag(f'opensearch:{name}', str(n)) for name, n in counts.items())}\n{entries}</feed>"
        )
        return xml(body, "application/atom+xml; charset=utf-8", status)

    def _select(self, query: dict[str, str]) -> list[Row]:
        papers, text = self._catalog.papers, query.get("search_query", "").strip()
        try:
            hits = search(self._catalog, text) if text else papers.keys()
        except QuerySyntaxError:
            raise ApiError(400, f"Invalid query string: '{text}'") from None
        except ValueError:  # A date range that cannot be read.
            raise ApiError(500, INTERNAL_ERROR) from None
        if query.get("id_list"):
            return self._listed(query["id_list"].split(","), hits)
        return [(papers[i], len(papers[i].versions)) for i in hits]

    def _listed(self, ids: list[str], hits: Container[str]) -> list[Row]:
        rows = []
        for wanted in dict.fromkeys(ids):
            if not (
                match := re.fullmatch(r"(\d{4}\.\d{4,5}|[a-zA-Z.-]+/\d{7})(?:v(\d+))?", wanted)
            ):
                raise ApiError(400, f"incorrect id format for {wanted}")
            if match[1] in hits:
                paper = self._catalog.papers[match[1]]
                if 0 < (version := int(match[2] or len(paper.versions))) <= len(paper.versions):
                    rows.append((paper, version))
        return rows


def _window(query: dict[str, str]) -> tuple[int, int]:
    """Check the parameters, and return the offset and size of the page."""
    start, size = query.get("start", "0"), query.get("max_results", "10")
    for name, value in (("max_results", size), ("start", start)):
        if not value.isdecimal():
            raise ApiError(
                400, f"{name} must be {'non-negative' if value[1:].isdecimal() else 'an integer'}"
            )
    if query.get("sortBy", "relevance") not in ("relevance", "lastUpdatedDate", "submittedDate"):
        raise ApiError(400, "sortBy must be in: relevance, lastUpdatedDate, submittedDate")
    if query.get("sortOrder", "descending") not in ("ascending", "descending"):
        raise ApiError(400, "sortOrder must be in: ascending, descending")
    if not query.get("search_query", "").strip() and not query.get("id_list"):
        raise ApiError(
            400, "Either a search_query or id_list must be specified for the classic API."
        )
    if not int(size) or int(start) + int(size) > 10_000:
        raise ApiError(500, INTERNAL_ERROR)
    if 1 + round(int(start) / int(size)) > 10_000 // int(size):  # arXiv counts in rounded pages
        raise ApiError(500, INTERNAL_ERROR)
    return int(start), int(size)


def _sorted(rows: list[Row], query: dict[str, str]) -> list[Row]:
    rows = sorted(
        rows, key=lambda row: zlib.crc32(row[0].id.encode())
    )  # Relevance and ties are arbitrary.
    if (order := query.get("sortBy", "relevance")) != "relevance":
        rows.sort(key=lambda row: row[0].versions[0 if order == "submittedDate" else row[1] - 1])
    return rows if query.get("sortOrder") == "ascending" else rows[::-1]


def entry(paper: Paper, version: int) -> str:
    data, name = paper.data, f"{paper.data['id']}v{version}"
    authors = (
        tag("name", full_name(a)) + tag("arxiv:affiliation", split_name(a)[3])
        for a in data["authors"]
    )
    return (
        f"<entry><id>http://arxiv.org/abs/{name}</id>{tag('title', data['title'])}"
        f"<updated>{paper.versions[version - 1]}</updated>"
        f'<link href="https://arxiv.org/abs/{name}" rel="alternate" type="text/html"/>'
        f'<link href="https://arxiv.org/pdf/{name}" rel="related" type="application/pdf" title="pdf"/>'
        + tag("summary", data["abstract"])
        + "".join(f'<category term="{c}" scheme="{ARXIV}"/>' for c in data["categories"])
        + f'<published>{paper.versions[0]}</published><arxiv:primary_category term="{data["categories"][0]}"/>'
        + "".join(tag(f"arxiv:{key}", data.get(key)) for key in ("comment", "journal_ref", "doi"))
        + "".join(f"<author>{author}</author>" for author in authors)
        + "</entry>\n"
    )
