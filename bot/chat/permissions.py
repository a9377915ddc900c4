"""Whether the bot can post in a place, and the remedy if it cannot."""

import discord
from discord.app_commands import AppCommandChannel, AppCommandThread

from bot.chat.context import Interaction, owner_of
from bot.errors import UserError
from storage.models.destinations import Place, PlaceKind

Channel = AppCommandChannel | AppCommandThread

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


def require_open(interaction: Interaction, channel: Channel | None) -> None:
    """Refuse a channel in which the bot cannot post. None is the one where the command was typed."""
    where = channel or interaction.channel
    if not where:
        return
    bot = _of_bot(interaction, channel)
    if missing := lacking(bot, thread=isinstance(where, AppCommandThread | discord.Thread), embeds=True):
        raise UserError(f"Byline cannot post in #{where}: it lacks {missing} there. Grant that, and try again.")
    if isinstance(where, AppCommandThread | discord.Thread) and where.locked and not bot.manage_threads:
        raise UserError(f"Byline cannot post in #{where}: the thread is locked. Unlock it, and try again.")


def _of_bot(interaction: Interaction, channel: Channel | None) -> discord.Permissions:
    if not channel:
        return interaction.app_permissions
    parent = channel.parent_id if isinstance(channel, AppCommandThread) else None
    held = of_bot(interaction.client, owner_of(interaction), parent or channel.id, in_threads=bool(parent))
    return held or discord.Permissions.none()


def warnings(interaction: Interaction, channel: Channel | None = None, ping: discord.Role | None = None) -> list[str]:
    """What will not work as the user expects, though posts will arrive."""
    held = _of_bot(interaction, channel)
    found = [] if held.read_message_history else [f"{NO_HISTORY}."]
    if ping and not (ping.mentionable or held.mention_everyone):
        found.append(f"Byline cannot ping {ping.mention} until you allow anyone to mention that role.")
    return found
