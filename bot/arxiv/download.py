"""One HTTP request to arXiv, with each way in which it can fail turned into an ArxivError."""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from importlib.metadata import version

import aiohttp

from bot import connections
from bot.arxiv.errors import ArxivError, BlockedError, OverloadedError, UnknownError
from bot.proxies import ProxyConnector

MAX_BYTES = 64 << 20
CHUNK_BYTES = 1 << 18

_ERRORS_BY_STATUS = {400: UnknownError, 403: BlockedError, 404: UnknownError, 429: OverloadedError}


def open_session(delay: float) -> aiohttp.ClientSession:
    """A session that says who it is, and holds one connection at a time."""
    product = f"Byline/{version('byline-bot')}"
    headers = {
        "User-Agent": f"{product} (a self-hosted Discord bot that follows authors)",
        "Accept": "application/atom+xml, application/rss+xml, application/xml, text/xml",
    }
    hooks = aiohttp.TraceConfig()
    # Following a redirect is a request too.
    hooks.on_request_redirect.append(lambda *_: asyncio.sleep(delay))
    return aiohttp.ClientSession(
        connector=ProxyConnector(limit=1, force_close=True),
        headers=headers,
        timeout=aiohttp.ClientTimeout(),
        middlewares=[_no_instant_retry],
        trace_configs=[hooks],
    )


async def download(
    session: aiohttp.ClientSession,
    url: str,
    query: Mapping[str, str],
    timeout: float,
) -> bytes:
    try:
        async with asyncio.timeout(timeout), session.get(url, params=query) as response:
            return await _body(response)
    except TimeoutError:
        raise OverloadedError(f"no reply within {timeout:g} s") from None
    except aiohttp.ClientError as error:
        raise ArxivError(connections.cause_of(error)) from error


async def _body(response: aiohttp.ClientResponse) -> bytes:
    if response.status != 200:
        error_type = _ERRORS_BY_STATUS.get(response.status, ArxivError)
        raise error_type(f"HTTP {response.status}", _retry_after(response))
    body = bytearray()
    async for chunk in response.content.iter_chunked(CHUNK_BYTES):
        body += chunk
        if len(body) > MAX_BYTES:
            raise OverloadedError(f"a reply of over {MAX_BYTES >> 20} MB")
    if body.startswith(b"Rate exceeded"):  # the text of a 429, which has also come with status 200
        raise OverloadedError("rate exceeded")
    return bytes(body)


def _retry_after(response: aiohttp.ClientResponse) -> float:
    """The seconds that the reply asks us to wait, or 0."""
    header = response.headers.get("Retry-After", "")
    if header.strip().isdecimal():
        return float(header)
    with suppress(OverflowError, ValueError):
        return parsedate_to_datetime(header).timestamp() - time.time()
    return 0


async def _no_instant_retry(
    request: aiohttp.ClientRequest,
    handler: aiohttp.ClientHandlerType,
) -> aiohttp.ClientResponse:
    """Keep the spacing: aiohttp would repeat a GET at once when the connection drops."""
    try:
        return await handler(request)
    except (aiohttp.ClientOSError, aiohttp.ServerDisconnectedError) as error:
        raise ArxivError(connections.cause_of(error)) from error
