"""/watchlist."""

import asyncio

import discord
from discord import app_commands

from bot.chat import options
from bot.chat.cards import imports as cards
from bot.chat.cards.tracking import where
from bot.chat.context import UNDELIVERED, Commands, Controls, Interaction, defer, edit_reply
from bot.chat.reply import Attachment, Reply
from bot.errors import UserError
from bot.formats import watchlist

WATCH_SECONDS = 14 * 60  # Discord lets a reply be edited for 15 minutes

group = app_commands.Group(
    name="watchlist",
    description="Move many authors in or out at once.",
    default_permissions=discord.Permissions(manage_channels=True),
    allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
)


@group.command(name="import")
@app_commands.describe(file="A list of names: text, CSV, TSV or xlsx", channel=options.CHANNEL)
async def import_file(
    interaction: Interaction, file: discord.Attachment, channel: options.Channel | None = None
) -> None:
    """Track every author in a file."""
    watchlists, guild = interaction.client.services.watchlists, interaction.guild
    place = options.open_place(interaction, channel)
    if file.size > watchlist.MAX_BYTES:
        raise UserError(f"That file is larger than {watchlist.MAX_BYTES >> 20} MiB. Keep only the names, or split it.")
    await defer(interaction)
    roles = {role.id for role in (guild.roles if guild else ()) if options.may_ping(interaction, role, channel)}
    report = await watchlists.subscribe(place, await _download(file), file.filename, roles)
    await edit_reply(interaction, cards.report(report, place, watching=True))
    try:
        async with asyncio.timeout(WATCH_SECONDS):
            async for _ in watchlists.progress(report):
                await edit_reply(interaction, cards.report(report, place, watching=True))
    except TimeoutError:
        await edit_reply(interaction, cards.report(report, place, watching=False))


async def _download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except UNDELIVERED:
        raise UserError("Discord did not hand over that file, so nothing has changed. Attach it again.") from None


@group.command()
@app_commands.describe(channel=options.CHANNEL)
async def export(interaction: Interaction, channel: options.Channel | None = None) -> None:
    """Get a channel's authors and topics as a file that imports anywhere."""
    place = options.place(interaction, channel)
    await defer(interaction)
    file = Attachment("watchlist.csv", await interaction.client.services.watchlists.export(place))
    await edit_reply(interaction, Reply(content=f"All that is followed {where(place)}.", attachments=[file]))


COMMANDS: Commands = [group]
CONTROLS: Controls = {}
