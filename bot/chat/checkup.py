"""Discord's side of `byline doctor`."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import discord

from bot.chat import permissions, transport
from bot.chat.client import UNREACHABLE, describe_failure, try_gateway
from bot.proxies import ProxyConnector
from bot.rules.text.wording import counted
from bot.services.diagnostics.doctor import Diagnosis
from storage.models.destinations import Place, PlaceKind

TIMEOUT_SECONDS = 60


async def check(token: str, places: Sequence[Place]) -> list[Diagnosis]:
    """Whose the token is, and what is wrong with the bot's servers and channels."""
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS), _connected(token) as client:
            name = str(client.user)
            problems = await _problems(client, places)
    except (*UNREACHABLE, discord.ConnectionClosed) as error:
        return [Diagnosis("Discord", False, describe_failure(error))]
    diagnoses = [Diagnosis("Token", True, f"belongs to {name}.")]
    diagnoses += [Diagnosis("Channels", False, problem) for problem in problems]
    if not problems:
        diagnoses.append(Diagnosis("Channels", True, f"{counted(len(places), 'place')} checked."))
    return diagnoses


@asynccontextmanager
async def _connected(token: str) -> AsyncIterator[discord.Client]:
    intents = discord.Intents(guilds=True)
    async with discord.AutoShardedClient(intents=intents, connector=ProxyConnector()) as client:
        await transport.log_in(client, token)
        await try_gateway(client)
        tasks = [
            asyncio.create_task(client.connect()),
            asyncio.create_task(client.wait_until_ready()),
        ]
        try:
            await next(asyncio.as_completed(tasks))
            yield client
        finally:
            for task in tasks:
                task.cancel()


async def _problems(client: discord.Client, places: Sequence[Place]) -> list[str]:
    problems = []
    for place in places:
        if place.kind is not PlaceKind.DM and (problem := await _channel_problem(client, place)):
            problems.append(problem)
    if not client.guilds:
        invite = permissions.invite_link(client.application_id or 0)
        problems.append(f"The bot is in no server. Invite it: {invite}")
    return problems


async def _channel_problem(client: discord.Client, place: Place) -> str:
    """What is wrong with the channel and how to mend it, or ""."""
    try:
        channel = client.get_channel(place.id) or await client.fetch_channel(place.id)
    except (discord.NotFound, discord.Forbidden):
        return (
            f"Channel {place.id} is deleted or hidden. "
            "Grant View Channel there, or invite the bot again."
        )
    if obstacle := permissions.obstacle(client, place):
        return f"#{channel}: {obstacle}."
    if permissions.lacks_history(client, place):
        return f"#{channel}: {permissions.NO_HISTORY}."
    return ""
