"""The host's proxy variables, for every service that Byline talks to.

aiohttp's own `trust_env` will not do: discord.py cannot be given it, it ignores HTTPS_PROXY for a
websocket, and it sends the passwords in ~/.netrc.
"""

import os
import ssl
import urllib.request
from contextlib import suppress
from typing import Any

import aiohttp
from aiohttp.connector import Connection
from aiohttp.helpers import strip_auth_from_url
from aiohttp.tracing import Trace
from yarl import URL

from bot.errors import OperatorError

_HTTP_SCHEMES = {"ws": "http", "wss": "https"}


class ProxyError(OperatorError):
    """A proxy variable holds something that Byline cannot use."""


class ProxyConnector(aiohttp.TCPConnector):
    """Sends each request through the proxy that the environment names for its address."""

    def __init__(self, **options: Any) -> None:
        if "SSL_CERT_FILE" in os.environ:
            # aiohttp loads the root certificates on import, before `.env` has been read.
            options["ssl"] = ssl.create_default_context()
        super().__init__(**options)

    async def connect(
        self,
        req: aiohttp.ClientRequest,
        traces: list[Trace],
        timeout: aiohttp.ClientTimeout,
    ) -> Connection:
        with suppress(ProxyError):  # ALL_PROXY is often a SOCKS proxy meant for other programs
            if proxy := proxy_for(req.url):
                # Kept apart from the address, the password cannot show in an error message.
                address, credentials = strip_auth_from_url(proxy)
                req.update_proxy(address, credentials, None)
        return await super().connect(req, traces, timeout)


def proxy_for(url: URL) -> URL | None:
    """The proxy for this address, with its password if it has one; None to go directly."""
    proxies = urllib.request.getproxies_environment()
    scheme = _HTTP_SCHEMES.get(url.scheme, url.scheme)
    if scheme not in proxies:
        scheme = "all"
    if scheme not in proxies or _is_exempt(url, proxies.get("no", "")):
        return None
    return _parse(proxies[scheme], f"{scheme.upper()}_PROXY")


def _is_exempt(url: URL, no_proxy: str) -> bool:
    domains = {"no": no_proxy.replace("*.", ".")}  # urllib knows no star before a domain
    address = f"{url.host}:{url.port}"
    return bool(urllib.request.proxy_bypass_environment(address, domains))  # type: ignore[attr-defined]


def _parse(value: str, variable: str) -> URL:
    value = value.strip()
    if "://" not in value:
        value = f"http://{value}"
    with suppress(ValueError):
        proxy = URL(value)
        # An unescaped "/" or "#" in the password turns the rest into a path or a fragment.
        is_address_only = proxy.path_qs in ("", "/") and not proxy.fragment
        if proxy.scheme in ("http", "https") and proxy.host and is_address_only:
            return proxy
    example = "http://proxy.example.org:3128"
    raise ProxyError(f"{variable} is ignored, because it is not an HTTP proxy such as {example}.")
