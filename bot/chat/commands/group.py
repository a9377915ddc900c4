"""/group, and the controls on its list."""

from dataclasses import replace
from functools import partial

from discord import app_commands

from bot.chat import access, downloads, options
from bot.chat.cards import group as cards
from bot.chat.context import Commands, Controls, Interaction, defer, defer_in_place, edit_reply
from bot.chat.reply import Reply
from bot.formats.exports import ExportFormat
from bot.services.authors.group import GroupPage, GroupQuery

FILTERS = {
    "channel": options.CHANNEL,
    "since": "The first year, month or day: 2025, 2025-03 or 2025-03-01",
    "until": "The last year, month or day, which counts too",
    "category": options.CATEGORY,
}

group = app_commands.Group(name="group", description="The papers of everyone tracked in a channel.")


@group.command()
@app_commands.describe(**FILTERS)
@app_commands.autocomplete(category=options.complete_category)
async def papers(
    interaction: Interaction,
    channel: options.Channel | None = None,
    since: options.Text | None = None,
    until: options.Text | None = None,
    category: options.Text | None = None,
) -> None:
    """List the papers of everyone tracked in a channel, newest first."""
    query = await _read_query(interaction, channel, since, until, category)
    group_lists = interaction.client.services.group_lists
    async for page in group_lists.open(access.viewer(interaction), query):
        await _show(interaction, page)


@group.command()
@app_commands.rename(form="format")
@app_commands.describe(**FILTERS, form="The kind of file")
@app_commands.autocomplete(category=options.complete_category)
async def export(
    interaction: Interaction,
    form: ExportFormat,
    channel: options.Channel | None = None,
    since: options.Text | None = None,
    until: options.Text | None = None,
    category: options.Text | None = None,
) -> None:
    """Get the papers of everyone tracked in a channel as a file or a web page."""
    query = await _read_query(interaction, channel, since, until, category)
    await _send_export(interaction, query, form)


async def turn_page(
    interaction: Interaction,
    place: str,
    since: str,
    until: str,
    category: str,
    number: str,
    *,
    doubtful: bool = False,
) -> None:
    query = replace(GroupQuery.parse(int(place), since, until, category), doubtful=doubtful)
    await defer_in_place(interaction)
    group_lists = interaction.client.services.group_lists
    page = await group_lists.turn_to(access.viewer(interaction), query, int(number))
    await _show(interaction, page)


async def export_shown(
    interaction: Interaction,
    place: str,
    since: str,
    until: str,
    category: str,
    form: str = "",
) -> None:
    """Export a message's list, or offer the formats if the button names none."""
    query = GroupQuery.parse(int(place), since, until, category)
    await defer(interaction)
    if form:
        await _send_export(interaction, query, ExportFormat(form))
    else:
        await edit_reply(interaction, cards.export_choice(query))


async def _read_query(
    interaction: Interaction,
    channel: options.Channel | None,
    since: str | None,
    until: str | None,
    category: str | None,
) -> GroupQuery:
    """Read the options and defer the reply, which is private if it is about another channel."""
    named = await access.visible(interaction, channel)
    group_lists = interaction.client.services.group_lists
    place = await group_lists.meant(named, access.enclosing_place(interaction))
    query = GroupQuery.parse(place.id, since, until, category)
    await defer(interaction, private=access.is_elsewhere(interaction, channel))
    return query


async def _show(interaction: Interaction, page: GroupPage) -> None:
    guild = interaction.guild
    channel = guild.get_channel_or_thread(page.listing.query.place) if guild else None
    await edit_reply(interaction, cards.page(page, channel.name if channel else ""))


async def _send_export(interaction: Interaction, query: GroupQuery, form: ExportFormat) -> None:
    listing = await interaction.client.services.group_lists.whole(access.viewer(interaction), query)
    if not listing.keys:
        await edit_reply(interaction, cards.nothing(listing))
        return
    listed = listing.for_export()
    sentences = [f"{listed.title}: {listing.count}.", listing.left_out, *listing.caveats]
    text = " ".join(filter(None, sentences))
    await downloads.send(interaction, listed, form, text, Reply(rows=[cards.wider_list(listing)]))


COMMANDS: Commands = [group]
CONTROLS: Controls = {
    "group": turn_page,
    "group-maybe": partial(turn_page, doubtful=True),
    "group-export": export_shown,
}
