"""/watchlist."""

import discord
from discord import app_commands

from bot.chat import access, options
from bot.chat.cards import imports as cards
from bot.chat.cards.tracking import followed
from bot.chat.commands.follow import greet
from bot.chat.context import (
    UNDELIVERED,
    Commands,
    Controls,
    Interaction,
    defer,
    edit_reply,
    follow_up,
)
from bot.chat.reply import AMBER, Attachment, Reply, note
from bot.errors import UserError
from bot.formats import watchlist
from storage.models.destinations import PicksMode

group = app_commands.Group(
    name="watchlist",
    description="Move many authors in or out at once.",
    default_permissions=discord.Permissions(manage_channels=True),
)


@group.command(name="import")
@app_commands.describe(
    file="A list of names: text, CSV, TSV, YAML or xlsx",
    channel=options.CHANNEL,
)
async def import_file(
    interaction: Interaction,
    file: discord.Attachment,
    channel: options.Channel | None = None,
) -> None:
    """Track every author in a file. In a DM, follow them yourself."""
    place = await access.postable(interaction, channel)
    if file.size > watchlist.MAX_BYTES:
        raise UserError(
            f"That file is larger than {watchlist.MAX_BYTES >> 20} MiB. "
            "Keep only the names, or split it.",
        )
    await defer(interaction)
    roles = interaction.guild.roles if interaction.guild else []
    pingable = {role.id for role in roles if options.may_ping(interaction, role, channel)}
    reports = interaction.client.services.watchlists.import_file(
        access.viewer(interaction),
        place,
        await _download(file),
        file.filename,
        pingable,
    )
    preferences, _ = await interaction.client.services.preferences.configure(place)
    offer_picks = preferences.picks is PicksMode.OFF
    await edit_reply(interaction, cards.report(await anext(reports), offer_picks=offer_picks))
    if not interaction.guild and (warnings := await greet(interaction)):
        await follow_up(interaction, note("\n\n".join(warnings), colour=AMBER))
    async for report in reports:
        await edit_reply(interaction, cards.report(report, offer_picks=offer_picks))


async def _download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except UNDELIVERED:
        raise UserError(
            "Discord did not hand over that file, so nothing has changed. Attach it again.",
        ) from None


@group.command()
@app_commands.describe(channel=options.CHANNEL)
async def export(interaction: Interaction, channel: options.Channel | None = None) -> None:
    """Get what a channel tracks, or in a DM what you follow, as a file that imports anywhere."""
    place = await access.changeable(interaction, channel)
    await defer(interaction)
    content = await interaction.client.services.watchlists.export(access.viewer(interaction), place)
    file = Attachment("watchlist.csv", content)
    await edit_reply(
        interaction,
        Reply(content=f"All that is {followed(place)}.", attachments=[file]),
    )


async def remove_without_papers(
    interaction: Interaction, place: str, first: str, last: str
) -> None:
    await defer(interaction)
    removed = await interaction.client.services.watchlists.remove_without_papers(
        access.viewer(interaction),
        int(place),
        int(first),
        int(last),
    )
    await edit_reply(interaction, cards.removal(removed))


COMMANDS: Commands = [group]
CONTROLS: Controls = {"no-papers": remove_without_papers}
