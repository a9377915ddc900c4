"""/paper, /search and the menu on messages."""

import json

import discord
from discord import app_commands

from bot.chat import options
from bot.chat.cards import lists
from bot.chat.cards import paper as cards
from bot.chat.context import Interaction, defer, defer_in_place, edit_reply, follow_up
from bot.chat.reply import Pager, note
from bot.errors import UserError
from bot.rules import references, words
from storage.models import ids

MOST_LINKED = 5


@app_commands.command()
@app_commands.rename(typed="id")
@app_commands.describe(typed="An arXiv id, link or DOI")
async def paper(interaction: Interaction, typed: options.Text) -> None:
    """Show one paper in full."""
    paper_id = references.paper_id(typed)
    await defer(interaction, private=False)
    await edit_reply(
        interaction, cards.card(await interaction.client.services.lookup.one(paper_id, interaction.user.id))
    )


async def open_paper(interaction: Interaction, key: str) -> None:
    await defer(interaction)
    found = await interaction.client.services.lookup.one(ids.id_of(int(key)), interaction.user.id)
    await edit_reply(interaction, cards.card(found))


async def cite(interaction: Interaction, key: str) -> None:
    await defer(interaction)
    found = await interaction.client.services.lookup.one(ids.id_of(int(key)), interaction.user.id)
    await edit_reply(interaction, cards.citation(found))


@app_commands.context_menu(name="Show arXiv papers")
async def show_linked(interaction: Interaction, message: discord.Message) -> None:
    parts: list[discord.Message | discord.MessageSnapshot] = [message, *message.message_snapshots]
    contents = [[part.content, [embed.to_dict() for embed in part.embeds]] for part in parts]
    text = json.dumps(contents, ensure_ascii=False)
    if not (linked := references.linked_papers(text)):
        raise UserError("That message has no arXiv link.")
    await defer(interaction)
    first, *more = await interaction.client.services.lookup.get(linked[:MOST_LINKED], interaction.user.id)
    await edit_reply(interaction, cards.card(first))
    for found in more:
        await follow_up(interaction, cards.card(found))
    if len(linked) > 1 + len(more):
        await follow_up(
            interaction, note(f"Shown: {1 + len(more)} of the {len(linked)} linked. /paper shows any other.")
        )


@app_commands.command()
@app_commands.describe(query='Words, or "a phrase" in quotes')
async def search(interaction: Interaction, query: app_commands.Range[str, 1, lists.MAX_SEARCH]) -> None:
    """Search the titles and abstracts of stored papers."""
    words.expression(query)  # fails while the answer can still be private
    await defer(interaction, private=False)
    await _show_findings(interaction, " ".join(query.split()), 0)


async def turn_page(interaction: Interaction, number: str) -> None:
    text = lists.state_of(interaction.message)["query"]
    await defer_in_place(interaction)
    await _show_findings(interaction, text, int(number))


async def _show_findings(interaction: Interaction, text: str, number: int) -> None:
    library = interaction.client.services.lookup
    found = await library.search(text)
    pager = Pager(len(found.keys), lists.PAGE_SIZE, number)
    await edit_reply(interaction, lists.findings(text, found, pager, await library.stored(found.keys[pager.shown])))


async def ask_arxiv(interaction: Interaction) -> None:
    text = lists.state_of(interaction.message)["query"]
    await defer(interaction)
    found, total = await interaction.client.services.lookup.search_arxiv(text, lists.PAGE_SIZE, interaction.user.id)
    await edit_reply(interaction, lists.arxiv_findings(text, found, total))
