"""Who may post where."""

import discord

from storage.models.destinations import Place, PlaceKind

INVITE = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
DMS_CLOSED = (
    "your DMs are closed to Byline. Allow Direct Messages in the privacy settings of a server that you share with it"
)
NO_HISTORY = "Byline lacks the Read Message History permission there, so a crash could repeat a post"


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=INVITE)


def lacking(held: discord.Permissions, *, thread: bool, embeds: bool) -> str:
    """The first permission that posting needs and `held` lacks, by the name that Discord shows; or ""."""
    if not held.view_channel:
        return "the View Channel permission"
    if not (held.send_messages_in_threads if thread else held.send_messages):
        return f"the Send Messages{' in Threads' if thread else ''} permission"
    return "the Embed Links permission" if embeds and not held.embed_links else ""


def of_bot(
    client: discord.Client, server: int, channel: int, *, in_threads: bool = False
) -> discord.Permissions | None:
    """From the cache, which lacks servers that are down. It lacks archived threads too: ask for their channel's."""
    guild = client.get_guild(server)
    found = guild.get_channel_or_thread(channel) if guild and guild.me else None
    if not guild or not found or (isinstance(found, discord.Thread) and not found.parent):
        return None
    if in_threads and not isinstance(found, discord.Thread):
        # A text channel's own answer drops Embed Links with Send Messages, which its threads do not need.
        return discord.abc.GuildChannel.permissions_for(found, guild.me)
    return found.permissions_for(guild.me)


def obstacle(client: discord.Client, place: Place) -> str:
    """Why the bot cannot post in a channel, as far as the cache tells; or ""."""
    held = None if place.kind is PlaceKind.DM else of_bot(client, place.owner, place.id)
    thread = isinstance(client.get_channel(place.id), discord.Thread)
    missing = lacking(held, thread=thread, embeds=True) if held is not None else ""
    return missing and f"Byline lacks {missing} there"
