"""The bot's connection to Discord."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from hashlib import sha256
from itertools import count

import discord
from discord import app_commands

from bot.chat import context, permissions, registry, transport
from bot.chat.context import Client, Interaction
from bot.chat.sender import DiscordSender
from bot.errors import OperatorError
from bot.rules.backoff import Backoff
from bot.services.bundle import Services
from bot.services.delivery.sender import ClosedError, SendError
from storage import state

log = logging.getLogger(__name__)

UNREACHABLE = (*context.UNDELIVERED, discord.GatewayNotFound)


class TokenError(OperatorError):
    """Discord rejected the token."""


class _Tree(app_commands.CommandTree[Client]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        return await self.client.admit_in_turn()

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        await context.report(interaction, error)


class Bot(Client):
    def __init__(self, services: Services) -> None:
        super().__init__(
            services,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=transport.hooks(),
        )
        self.sender = DiscordSender(self)
        self.tree = _Tree(
            self,
            # These fill in whatever a command leaves unset, so `guild_only` would not keep one out of DMs.
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in registry.COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        """Discord limits how often commands are created, so they are sent only when they changed."""
        db, described = self.services.db, [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = sha256(json.dumps([self.application_id, described], sort_keys=True).encode()).hexdigest()
        if await state.COMMANDS.get(db.read) != digest or len(await self.tree.fetch_commands()) != len(described):
            await self.tree.sync()
            async with db.transaction() as tx:
                await state.COMMANDS.set(tx, digest)
        log.info("Invite the bot with %s", permissions.invite_link(self.application_id or 0))

    async def on_ready(self) -> None:
        log.info("Connected to Discord as %s. Servers: %d.", self.user, len(self.guilds))
        if self.admit():
            application = self.application_id or 0
            await self.services.erasure.remove_lost_servers(application, lambda guild: bool(self.get_guild(guild)))
            await self.services.erasure.remove_lost_channels(self.sender.is_deleted)

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.component and await self.admit_in_turn():
            try:
                await registry.operate(interaction)
            except Exception as error:
                await context.report(interaction, error)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        if self.admit():
            await self.services.erasure.remove_owner(guild.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        if self.admit():
            await self.services.erasure.remove_place(channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        if self.admit():
            await self.services.erasure.remove_place(event.thread_id)

    async def tell_owner(self, text: str) -> bool:
        """Return False if it is worth trying again."""
        assert self.application, "it is fetched at login"
        team = self.application.team
        try:
            await self.sender.tell(team.owner_id if team and team.owner_id else self.application.owner.id, text)
        except SendError as error:
            log.warning("Cannot tell the bot's owner (%s): %s", error, text)
            return isinstance(error, ClosedError)
        return True

    async def serve(self) -> None:
        try:
            await self.connect()
        except (*UNREACHABLE, discord.ConnectionClosed) as error:
            raise OperatorError(f"Discord closed the connection for good ({error}). Run “byline doctor”.") from error


@asynccontextmanager
async def logged_in(services: Services, token: str, backoff: Backoff) -> AsyncIterator[Bot]:
    """Waits for Discord, however long it is down. A crash loop would use up the day's logins."""
    for failures in count(1):
        async with Bot(services) as bot:
            try:
                await bot.login(token)
            except (discord.LoginFailure, ValueError):  # the second for a token that cannot be an HTTP header
                raise TokenError("Discord rejected DISCORD_TOKEN.") from None
            except UNREACHABLE as error:
                wait = backoff.wait(failures)
                log.warning("Cannot reach Discord (%s). Trying again in %.3g s.", type(error).__name__, wait)
            else:
                yield bot
                return
        await asyncio.sleep(wait)
