"""What discord.py's HTTP layer lacks: other addresses, pacing, and a way not to repeat a post."""

import asyncio
import re
import time

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.errors import OperatorError

# Discord allows 50 requests a second, and counts each refusal towards a ban.
# Replies to interactions are exempt.
# https://discord.com/developers/docs/topics/rate-limits
REQUESTS_A_SECOND = 48
_EXEMPT = re.compile(r"/(interactions|webhooks)/")

_POSTING = re.compile(r"/channels/\d+/(messages|threads)$")


class TokenError(OperatorError):
    """Discord rejected the token."""


def configure(api_url: str | None, gateway_url: str | None) -> None:
    """Point discord.py at other addresses. It keeps them for the whole process."""
    discord.VoiceClient.warn_nacl = False
    discord.VoiceClient.warn_dave = False
    if api_url:
        Route.BASE = api_url
    if gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway_url)


def addresses() -> list[str]:
    """The addresses of the REST API and the gateway."""
    return [Route.BASE, str(DiscordWebSocket.DEFAULT_GATEWAY)]


async def log_in(client: discord.Client, token: str) -> None:
    if not token.isprintable():  # aiohttp would refuse to send it
        raise TokenError("DISCORD_TOKEN holds a character that no token has.")
    try:
        await client.login(token)
    except discord.LoginFailure:
        raise TokenError("Discord rejected DISCORD_TOKEN.") from None


def hooks() -> aiohttp.TraceConfig:
    config = aiohttp.TraceConfig()
    config.on_request_start.append(_Pacer().wait)
    config.on_request_end.append(_refuse_retry)
    return config


class _Pacer:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._next_at = 0.0

    async def wait(
        self,
        _session: object,
        _context: object,
        request: aiohttp.TraceRequestStartParams,
    ) -> None:
        if _EXEMPT.search(request.url.path):
            return
        interval = 1 / REQUESTS_A_SECOND
        async with self._turn:
            await asyncio.sleep(self._next_at - time.monotonic())
            # Catch up by one interval at most. That keeps the rate when a timer fires late, and
            # sends no burst after a long stall.
            self._next_at = max(self._next_at, time.monotonic() - interval) + interval


async def _refuse_retry(
    _session: object,
    _context: object,
    request: aiohttp.TraceRequestEndParams,
) -> None:
    """Stop discord.py from repeating a post after a 5xx.

    The post may have arrived all the same, and in a forum no nonce would prevent a second one.
    """
    response = request.response
    if response.status >= 500 and request.method == "POST" and _POSTING.search(request.url.path):
        response.close()
        raise discord.DiscordServerError(response, "")
