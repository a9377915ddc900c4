"""Whether the bot can post in a place, and the remedy if it cannot.

The rules for threads are in Discord's guide to them, and the rest in its page on channels:
https://github.com/discord/discord-api-docs/blob/main/developers/topics/threads.mdx
https://github.com/discord/discord-api-docs/blob/main/developers/resources/channel.mdx
"""

from collections.abc import Collection, Sequence
from typing import Any, cast

import discord
from discord.app_commands import AppCommandChannel, AppCommandThread

from bot.chat import markdown
from bot.chat.context import Interaction, owner_of
from bot.errors import UserError
from storage.models.destinations import Destination, Place, PlaceKind

Channel = AppCommandChannel | AppCommandThread
Thread = AppCommandThread | discord.Thread

INVITE = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
DMS_CLOSED = (
    "your DMs are closed to Byline. "
    "Allow Direct Messages in the privacy settings of a server that you share with it"
)
NO_HISTORY = (
    "Byline lacks the Read Message History permission there, so a post that may already have "
    "arrived waits until that is granted, under Edit Channel, Permissions"
)
LOCKED = "the thread is locked. Unlock it"
NOT_IN_THREAD = "it is a private thread that Byline is not in. Mention Byline there to add it"
HIDDEN = (
    "Byline lacks the View Channel permission there. "
    "Grant that or, in a private thread, mention Byline to add it"
)
NO_TAG = (
    "the forum requires a tag, and has none that Byline may apply. "
    "Add a tag such as “Paper” that is not reserved for moderators"
)
ROLE_DELETED = (
    "the role that it pings was deleted, so posts ping nobody. "
    "Track again with another ping, or none"
)

_TAG_WORDS = ("paper", "arxiv", "preprint")


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=INVITE)


def lacking(held: discord.Permissions, *, thread: bool, embeds: bool) -> str:
    """The first permission that posting needs and `held` lacks, as Discord names it; or ""."""
    if not held.view_channel:
        return "the View Channel permission"
    if thread and not held.send_messages_in_threads:
        return "the Send Messages in Threads permission"
    if not thread and not held.send_messages:
        return "the Send Messages permission"
    if embeds and not held.embed_links:
        return "the Embed Links permission"
    return ""


def of_bot(
    client: discord.Client,
    server: int,
    channel: int,
    *,
    in_threads: bool = False,
) -> discord.Permissions | None:
    """The bot's permissions in a channel, or None if discord.py's cache lacks the channel.

    The cache lacks servers that are down, and archived threads. For an archived thread, pass its
    parent channel and `in_threads`. A channel that the bot may not see arrives obfuscated, with an
    overwrite that denies everyone, and so counts as hidden here
    (https://github.com/discord/discord-api-docs/issues/8454).
    """
    guild = client.get_guild(server)
    if not guild or not guild.me:
        return None
    cached = guild.get_channel_or_thread(channel)
    if isinstance(cached, discord.Thread):
        return cached.permissions_for(guild.me) if cached.parent else None
    if not cached:
        return None
    if in_threads:
        # TextChannel.permissions_for denies Embed Links wherever Send Messages is denied. Posting
        # in a thread does not need Send Messages, so ask the base class.
        return discord.abc.GuildChannel.permissions_for(cached, guild.me)
    return cached.permissions_for(guild.me)


def obstacle(client: discord.Client, place: Place) -> str:
    """Why the bot cannot post in a place and what to do, as far as the cache tells; or ""."""
    if place.kind is PlaceKind.DM:
        return ""
    held = of_bot(client, place.owner, place.id)
    if held is None:
        return ""
    channel = client.get_channel(place.id)
    if missing := lacking(held, thread=isinstance(channel, discord.Thread), embeds=True):
        return f"Byline lacks {missing} there. Grant it under Edit Channel, Permissions"
    if isinstance(channel, discord.Thread) and channel.locked and not held.manage_threads:
        return LOCKED
    return NO_TAG if _lacks_tag(channel) else ""


def is_hidden(client: discord.Client, destination: Destination) -> bool:
    """Whether the bot may not see the place. If it is not cached, go by why it was paused."""
    held = of_bot(client, destination.place.owner, destination.place.id)
    if held is None:
        return destination.paused == HIDDEN
    return not held.view_channel


def lacks_history(client: discord.Client, place: Place) -> bool:
    """Whether the bot sees the place, but cannot look there for a post that may have arrived."""
    held = of_bot(client, place.owner, place.id)
    return held is not None and held.view_channel and not held.read_message_history


def deleted_roles(client: discord.Client, server: int, roles: Collection[int]) -> set[int]:
    """Those of the roles that the server no longer has. None count while the server is down."""
    guild = client.get_guild(server)
    if not guild or guild.unavailable:
        return set()
    return {role for role in roles if not guild.get_role(role)}


def required_tag(
    forum: discord.ForumChannel,
    categories: Sequence[str] = (),
) -> discord.ForumTag | None:
    """The tag for a post, or None if the forum requires none or has none that the bot may apply.

    That is one named after a category of the paper, or else one about papers, or else the first.
    """
    if not forum.flags.require_tag:
        return None
    me: discord.Member | None = forum.guild.me  # unknown until the gateway has sent the server
    is_moderator = me is not None and forum.permissions_for(me).manage_threads
    tags = [tag for tag in forum.available_tags if is_moderator or not tag.moderated]
    by_name = {tag.name.lower(): tag for tag in tags}
    for category in categories:
        if tag := by_name.get(category.lower()):
            return tag
    for name, tag in by_name.items():
        if any(word in name for word in _TAG_WORDS):
            return tag
    return tags[0] if tags else None


def require_open(interaction: Interaction, channel: Channel | None) -> None:
    """Refuse a channel in which the bot cannot post. None means where the command was typed."""
    if problem := _problem(interaction, channel):
        # Take the name from the option: the cache has a made-up one for a hidden channel.
        where = f"in #{channel}" if channel else "here"
        raise UserError(f"Byline cannot post {where}: {problem}, and try again.")


def warnings(
    interaction: Interaction,
    channel: Channel | None = None,
    ping: discord.Role | None = None,
) -> list[str]:
    """What may not work as the user expects, as sentences in markdown."""
    held = _held(interaction, channel)
    target = channel or interaction.channel
    sentences = []
    if not held.read_message_history:
        sentences.append(f"{NO_HISTORY}.")
    if ping and not ping.mentionable and not held.mention_everyone:
        remedy = "until you allow anyone to mention that role"
        sentences.append(f"Byline cannot ping {ping.mention} {remedy}.")
    if isinstance(target, Thread) and _seems_outside(interaction, target, held):
        sentences.append("If Byline is not in that private thread yet, mention it there to add it.")
    cached = interaction.client.get_channel(target.id) if target else None
    if isinstance(cached, discord.ForumChannel) and (tag := required_tag(cached)):
        sentences.append(
            f"That forum requires a tag. Posts get “{markdown.escape(tag.name)}”, "
            "unless a tag is named after their category, such as cs.CL.",
        )
    return sentences


def _problem(interaction: Interaction, channel: Channel | None) -> str:
    target = channel or interaction.channel
    if not target:
        return ""
    held = _held(interaction, channel)
    thread = target if isinstance(target, Thread) else None
    if missing := lacking(held, thread=thread is not None, embeds=True):
        return f"it lacks {missing} there. Grant that"
    if thread and thread.locked and not held.manage_threads:
        return LOCKED
    if thread and not thread.archived and _seems_outside(interaction, thread, held):
        return NOT_IN_THREAD
    return NO_TAG if _lacks_tag(interaction.client.get_channel(target.id)) else ""


def _seems_outside(interaction: Interaction, thread: Thread, held: discord.Permissions) -> bool:
    """Whether this is a private thread that the bot does not seem to be in.

    The cache holds a private thread only if the bot is in it and it is not archived.
    """
    if thread.type is not discord.ChannelType.private_thread or held.manage_threads:
        return False
    return interaction.client.get_channel(thread.id) is None


def _lacks_tag(channel: object) -> bool:
    if not isinstance(channel, discord.ForumChannel):
        return False
    return channel.flags.require_tag and required_tag(channel) is None


def sent_channel(interaction: Interaction, channel: int) -> dict[str, Any]:
    """Discord's raw data on a channel that the command's options name, or {} for any other."""
    data = cast(dict[str, Any], interaction.data or {})
    return dict(data.get("resolved", {}).get("channels", {}).get(str(channel), {}))


def _held(interaction: Interaction, channel: Channel | None) -> discord.Permissions:
    """The bot's permissions in the given channel, or else where the command was typed."""
    if not channel:
        return interaction.app_permissions
    # Discord sends the bot's permissions with a channel option, but discord.py does not read them.
    sent = sent_channel(interaction, channel.id)
    if "app_permissions" in sent:
        return discord.Permissions(int(sent["app_permissions"]))
    server = owner_of(interaction)
    if isinstance(channel, AppCommandThread):
        held = of_bot(interaction.client, server, channel.parent_id, in_threads=True)
    else:
        held = of_bot(interaction.client, server, channel.id)
    return held or discord.Permissions.none()
