"""The options that several commands share, and what users give for them."""

from collections.abc import Iterable
from typing import Any

import discord
from discord import ChannelType, app_commands
from discord.app_commands import AppCommandChannel, AppCommandThread, Choice

from bot.chat import permissions
from bot.chat.context import Client, Interaction, owner_of
from bot.errors import UserError
from bot.rules import subjects
from bot.services.subscriptions import autocomplete
from storage.models.destinations import Place, PlaceKind
from storage.models.subscriptions import Options

AUTHOR = "A name, an ORCID or an arXiv author id"
PAPER = "Any paper of theirs (id or link), to tell them from namesakes"
CATEGORY = "Only this subject (cs.CL) or whole archive (math), cross-lists included"
CHANNEL = "Another channel, thread or forum than this one"
PING = "A role to mention with each post"

_THREADS = [ChannelType.public_thread, ChannelType.private_thread, ChannelType.news_thread]
_FORUMS = [ChannelType.forum, ChannelType.media]


class _AsSent(app_commands.Transformer[Client]):
    """discord.py's own channel types fail on an archived thread, and drop the caller's permissions."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        return [ChannelType.text, ChannelType.news, *_THREADS, *_FORUMS]

    async def transform(self, interaction: Interaction, value: Any) -> Any:
        return value


Channel = app_commands.Transform[AppCommandChannel | AppCommandThread, _AsSent]
Text = app_commands.Range[str, 1, 200]


def place(interaction: Interaction, channel: Channel | None = None) -> Place:
    """The given channel, or else this one. Outside a server, the user's DMs."""
    where = channel or interaction.channel
    if not interaction.guild_id or not where:
        return Place.dm(interaction.user.id)
    return Place(interaction.guild_id, where.id, PlaceKind.FORUM if where.type in _FORUMS else PlaceKind.CHANNEL)


def own_place(interaction: Interaction, channel: Channel | None = None) -> Place:
    """The same, if the caller has a say there. Discord checks a command's permission only where it is typed."""
    if channel and not channel.permissions.manage_channels:
        _require_posting(interaction, channel)
        if interaction.permissions.manage_channels:  # otherwise an admin has opened the command to them
            raise UserError(f"You cannot change #{channel}: you lack the Manage Channels permission there.")
    return place(interaction, channel)


def _require_posting(interaction: Interaction, channel: Channel | None) -> None:
    where = channel or interaction.channel
    thread = where is not None and where.type in _THREADS
    if missing := permissions.lacking(_of_caller(interaction, channel), thread=thread, embeds=False):
        raise UserError(f"You cannot post in #{where}: you lack {missing} there.")


def open_place(interaction: Interaction, channel: Channel | None = None) -> Place:
    """The same, if both the caller and the bot can post there."""
    found, where = own_place(interaction, channel), channel or interaction.channel
    if found.kind is PlaceKind.DM or not where:
        return found
    _require_posting(interaction, channel)
    permissions.require_open(interaction, channel)
    return found


def _of_caller(interaction: Interaction, channel: Channel | None) -> discord.Permissions:
    return channel.permissions if channel else interaction.permissions


def require_manager(interaction: Interaction, changed: Place) -> None:
    """Discord's command permissions do not guard buttons."""
    if changed.kind is not PlaceKind.DM and not interaction.permissions.manage_channels:
        raise UserError("That changes what the server follows, which needs the Manage Channels permission.")


def may_ping(interaction: Interaction, role: discord.Role, channel: Channel | None) -> bool:
    """What counts is the caller's permission where the posts go."""
    return not role.is_default() and (role.mentionable or _of_caller(interaction, channel).mention_everyone)


def subscription_options(
    interaction: Interaction, category: str | None, ping: discord.Role | None = None, channel: Channel | None = None
) -> Options:
    if ping and ping.is_default():
        raise UserError("Byline does not ping everyone. Make a role for those who want it, and give that.")
    if ping and not may_ping(interaction, ping, channel):
        raise UserError(f"You may not mention the role {ping.name}, so Byline will not do it for you.")
    return Options(subjects.parse(category) if category else "", ping.id if ping else None)


def choices(texts: Iterable[str]) -> list[Choice[str]]:
    return [Choice(name=text, value=text) for text in texts if 0 < len(text) <= 100][: autocomplete.CHOICES]


async def complete_author(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return choices(await interaction.client.services.autocomplete.author(typed[:200], owner_of(interaction)))


async def complete_category(_: Interaction, typed: str) -> list[Choice[str]]:
    return [Choice(name=subjects.label(code)[:100], value=code) for code in subjects.complete(typed)]


def place_so_far(interaction: Interaction) -> int:
    """The place that a command still being typed is about."""
    channel = interaction.namespace.channel
    return int(channel.id) if channel else place(interaction).id
