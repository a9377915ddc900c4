"""Discord's side of `byline doctor`."""

import asyncio
from collections.abc import Sequence

import discord

from bot.chat import permissions
from bot.chat.client import UNREACHABLE, TokenError
from bot.errors import OperatorError
from storage.models.destinations import Place, PlaceKind

TIMEOUT_SECONDS = 60


async def check(token: str, places: Sequence[Place]) -> tuple[str, list[str]]:
    """The bot's name, and what is wrong with its servers and channels."""
    try:
        async with (
            asyncio.timeout(TIMEOUT_SECONDS),
            discord.AutoShardedClient(intents=discord.Intents(guilds=True)) as client,
        ):
            await client.login(token)
            tasks = [asyncio.create_task(client.connect()), asyncio.create_task(client.wait_until_ready())]
            try:
                await next(asyncio.as_completed(tasks))
                found = [await _problem(client, place) for place in places if place.kind is not PlaceKind.DM]
            finally:
                for task in tasks:
                    task.cancel()
            if not client.guilds:
                found.append(
                    f"The bot is in no server. Invite it: {permissions.invite_link(client.application_id or 0)}"
                )
            return str(client.user), list(filter(None, found))
    except (discord.LoginFailure, ValueError):
        raise TokenError("Discord rejected DISCORD_TOKEN.") from None
    except (*UNREACHABLE, discord.ConnectionClosed) as error:
        raise OperatorError(f"Cannot reach Discord ({type(error).__name__}). Check this machine's network.") from error


async def _problem(client: discord.Client, place: Place) -> str:
    try:
        channel = client.get_channel(place.id) or await client.fetch_channel(place.id)
    except (discord.NotFound, discord.Forbidden):
        return f"Channel {place.id} is deleted or hidden. Grant View Channel there, or invite the bot again."
    held = permissions.of_bot(client, place.owner, place.id)
    problem = permissions.obstacle(client, place) or (
        permissions.NO_HISTORY if held and not held.read_message_history else ""
    )
    return problem and f"#{channel}: {problem}. Grant it under Edit Channel, Permissions."
