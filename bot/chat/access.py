"""Who may see, and who may change, a destination. `right_in` alone decides.

Discord checks a command's permission only where it is typed, and a button's not at all:
https://discord.com/developers/docs/interactions/application-commands#permissions
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

import discord
from discord import ChannelType, app_commands

from bot.chat import permissions
from bot.chat.context import UNDELIVERED, Interaction, owner_of
from bot.chat.permissions import Channel
from bot.services.viewer import Right, Viewer
from storage.models.destinations import Place, PlaceKind

THREADS = [ChannelType.public_thread, ChannelType.private_thread, ChannelType.news_thread]
FORUMS = [ChannelType.forum, ChannelType.media]

T = TypeVar("T")

PATIENCE_SECONDS = 1.5  # an interaction must be acknowledged within 3


@dataclass(frozen=True)
class _Standing:
    """The caller's permissions in a place of some kind."""

    held: discord.Permissions
    kind: ChannelType

    @property
    def in_thread(self) -> bool:
        return self.kind in THREADS


async def right_in(interaction: Interaction, place: Place) -> Right:
    """The most that the caller may do in the place. If that cannot be learned, it is nothing."""
    if place.kind is PlaceKind.DM:
        return Right.POST if place.id == interaction.user.id else Right.NONE
    if place.owner != interaction.guild_id:
        return Right.NONE
    if interaction.permissions.administrator:
        return Right.POST

    standing = _as_stated(interaction, place) or await _as_worked_out(interaction, place)
    if not standing or not standing.held.view_channel:
        return Right.NONE
    if await _is_shut_out(interaction, place, standing):
        return Right.NONE

    held = standing.held
    may_post = held.send_messages_in_threads if standing.in_thread else held.send_messages
    if held.manage_channels:
        return Right.POST if may_post else Right.CHANGE
    if _is_granted_command(interaction) and place.id == named_place(interaction).id:
        if may_post:
            return Right.POST
        if place.id == interaction.channel_id:
            return Right.CHANGE
    return Right.SEE


def _as_stated(interaction: Interaction, place: Place) -> _Standing | None:
    """The caller's permissions as Discord sent them, or None if it sent none for this place.

    Discord sends them for the channel where the command was typed, and for any that it names.
    """
    if place.id == interaction.channel_id and interaction.channel:
        return _Standing(interaction.permissions, interaction.channel.type)
    named = permissions.sent_channel(interaction, place.id)
    if "permissions" not in named:
        return None
    return _Standing(discord.Permissions(int(named["permissions"])), ChannelType(named["type"]))


async def _as_worked_out(interaction: Interaction, place: Place) -> _Standing | None:
    """The caller's permissions, computed from their roles. A thread has those of its channel."""
    guild = interaction.guild
    member = interaction.user
    if not guild or not isinstance(member, discord.Member):
        return None
    if channel := guild.get_channel(place.id):
        return _Standing(channel.permissions_for(member), channel.type)
    thread = guild.get_thread(place.id) or await _archived_thread(interaction, place)
    parent = guild.get_channel(thread.parent_id) if thread else None
    if not thread or not parent:
        return None
    return _Standing(parent.permissions_for(member), thread.type)


async def _archived_thread(interaction: Interaction, place: Place) -> discord.Thread | None:
    """Fetch a thread that discord.py's cache has dropped because it is archived.

    One fetch is enough, since a thread's parent and privacy never change.
    """
    remembered = interaction.client.archived_threads
    if place.id not in remembered:
        channel = await _ask_discord(
            interaction,
            lambda: interaction.client.fetch_channel(place.id),
        )
        if isinstance(channel, discord.Thread):
            remembered[place.id] = channel
    return remembered.get(place.id)


async def _is_shut_out(interaction: Interaction, place: Place, standing: _Standing) -> bool:
    """A private thread is open only to its members, and to those who manage threads.

    https://discord.com/developers/docs/topics/threads
    """
    if standing.kind is not ChannelType.private_thread or standing.held.manage_threads:
        return False
    if place.id == interaction.channel_id:
        return False
    http = interaction.client.http
    return not await _ask_discord(
        interaction,
        lambda: http.get_thread_member(place.id, interaction.user.id),
    )


async def _ask_discord(interaction: Interaction, request: Callable[[], Awaitable[T]]) -> T | None:
    """The request's result, or None if Discord refuses it or is slow.

    Autocomplete runs on every keystroke, so for it the result is None without asking.
    """
    if interaction.type is discord.InteractionType.autocomplete:
        return None
    with suppress(*UNDELIVERED):  # among them TimeoutError
        async with asyncio.timeout(None if interaction.response.is_done() else PATIENCE_SECONDS):
            return await request()
    return None


def _is_granted_command(interaction: Interaction) -> bool:
    """Whether an admin has opened this managers' command to a caller who is no manager here."""
    command = interaction.command
    if not isinstance(command, app_commands.Command) or interaction.permissions.manage_channels:
        return False
    needed = (command.root_parent or command).default_permissions
    return needed is not None and needed.manage_channels


class Caller(Viewer):
    """The user behind one interaction."""

    def __init__(self, interaction: Interaction) -> None:
        user = interaction.user
        is_manager = not isinstance(user, discord.Member) or user.guild_permissions.manage_channels
        manages_server = is_manager or interaction.permissions.administrator
        super().__init__(user.id, owner_of(interaction), manages_server=manages_server)
        self._interaction = interaction
        self._rights: dict[Place, Right] = {}

    async def right_in(self, place: Place) -> Right:
        if place not in self._rights:
            self._rights[place] = await right_in(self._interaction, place)
        return self._rights[place]

    def refusal(self, place: Place, held: Right) -> str:
        stated = _as_stated(self._interaction, place)
        is_manager = held is Right.CHANGE or _is_granted_command(self._interaction)
        if stated and is_manager and held is not Right.NONE:
            missing = permissions.lacking(stated.held, thread=stated.in_thread, embeds=False)
            return f"You cannot post in {self.channel_words(place.id)}: you lack {missing} in it."
        return super().refusal(place, held)

    def channel_words(self, place: int) -> str:
        return "this channel" if place == self._interaction.channel_id else "that channel"


def viewer(interaction: Interaction) -> Viewer:
    return Caller(interaction)


async def visible(interaction: Interaction, channel: Channel | None = None) -> Place:
    """The place that a command is about, if the caller may see it."""
    return await _place_with(Right.SEE, interaction, channel)


async def changeable(interaction: Interaction, channel: Channel | None = None) -> Place:
    """The place that a command is about, if the caller may change it."""
    return await _place_with(Right.CHANGE, interaction, channel)


async def postable(interaction: Interaction, channel: Channel | None = None) -> Place:
    """The place that a command is about, if both the caller and the bot may post there."""
    place = await _place_with(Right.POST, interaction, channel)
    if place.kind is not PlaceKind.DM:
        permissions.require_open(interaction, channel)
    return place


async def _place_with(needed: Right, interaction: Interaction, channel: Channel | None) -> Place:
    place = _place(interaction, channel)
    await viewer(interaction).require(place, needed)
    return place


def _place(interaction: Interaction, channel: Channel | None) -> Place:
    """The given channel, or else this one. Outside a server, the user's DMs."""
    where = channel or interaction.channel
    if not interaction.guild_id or not where:
        return Place.dm(interaction.user.id)
    kind = PlaceKind.FORUM if where.type in FORUMS else PlaceKind.CHANNEL
    return Place(interaction.guild_id, where.id, kind)


def named_place(interaction: Interaction) -> Place:
    """The place that a command is about, with no check of the caller's rights.

    During autocomplete, Discord may send only the id of the channel option.
    """
    channel = interaction.namespace.channel
    if isinstance(channel, discord.Object):
        return Place(owner_of(interaction), channel.id)
    return _place(interaction, channel)


def is_elsewhere(interaction: Interaction, channel: Channel | None) -> bool:
    """Whether the channel option names another channel than the one where it was typed."""
    return channel is not None and channel.id != interaction.channel_id


def place_in_id(interaction: Interaction, place_id: str, kind: str) -> Place:
    """The place that a control's id names, with no check of the caller's rights."""
    if PlaceKind(kind) is PlaceKind.DM:
        return Place.dm(interaction.user.id)
    return Place(owner_of(interaction), int(place_id), PlaceKind(kind))


def enclosing_place(interaction: Interaction) -> Place | None:
    """The channel or forum that holds the thread in which the command was typed."""
    if isinstance(interaction.channel, discord.Thread) and not interaction.namespace.channel:
        return Place(owner_of(interaction), interaction.channel.parent_id)
    return None
