"""/author."""

from collections.abc import AsyncIterator

from discord import app_commands

from bot.chat import access, options
from bot.chat.cards import list_links, lists, spelling
from bot.chat.cards import summary as cards
from bot.chat.commands.papers import picked_query, read_query, respelled_query
from bot.chat.context import Commands, Controls, Interaction, defer, edit_reply
from bot.services.authors.listings import Absence
from bot.services.authors.summary import AuthorOverview


@app_commands.command(name="author")
@app_commands.describe(author=options.AUTHOR)
@app_commands.autocomplete(author=options.complete_author)
async def profile(interaction: Interaction, author: options.Text) -> None:
    """Show an author's subjects, co-authors, recent papers and papers per year."""
    query = await read_query(interaction, author, again=[spelling.AUTHOR])
    summaries = interaction.client.services.summaries
    await _show(interaction, summaries.stream(query, access.viewer(interaction)))


async def profile_meant(interaction: Interaction, *name: str) -> None:
    query = await respelled_query(interaction, name)
    summaries = interaction.client.services.summaries
    await _show(interaction, summaries.stream(query, access.viewer(interaction)))


async def profile_person(interaction: Interaction, key: str) -> None:
    query = picked_query(interaction, key)
    await defer(interaction)
    summaries = interaction.client.services.summaries
    overviews = summaries.stream_person(query, access.viewer(interaction))
    await _show(interaction, overviews)


async def profile_whole_name(interaction: Interaction) -> None:
    query = list_links.query_of(interaction.message).for_everyone
    await defer(interaction)
    summaries = interaction.client.services.summaries
    await _show(interaction, summaries.stream(query, access.viewer(interaction)))


async def _show(
    interaction: Interaction,
    overviews: AsyncIterator[AuthorOverview | Absence],
) -> None:
    async for shown in overviews:
        if isinstance(shown, Absence):
            in_server = bool(interaction.guild_id)
            empty = lists.nothing(shown, in_server=in_server, again=[spelling.AUTHOR])
            await edit_reply(interaction, empty)
        else:
            await edit_reply(interaction, cards.card(shown))


COMMANDS: Commands = [profile]
CONTROLS: Controls = {
    "profile": profile_person,
    "whole-profile": profile_whole_name,
    spelling.AUTHOR: profile_meant,
}
