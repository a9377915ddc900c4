"""What discord.py's HTTP layer lacks: other addresses, pacing, and a way not to repeat a post."""

import asyncio
import re
import time

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

REQUESTS_A_SECOND = 48  # Discord allows 50, and counts each refusal towards a ban

_UNLIMITED = re.compile(r"/(interactions|webhooks)/")
_POSTING = re.compile(r"/channels/\d+/(messages|threads)$")


def configure(api_url: str | None, gateway_url: str | None) -> None:
    """discord.py keeps these for the whole process."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    if api_url:
        Route.BASE = api_url
    if gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway_url)


def hooks() -> aiohttp.TraceConfig:
    turn, next_at = asyncio.Lock(), 0.0

    async def pace(_: object, __: object, request: aiohttp.TraceRequestStartParams) -> None:
        nonlocal next_at
        if not _UNLIMITED.search(request.url.path):
            async with turn:
                await asyncio.sleep(next_at - time.monotonic())
                # Making up for a late timer keeps the rate. Making up for a stall would be a burst.
                next_at = max(next_at, time.monotonic() - 1 / REQUESTS_A_SECOND) + 1 / REQUESTS_A_SECOND

    async def refuse_retry(_: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
        """discord.py would send again after a 5xx, though the post may have arrived and forums have no nonce."""
        response = request.response
        if response.status >= 500 and request.method == "POST" and _POSTING.search(request.url.path):
            response.close()
            raise discord.DiscordServerError(response, "")

    config = aiohttp.TraceConfig()
    config.on_request_start.append(pace)
    config.on_request_end.append(refuse_retry)
    return config
