"""The server, and the controls that a test has over it."""

import asyncio
import time
from collections.abc import Callable, Iterable, Mapping
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple, Self
from urllib.parse import parse_qsl

from aiohttp import web

from tests.standins.arxiv.api import QueryApi
from tests.standins.arxiv.authors import AuthorFeeds
from tests.standins.arxiv.catalog import Catalog, Clock, Paper
from tests.standins.arxiv.faults import FAULTS, PLAIN_ANSWERS, Fault
from tests.standins.arxiv.feeds import DailyFeeds
from tests.standins.arxiv.oai import OaiService
from tests.standins.arxiv.search import search
from tests.standins.forward import Forward

ROUTES = r"/{path:api/query|oai|rss/[^/]+|atom/[^/]+|a/[^/]+\.atom}"
LONGEST_REQUEST_LINE = 4094


class Request(NamedTuple):
    time: float  # time.monotonic() on arrival.
    path: str
    query: dict[str, str]
    user_agent: str


class ArxivStandIn:
    shift = Forward[timedelta]("_clock")  # Added to the process clock.
    today = Forward[date](
        "_clock"
    )  # The feed day and OAI datestamp. Assign a day to stay on it, None to move on.
    now = Forward[datetime]("_clock")
    papers = Forward[dict[str, Paper]]("_catalog")
    served = Forward[set[str]]("_api")  # Ids that the query API has returned.
    oai_page_size = Forward[int]("_oai")
    cache_oai_errors = Forward[bool](
        "_oai"
    )  # Repeat an OAI error, noRecordsMatch too, all day, as arXiv's CDN does.
    hidden = Forward[set[str]]("_oai")  # Ids that ListRecords alone leaves out.
    garbled = Forward[set[str]](
        "_oai"
    )  # Ids whose OAI metadata has no id and no title; the header is intact.
    feed_limit = Forward[int]("_feeds")

    def __init__(
        self, papers: Iterable[Mapping[str, Any]] = (), *, today: date | None = None, port: int = 0
    ) -> None:
        self.down = False  # Drop every connection unanswered.
        self.latency = 0.005
        self.requests: list[Request] = []
        self.pending_faults: list[Fault] = []
        self.peak_concurrency = self._active = 0
        self._port = port
        self._clock = Clock(today)
        self._catalog = Catalog(papers, self._clock)
        self._api, self._oai = QueryApi(self._catalog), OaiService(self._catalog)
        self._feeds, self._authors = DailyFeeds(self._catalog), AuthorFeeds(self._catalog)

    async def __aenter__(self) -> Self:
        app = web.Application()
        app.router.add_route("*", ROUTES, self._handle)
        # Long lines are let in so that an over-long URL is recorded before it is refused.
        self._runner = web.AppRunner(
            app,
            handler_cancellation=True,
            access_log=None,
            shutdown_timeout=0.1,
            max_line_size=1 << 20,
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self._port).start()
        base = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.api_url, self.oai_url = f"{base}/api/query", f"{base}/oai"
        self.rss_url, self.atom_url, self.author_url = f"{base}/rss", f"{base}/atom", f"{base}/a"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    def announce(self, paper: Mapping[str, Any]) -> None:
        """Make a paper public today, however long ago it was submitted."""
        self._catalog.change(self._catalog.add({**paper, "announced": str(self.today)}), {})

    def revise(self, paper_id: str, **fields: Any) -> None:
        """Announce the next version today, optionally with a new title, authors and so on."""
        paper = self.papers[paper_id]
        paper.versions.append(max(f"{self.now - timedelta(days=1):%FT%TZ}", paper.versions[-1]))
        paper.listed.setdefault(str(self.today), "replace")
        self._catalog.change(paper, fields)

    def withdraw(
        self, paper_id: str, comment: str = "This paper has been withdrawn by the authors"
    ) -> None:
        """Announce today a version that withdraws the paper. Only arXivRaw flags it."""
        self.revise(paper_id, comment=comment)
        paper = self.papers[paper_id]
        paper.withdrawals.add(len(paper.versions))

    def cross_list(self, paper_id: str, category: str) -> None:
        """List an existing paper in one more category today."""
        paper = self.papers[paper_id]
        paper.listed.setdefault(str(self.today), category)
        self._catalog.change(paper, {"categories": [*paper.data["categories"], category]})

    def touch(self, paper_id: str, **fields: Any) -> None:
        """Change metadata only: OAI-PMH sends the record again, the feeds do not."""
        self._catalog.change(self.papers[paper_id], fields)

    def claim(self, author_id: str, name: str, paper_ids: Iterable[str]) -> None:
        """Add papers to the feed of an arXiv author id or ORCID. An id shows there once its paper exists."""
        self._authors.claim(author_id, name, paper_ids)

    def search(self, query: str) -> set[str]:
        """The ids that the query API finds for a ``search_query``."""
        return search(self._catalog, query)

    def fail_next(
        self,
        kind: str | int,
        n: int = 1,
        *,
        path: str = "/",
        retry_after: int = 1,
        when: Callable[[dict[str, str]], object] | None = None,
    ) -> None:
        """Spoil the next n requests whose path starts with ``path`` and whose query satisfies ``when``."""
        if str(kind) not in FAULTS:
            raise ValueError(f"kind must be one of {list(FAULTS)}")
        self.pending_faults += [Fault(str(kind), path, retry_after, when)] * n

    def clear_faults(self) -> None:
        self.pending_faults.clear()

    async def _handle(self, request: web.Request) -> web.Response:
        self._active += 1
        self.peak_concurrency = max(self.peak_concurrency, self._active)
        try:
            query = dict(
                parse_qsl(await request.text()) if request.method == "POST" else request.query
            )
            self.requests.append(
                Request(
                    time.monotonic(), request.path, query, request.headers.get("User-Agent", "")
                )
            )
            await asyncio.sleep(self.latency)
            if self.down:
                return _abort(request)
            for index, fault in enumerate(self.pending_faults):
                if fault.applies(request.path, query):
                    return await self._fail(request, query, self.pending_faults.pop(index))
            return self._answer(request, query)
        finally:
            self._active -= 1

    async def _fail(
        self, request: web.Request, query: dict[str, str], fault: Fault
    ) -> web.Response:
        match fault.kind:
            case "hang":
                await asyncio.Event().wait()
            case "redirect":
                raise web.HTTPFound(request.rel_url)
            case "drop":
                return _abort(request)
            case "bad_token":
                return self._oai.refuse_token(query)
            case "error_feed":
                return self._api.error(200)
            case "500" if request.path == "/api/query":
                return self._api.error(500)
            case kind if kind in PLAIN_ANSWERS:
                return fault.plain_answer()
        response = self._answer(request, query, empty=fault.kind == "empty")
        if fault.kind == "truncated" and isinstance(response.body, bytes):
            response.body = response.body[: len(response.body) * 2 // 3]
        return response

    def _answer(
        self, request: web.Request, query: dict[str, str], *, empty: bool = False
    ) -> web.Response:
        service, _, rest = request.match_info["path"].partition("/")
        if service == "oai":
            return self._oai.respond(query, empty=empty)
        if service == "a":
            return self._authors.respond(rest.removesuffix(".atom"), empty=empty)
        if service != "api":
            return self._feeds.respond(service, rest, empty=empty)
        if (size := len(f"{request.method} {request.raw_path} HTTP/1.1")) > LONGEST_REQUEST_LINE:
            page = f"<html><body>Request Line is too large ({size} &gt; {LONGEST_REQUEST_LINE})</body></html>"
            return web.Response(status=400, text=page, content_type="text/html")
        return self._api.respond(query, empty=empty)


def _abort(request: web.Request) -> web.Response:
    if request.transport:
        request.transport.abort()
    return web.Response(status=503)  # Never sent, but a handler must return one.
