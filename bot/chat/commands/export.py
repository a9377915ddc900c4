"""/export, and the Export button."""

from discord import app_commands

from bot.chat import access, downloads, options
from bot.chat.cards import list_links, spelling
from bot.chat.cards import lists as cards
from bot.chat.commands.papers import FILTERS, Keyword, Year, read_query, respelled_query
from bot.chat.context import Commands, Controls, Interaction, defer, edit_reply
from bot.formats import exports
from bot.services.authors.listings import Absence, Query


@app_commands.command()
@app_commands.rename(form="format")
@app_commands.describe(**FILTERS, form="The kind of file")
@app_commands.autocomplete(author=options.complete_author, category=options.complete_category)
async def export(
    interaction: Interaction,
    author: options.Text,
    form: exports.ExportFormat,
    category: options.Text | None = None,
    year: Year | None = None,
    keyword: Keyword | None = None,
    max_authors: options.AuthorCount | None = None,
) -> None:
    """Get an author's papers as a file."""
    again = (spelling.EXPORT, form)
    query = await read_query(interaction, author, category, year, keyword, max_authors, again=again)
    await _send_export(interaction, query, form)


async def export_meant(interaction: Interaction, form: str, *name: str) -> None:
    await _send_export(
        interaction, await respelled_query(interaction, name), exports.ExportFormat(form)
    )


async def export_shown(interaction: Interaction, form: str = "") -> None:
    """Export a message's list, or offer the formats if the button names none."""
    query = list_links.query_of(interaction.message)
    await defer(interaction)
    if form:
        await _send_export(interaction, query, exports.ExportFormat(form))
        return
    publications = interaction.client.services.publications
    listing = await publications.recalled(query, access.viewer(interaction))
    await edit_reply(interaction, cards.export_choice(listing))


async def export_whole_name(interaction: Interaction, form: str) -> None:
    query = list_links.query_of(interaction.message).for_everyone
    await defer(interaction)
    await _send_export(interaction, query, exports.ExportFormat(form))


async def _send_export(interaction: Interaction, query: Query, form: exports.ExportFormat) -> None:
    browsing = interaction.client.services.browsing
    result = await browsing.export(query, access.viewer(interaction))
    if isinstance(result, Absence):
        in_server = bool(interaction.guild_id)
        empty = cards.nothing(result, in_server=in_server, again=(spelling.EXPORT, form))
        await edit_reply(interaction, empty)
        return
    sentences = [
        f"{query.title}: {result.listing.count}.",
        query.interpretation,
        result.listing.caveat,
    ]
    text = " ".join(filter(None, sentences))
    beside = cards.beside_file(result.listing, form)
    await downloads.send(interaction, result.papers, form, text, beside)


COMMANDS: Commands = [export]
CONTROLS: Controls = {
    "export": export_shown,
    "whole-export": export_whole_name,
    spelling.EXPORT: export_meant,
}
