"""/export, and the Export button."""

import asyncio

from discord import app_commands

from bot.chat import markdown, options
from bot.chat.cards import lists as cards
from bot.chat.commands.papers import FILTERS, Keyword, Year, nothing, read_query, recalled
from bot.chat.context import Commands, Controls, Interaction, defer, edit_reply, follow_up, owner_of
from bot.chat.reply import Attachment, Reply
from bot.formats import exports
from bot.services.authors.publications import Query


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
) -> None:
    """Get an author's papers as a file."""
    await _send_export(interaction, await read_query(interaction, author, category, year, keyword), form)


async def export_shown(interaction: Interaction, form: str = "") -> None:
    query = cards.query_of(interaction.message)
    await defer(interaction)
    if form:
        await _send_export(interaction, query, exports.ExportFormat(form))
    else:
        await edit_reply(interaction, cards.export_choice(await recalled(interaction, query)))


async def _send_export(interaction: Interaction, query: Query, form: exports.ExportFormat) -> None:
    services = interaction.client.services
    listing = await services.publications.best(query, owner_of(interaction), interaction.user.id)
    if not listing.keys:
        await edit_reply(interaction, await nothing(interaction, listing))
        return
    found = await services.lookup.stored(listing.keys)
    limit = min(interaction.filesize_limit, 24 << 20)  # a whole request may have 25 MiB
    first, *more = await asyncio.to_thread(
        exports.package, found, form, title=query.title, note=listing.caveat, limit=limit
    )
    text = markdown.escape(f"{query.title}: {listing.count}. {listing.caveat}")
    await edit_reply(interaction, Reply(content=text, attachments=[Attachment(*first)]))
    for file in more:
        await follow_up(interaction, Reply(attachments=[Attachment(*file)]))


COMMANDS: Commands = [export]
CONTROLS: Controls = {"export": export_shown}
