"""The bot's connection to Discord."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from typing import Any

import discord
from discord import app_commands

from bot import connections
from bot.chat import command_links, context, permissions, registry, transport
from bot.chat.context import Client, Interaction
from bot.chat.reception import Reception
from bot.chat.sender import DiscordSender
from bot.errors import OperatorError
from bot.proxies import ProxyConnector
from bot.rules.backoff import Backoff
from bot.services.bundle import Services
from bot.services.delivery.sender import ClosedError, SendError
from storage.models.destinations import Place

log = logging.getLogger(__name__)

UNREACHABLE = (*context.UNDELIVERED, discord.GatewayNotFound)
GATEWAY_SECONDS = 30


class _Tree(app_commands.CommandTree["Bot"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        return await self.client.accepts(interaction)

    async def on_error(
        self,
        interaction: Interaction,
        error: app_commands.AppCommandError,
        /,
    ) -> None:
        await context.report(interaction, error)


class Bot(Client):
    def __init__(self, services: Services, backoff: Backoff) -> None:
        super().__init__(
            services,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30,  # longer waits raise; 30 s is discord.py's minimum
            connector=ProxyConnector(limit=0),
            http_trace=transport.hooks(),
        )
        self.sender = DiscordSender(self)
        self._backoff = backoff
        self._reception = Reception(self, self.tell_owner, backoff)
        self._shards_seen: set[int] = set()
        self._connection.parsers["READY"] = self._start_session
        self.tree = _Tree(
            self,
            # These defaults fill in whatever a command leaves unset. So a command that is not for
            # DMs must say `dms=False`: `guild_only` alone would not keep it out.
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in registry.COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        commands = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        definitions = json.dumps([self.application_id, commands], sort_keys=True)
        await self.services.servers.load(self.application_id or 0)
        await self.services.registration.renew(definitions, self._has_all_commands, self._register)
        log.info("Invite the bot with %s", permissions.invite_link(self.application_id or 0))

    async def _has_all_commands(self) -> bool:
        registered = await self.tree.fetch_commands()
        command_links.learn(registered)
        return len(registered) == len(self.tree.get_commands())

    async def _register(self) -> None:
        command_links.learn(await self.tree.sync())

    def _is_member(self, guild_id: int) -> bool:
        return self.get_guild(guild_id) is not None

    def _start_session(self, ready: Any) -> None:
        """Drop the servers that removed the bot while this shard's connection was lost.

        A new session lists every server that the bot is in, even those in an outage. discord.py
        adds these to its cache, but does not remove the servers that are no longer listed.
        """
        shard = ready["shard"][0]
        listed = {int(server["id"]) for server in ready["guilds"]}
        for server in self._servers_on(shard) - listed:
            self._connection.parse_guild_delete({"id": server})
        self._connection.parse_ready(ready)

    def _servers_on(self, shard: int) -> set[int]:
        return {guild.id for guild in self.guilds if guild.shard_id == shard}

    async def on_shard_connect(self, shard: int) -> None:
        self._shards_seen.add(shard)
        if self.admit():
            is_last = len(self._shards_seen) == self.shard_count
            await self.services.servers.adopt(self._servers_on(shard), is_last_shard=is_last)

    async def on_shard_ready(self, shard: int) -> None:
        servers = self._servers_on(shard)

        async def is_deleted(place: Place) -> bool:
            return place.owner in servers and await self.sender.is_deleted(place)

        if self.admit():
            await self.services.erasure.remove_lost_channels(is_deleted)

    async def on_ready(self) -> None:
        log.info("Connected to Discord as %s. Servers: %d.", self.user, len(self.guilds))
        if self.admit():
            await self.services.erasure.remove_lost_servers(
                self.application_id or 0,
                self._is_member,
            )

    async def accepts(self, interaction: Interaction) -> bool:
        """Whether a command or a control may run. If it is not served there, tell the user why."""
        if not await self.admit_in_turn():
            return False
        if refusal := await self._reception.refusal(interaction):
            await context.refuse(interaction, refusal)
        return not refusal

    async def on_interaction(self, interaction: Interaction) -> None:
        is_control = interaction.type is discord.InteractionType.component
        if is_control and await self.accepts(interaction):
            try:
                await registry.operate(interaction)
            except Exception as error:
                await context.report(interaction, error)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        if self.admit():
            await self._reception.receive(guild)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        """A server that added the bot while the bot was down arrives here, not as a join."""
        await self.on_guild_join(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._reception.note_departure(guild)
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
            await self.sender.tell(self.owner_id, text)
        except SendError as error:
            log.warning("Cannot tell the bot's owner (%s): %s", error, text)
            return isinstance(error, ClosedError)
        return True

    async def serve(self) -> None:
        await self._wait_for_gateway()
        try:
            await self.connect()
        except (*UNREACHABLE, discord.ConnectionClosed) as error:
            message = f"Discord closed the connection for good ({error}). Run “byline doctor”."
            raise OperatorError(message) from error

    async def _wait_for_gateway(self) -> None:
        for failures in count(1):
            try:
                await try_gateway(self)
                return
            except UNREACHABLE as error:
                await _pause_after(error, self._backoff.wait(failures))


async def try_gateway(client: discord.Client) -> None:
    """Open a connection to the gateway and close it, to raise whatever stands in the way.

    discord.py's own first connection raises nothing. It calls itself again every 5 s, with a longer
    traceback in the log each time.
    """
    async with asyncio.timeout(GATEWAY_SECONDS):
        _, url, _ = await client.http.get_bot_gateway()
        socket = await client.http.ws_connect(url)
        await socket.close()


def describe_failure(error: Exception) -> str:
    """Why Discord cannot be reached, and what to do about it."""
    cause = connections.cause_of(error)
    advice = connections.advice_on(cause) or "If it lasts, check this machine's network."
    return f"Cannot reach Discord ({cause}). {advice}"


async def _pause_after(error: Exception, seconds: float) -> None:
    log.warning("%s Trying again in %.3g s.", describe_failure(error), seconds)
    await asyncio.sleep(seconds)


@asynccontextmanager
async def logged_in(services: Services, token: str, backoff: Backoff) -> AsyncIterator[Bot]:
    """The bot, once Discord lets it in, however long that takes.

    Exiting instead could start a crash loop, and Discord resets a token that identifies 1,000 times
    in a day: https://discord.com/developers/docs/events/gateway
    """
    for failures in count(1):
        async with Bot(services, backoff) as bot:
            try:
                await transport.log_in(bot, token)
            except UNREACHABLE as error:
                await _pause_after(error, backoff.wait(failures))
            else:
                yield bot
                return
