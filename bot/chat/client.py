"""The bot's connection to Discord."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count

import discord
from discord import app_commands

from bot.chat import context, permissions, registry, transport
from bot.chat.context import Client, Interaction
from bot.chat.sender import DiscordSender
from bot.errors import OperatorError
from bot.proxies import ProxyConnector
from bot.rules.backoff import Backoff
from bot.services.bundle import Services
from bot.services.delivery.sender import ClosedError, SendError

log = logging.getLogger(__name__)

UNREACHABLE = (*context.UNDELIVERED, discord.GatewayNotFound)


class _Tree(app_commands.CommandTree[Client]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        return await self.client.admit_in_turn()

    async def on_error(
        self,
        interaction: Interaction,
        error: app_commands.AppCommandError,
        /,
    ) -> None:
        await context.report(interaction, error)


class Bot(Client):
    def __init__(self, services: Services) -> None:
        super().__init__(
            services,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30,  # a longer wait is raised; discord.py allows no less
            connector=ProxyConnector(limit=0),
            http_trace=transport.hooks(),
        )
        self.sender = DiscordSender(self)
        self.tree = _Tree(
            self,
            # These fill in whatever a command leaves unset, so `guild_only` alone would not keep
            # one out of DMs.
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in registry.COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        commands = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        definitions = json.dumps([self.application_id, commands], sort_keys=True)
        await self.services.registration.renew(definitions, self._has_all_commands, self.tree.sync)
        log.info("Invite the bot with %s", permissions.invite_link(self.application_id or 0))

    async def _has_all_commands(self) -> bool:
        return len(await self.tree.fetch_commands()) == len(self.tree.get_commands())

    def _is_member(self, guild_id: int) -> bool:
        return self.get_guild(guild_id) is not None

    async def on_ready(self) -> None:
        log.info("Connected to Discord as %s. Servers: %d.", self.user, len(self.guilds))
        if self.admit():
            await self.services.erasure.remove_lost_servers(
                self.application_id or 0,
                self._is_member,
            )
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
        """Send the application's owner a DM. Return False if it is worth trying again."""
        try:
            await self.sender.tell(self._owner_id(), text)
        except SendError as error:
            log.warning("Cannot tell the bot's owner (%s): %s", error, text)
            return isinstance(error, ClosedError)
        return True

    def _owner_id(self) -> int:
        assert self.application, "it is fetched at login"
        team = self.application.team
        if team and team.owner_id:
            return team.owner_id
        return self.application.owner.id

    async def serve(self) -> None:
        try:
            await self.connect()
        except (*UNREACHABLE, discord.ConnectionClosed) as error:
            message = f"Discord closed the connection for good ({error}). Run “byline doctor”."
            raise OperatorError(message) from error


@asynccontextmanager
async def logged_in(services: Services, token: str, backoff: Backoff) -> AsyncIterator[Bot]:
    """The bot, once Discord lets it in, however long that takes.

    Exiting instead could start a crash loop, and Discord resets a token that identifies 1,000 times
    in a day: https://discord.com/developers/docs/events/gateway
    """
    for failures in count(1):
        async with Bot(services) as bot:
            try:
                await transport.log_in(bot, token)
            except UNREACHABLE as error:
                wait = backoff.wait(failures)
                log.warning(
                    "Cannot reach Discord (%s). Trying again in %.3g s.",
                    type(error).__name__,
                    wait,
                )
            else:
                yield bot
                return
        await asyncio.sleep(wait)
