"""A loopback stand-in for the two calls of Semantic Scholar's Graph API that Byline makes.

async with ScholarStandIn() as scholar:
    rig.options |= scholar.options
    scholar.know("2401.00001", citations=3, venue="Journal of Examples", kind="journal")
    scholar.cite("2401.00001", title="A later paper")
"""

import hashlib
from typing import NamedTuple

from aiohttp import web

FIELDS = {
    "paperId",
    "externalIds",
    "title",
    "authors",
    "venue",
    "publicationVenue",
    "journal",
    "citationCount",
    "publicationDate",
    "year",
}
MAX_BATCH = 500
MAX_NESTED = 9999
MAX_PAGE = 1000
DEPTH = 10_000


class Asked(NamedTuple):
    papers: list[str]  # arXiv ids
    offset: int | None  # None: a batch
    status: int


class StatusError(Exception):
    """Its arguments are the status and the message."""


class ScholarStandIn:
    def __init__(self):
        self.down = False  # drop every connection unanswered
        self.fault = lambda papers: (
            None
        )  # gives a status to fail with, for the arXiv ids asked about
        self.most_rows = MAX_NESTED  # a reply with more citing papers counts as over 10 MB
        self.zeroed = set()  # arXiv ids that seem to have no citations, as during a merge
        self.requests = []
        self.keys = set()  # the x-api-key headers seen
        self.citing = {}  # by the arXiv id of the cited paper
        self._papers = {}

    async def __aenter__(self):
        app = web.Application()
        app.router.add_post("/graph/v1/paper/batch", self._handle)
        app.router.add_get("/graph/v1/paper/{id:.+}/citations", self._handle)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}/graph/v1"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    @property
    def options(self):
        """The settings that turn citations on, with this as the service."""
        return {
            "citations": True,
            "semantic_scholar_url": self.url,
            "semantic_scholar_delay_seconds": 0,
        }

    @property
    def answered(self):
        return [asked for asked in self.requests if asked.status == 200]

    def know(self, arxiv_id, *, citations=0, venue="arXiv.org", kind=None, doi=None):
        """Index a paper, with that many more citing papers of long ago."""
        self._papers[arxiv_id] = {
            "paperId": _digest(arxiv_id),
            "externalIds": {"ArXiv": arxiv_id, "DOI": doi or f"10.48550/arXiv.{arxiv_id}"},
            "venue": venue,
            "publicationVenue": {"name": venue, "type": kind},
            "journal": {"name": "ArXiv"},
        }
        earlier = len(self.citing.setdefault(arxiv_id, []))
        for number in range(earlier, earlier + citations):
            self.cite(arxiv_id, title=f"Earlier work {number} on {arxiv_id}", day="2025-06-01")

    def cite(self, *arxiv_ids, title, authors=("Petra Ullman",), day="2026-12-01", **external_ids):
        """Add one record that cites these papers, and return it. Lists are sorted by `day`."""
        record = {
            "paperId": _digest(f"{title} {authors} {external_ids}"),
            "externalIds": external_ids,
            "title": title,
            "authors": [{"authorId": None, "name": name} for name in authors],
            "publicationDate": day,
        }
        for arxiv_id in arxiv_ids:
            self.citing[arxiv_id].append(record)
        return record

    async def _handle(self, request):
        self.keys.add(request.headers.get("x-api-key"))
        is_batch = request.method == "POST"
        named = (await request.json())["ids"] if is_batch else [request.match_info["id"]]
        papers = [name.removeprefix("ARXIV:") for name in named]
        offset = None if is_batch else int(request.query["offset"])
        try:
            response = web.json_response(self._answer(request, papers, offset))
        except StatusError as error:
            status, message = error.args
            response = web.json_response({"error": message}, status=status)
        self.requests.append(Asked(papers, offset, response.status))
        return response

    def _answer(self, request, papers, offset):
        if self.down:
            request.transport.abort()
            raise StatusError(503, "Down")
        if status := self.fault(papers):
            raise StatusError(status, "No")
        fields = request.query["fields"].split(",")
        if not FIELDS.issuperset(field.removeprefix("citations.") for field in fields):
            raise StatusError(400, "Unrecognized or unsupported fields")
        if offset is None:
            return self._batch(papers, fields)
        return self._page(papers[0], fields, offset, int(request.query["limit"]))

    def _batch(self, papers, fields):
        if len(papers) > MAX_BATCH:
            raise StatusError(400, "Maximum 500 ids allowed")
        if self._papers.keys().isdisjoint(papers):
            raise StatusError(400, "No valid paper ids given")
        nested = [field.removeprefix("citations.") for field in fields if "." in field]
        reply = []
        rows = 0
        for paper in papers:
            if paper not in self._papers:
                reply.append(None)
                continue
            record = self._papers[paper] | {"citationCount": len(self._newest_first(paper))}
            reply.append(_shown(record, FIELDS.intersection(fields)))
            if nested:  # Past the limit, the list is cut without a word.
                citing = self._newest_first(paper)[: MAX_NESTED - rows]
                reply[-1]["citations"] = [_shown(one, nested) for one in citing]
                rows += len(citing)
        self._check_size(rows)
        return reply

    def _page(self, paper, fields, offset, limit):
        if paper not in self._papers:
            raise StatusError(404, f"Paper with id {paper} not found")
        if limit > MAX_PAGE or offset + limit >= DEPTH:
            raise StatusError(400, "offset + limit must be < 10000")
        citing = self._newest_first(paper)[offset : offset + limit]
        self._check_size(len(citing))
        reply = {"offset": offset, "data": [{"citingPaper": _shown(one, fields)} for one in citing]}
        if offset + limit < len(self.citing[paper]):
            reply["next"] = offset + limit
        return reply

    def _check_size(self, rows):
        if rows > self.most_rows:
            raise StatusError(400, "Response would exceed maximum size")

    def _newest_first(self, paper):
        if paper in self.zeroed:
            return []
        return sorted(
            self.citing[paper], key=lambda one: one["publicationDate"] or "", reverse=True
        )


def _digest(text):
    return hashlib.sha1(text.encode()).hexdigest()


def _shown(record, fields):
    return {field: record.get(field) for field in fields}
