"""/author."""

import asyncio

from discord import app_commands

from bot.chat import options
from bot.chat.cards import summary as profile_cards
from bot.chat.commands.papers import narrowed, nothing, read_query, recallable, several
from bot.chat.context import Commands, Controls, Interaction, defer, edit_reply, owner_of
from bot.formats import drawing
from bot.services.authors import summary
from bot.services.authors.publications import Query


@app_commands.command(name="author")
@app_commands.describe(author=options.AUTHOR)
@app_commands.autocomplete(author=options.complete_author)
async def profile(interaction: Interaction, author: options.Text) -> None:
    """Show an author's subjects, co-authors and papers per year."""
    await _show_profile(interaction, await recallable(interaction, await read_query(interaction, author)))


async def profile_person(interaction: Interaction, key: str) -> None:
    query = narrowed(interaction, key)
    await defer(interaction)
    await _show_profile(interaction, query)


async def _show_profile(interaction: Interaction, query: Query) -> None:
    """The figures come at once; the chart waits for the whole list."""
    services = interaction.client.services
    async for listing in services.publications.stream(query, owner_of(interaction), interaction.user.id):
        if not listing.keys:
            await edit_reply(interaction, await nothing(interaction, listing))
            return
        stored = await services.lookup.stored(listing.keys)
        figures = await asyncio.to_thread(summary.summarise, query.author.name, stored)
        await edit_reply(interaction, profile_cards.card(listing, figures))
    async with interaction.client.drawing:
        picture = await drawing.draw(figures.counts)
    await edit_reply(interaction, profile_cards.card(listing, figures, await several(interaction, listing), picture))


COMMANDS: Commands = [profile]
CONTROLS: Controls = {"profile": profile_person}
