"""Receiving a server that has added the bot: serving and greeting it, or turning it away."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import count

import discord

from bot.chat import permissions
from bot.chat.cards.help import greeting
from bot.chat.context import UNDELIVERED, Client, Interaction
from bot.rules.backoff import Backoff
from bot.services.diagnostics.status import TellOwner

log = logging.getLogger(__name__)

NOTICE_SECONDS = 10  # a notice that Discord holds up must not hold up leaving


class Reception:
    def __init__(self, client: Client, tell_owner: TellOwner, backoff: Backoff) -> None:
        self._client = client
        self._servers = client.services.servers
        self._tell_owner = tell_owner
        self._backoff = backoff
        self._leaving: set[int] = set()

    async def receive(self, guild: discord.Guild) -> None:
        if self._servers.is_vacant:
            await self._serve_the_first()
        if self._is_welcome(guild):
            await self._serve(guild)
        elif guild.id not in self._leaving and self._client.get_guild(guild.id):
            await self._turn_away(guild)

    def note_departure(self, guild: discord.Guild) -> None:
        self._leaving.discard(guild.id)

    async def refusal(self, interaction: Interaction) -> str:
        """Why a command or a control gets no answer where it was used, in markdown; or ""."""
        if not interaction.guild_id:
            return await self._refusal_in_dm(interaction.user.id)
        guild = self._client.get_guild(interaction.guild_id)
        if not guild:
            return self._invitation(interaction.guild_id)
        return "" if self._is_welcome(guild) else _private(guild.id)

    async def _serve(self, guild: discord.Guild) -> None:
        await self._servers.serve(guild.id)
        if guild.me and self._servers.take_greeting(guild.id, guild.me.joined_at):
            await _post(guild, greeting())

    def _is_welcome(self, guild: discord.Guild) -> bool:
        is_owners = guild.owner_id == self._client.owner_id
        return is_owners or self._servers.is_vacant or self._servers.allows(guild.id)

    async def _serve_the_first(self) -> None:
        """Serve the server that added the bot first, going by the times at which it joined.

        Several may have added the bot while it was down, and Discord sends them in any order.
        """
        await self._client.wait_until_ready()
        joined = {
            guild: guild.me.joined_at
            for guild in self._client.guilds
            if guild.me and guild.me.joined_at
        }
        if joined and self._servers.is_vacant:
            await self._serve(min(joined, key=joined.__getitem__))

    async def _turn_away(self, guild: discord.Guild) -> None:
        self._leaving.add(guild.id)
        log.warning("Leaving server %d, which is not in BYLINE_SERVERS.", guild.id)
        with suppress(TimeoutError):
            async with asyncio.timeout(NOTICE_SECONDS):
                await _post(guild, _private(guild.id))
        await asyncio.gather(
            self._until_done(lambda: self._leave(guild)),
            self._until_done(lambda: self._report(guild.id)),
        )

    async def _until_done(self, attempt: Callable[[], Awaitable[bool]]) -> None:
        for failures in count(1):
            if await attempt():
                return
            await asyncio.sleep(self._backoff.wait(failures))

    async def _leave(self, guild: discord.Guild) -> bool:
        if guild.id not in self._leaving:
            return True
        try:
            with suppress(discord.NotFound):  # the bot is out already
                await guild.leave()
        except UNDELIVERED as error:
            log.warning("Cannot leave server %d yet (%s).", guild.id, type(error).__name__)
            return False
        return True

    async def _report(self, server: int) -> bool:
        text = (
            f"Someone added Byline to server {server}, which it does not serve, so it is leaving. "
            "To serve it, put that id in BYLINE_SERVERS, restart Byline, and have it added again."
        )
        return await self._servers.report_once(server, lambda: self._tell_owner(text))

    async def _refusal_in_dm(self, user: int) -> str:
        """Refuse new users by DM for as long as the bot is in a server that it does not serve.

        Discord offers the commands by DM to anyone who shares a server with the bot, and does not
        say which server that is.
        """
        available = (guild for guild in self._client.guilds if not guild.unavailable)
        if all(map(self._is_welcome, available)) or await self._servers.knows(user):
            return ""
        return "This Byline is private. If you are in a server that it serves, try again shortly."

    def _invitation(self, server: int) -> str:
        link = permissions.invite_link(self._client.application_id or 0)
        text = (
            "This server has Byline's commands, but not its bot. "
            f"Someone with the Manage Server permission can [invite it]({link})."
        )
        if self._servers.is_vacant or self._servers.allows(server):
            return text
        return f"{text}\n\n{_private(server)}"


def _private(server: int) -> str:
    return (
        "This Byline is private, and leaves servers that are not its operator's. "
        f"To use it here, ask its operator to add `{server}` to `BYLINE_SERVERS`."
    )


async def _post(guild: discord.Guild, text: str) -> None:
    """Post in the server's system channel, or else in the first that the bot may use.

    It is tried once, because a message that seems to have failed may have arrived.
    """
    for channel in (guild.system_channel, *guild.text_channels):
        if channel and channel.permissions_for(guild.me).send_messages:
            with suppress(*UNDELIVERED):
                await channel.send(text)
            return
