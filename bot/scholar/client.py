"""The two calls that Byline makes. Each is one request; the caller spaces and repeats them."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from http import HTTPStatus
from importlib.metadata import version

import aiohttp

from bot import connections, proxies
from bot.scholar import replies
from bot.scholar.errors import (
    BusyError,
    ForbiddenError,
    ScholarError,
    UnknownError,
    UnservableError,
)
from bot.scholar.replies import CitingPage, KnownPaper

# The service's limits: https://api.semanticscholar.org/api-docs/graph
MAX_BATCH = 500
MAX_PAGE = 1000
MAX_LISTED = 9_999  # of one paper's citations, the newest by publication date

TIMEOUT_SECONDS = 120
MAX_BYTES = 20 << 20  # twice what the service says that it sends

_STATS_FIELDS = ("citationCount", "venue", "publicationVenue", "journal", "externalIds")
_CITING_FIELDS = ("paperId", "externalIds", "title", "authors", "publicationDate", "year")
_NONE_KNOWN = b"No valid paper ids given"  # comes with a 400, in place of a list of nulls
_ERRORS_BY_STATUS = {
    400: UnservableError,
    401: ForbiddenError,
    403: ForbiddenError,
    404: UnknownError,
    429: BusyError,
    # One bad record can fail a whole batch: https://github.com/allenai/s2-folks/issues/103
    500: UnservableError,
    504: UnservableError,  # a smaller request may finish in time
}


class Scholar:
    def __init__(self, session: aiohttp.ClientSession, url: str) -> None:
        self._session = session
        self._url = url

    async def papers(
        self,
        arxiv_ids: Sequence[str],
        *,
        with_citing: bool = False,
    ) -> list[KnownPaper | None]:
        """The papers in the order asked for, with None for each that the service does not know."""
        fields = list(_STATS_FIELDS)
        if with_citing:
            fields += [f"citations.{field}" for field in _CITING_FIELDS]
        query = {"fields": ",".join(fields)}
        asked = {"ids": [f"ARXIV:{arxiv_id}" for arxiv_id in arxiv_ids]}
        status, body = await self._request("POST", "paper/batch", query, asked)
        if status == HTTPStatus.BAD_REQUEST and _NONE_KNOWN in body:
            return [None for _ in arxiv_ids]
        now = datetime.now(UTC)
        return await asyncio.to_thread(
            lambda: replies.batch(_decoded(status, body), len(arxiv_ids), now),
        )

    async def citing(self, arxiv_id: str, offset: int, limit: int) -> CitingPage:
        """One page of the papers that cite this one, the newest first."""
        query = {"fields": ",".join(_CITING_FIELDS), "offset": str(offset), "limit": str(limit)}
        status, body = await self._request("GET", f"paper/ARXIV:{arxiv_id}/citations", query)
        return await asyncio.to_thread(lambda: replies.page(_decoded(status, body)))

    async def _request(
        self,
        method: str,
        path: str,
        query: Mapping[str, str],
        payload: object = None,
    ) -> tuple[int, bytes]:
        """The reply's status and body. No redirect is followed, since the key would go along."""
        try:
            async with self._session.request(
                method,
                f"{self._url}/{path}",
                params=query,
                json=payload,
                allow_redirects=False,
            ) as response:
                return response.status, await _body(response)
        except TimeoutError:
            raise ScholarError(f"no reply within {TIMEOUT_SECONDS} s") from None
        except aiohttp.ClientError as error:  # its text can hold the request's headers
            raise ScholarError(connections.cause_of(error)) from None


@asynccontextmanager
async def open_scholar(url: str, key: str) -> AsyncIterator[Scholar]:
    headers = {"User-Agent": f"Byline/{version('byline-bot')}"}
    if key:
        headers["x-api-key"] = key
    async with aiohttp.ClientSession(
        connector=proxies.ProxyConnector(limit=1, force_close=True),
        headers=headers,
        timeout=aiohttp.ClientTimeout(total=TIMEOUT_SECONDS),
    ) as session:
        yield Scholar(session, url)


async def _body(response: aiohttp.ClientResponse) -> bytes:
    body = bytearray()
    async for chunk in response.content.iter_any():
        body += chunk
        if len(body) > MAX_BYTES:
            raise UnservableError(f"a reply of over {MAX_BYTES >> 20} MB")
    return bytes(body)


def _decoded(status: int, body: bytes) -> object:
    if status != HTTPStatus.OK:
        error_type = _ERRORS_BY_STATUS.get(status, ScholarError)
        raise error_type(f"HTTP {status}")
    return replies.decode(body)
