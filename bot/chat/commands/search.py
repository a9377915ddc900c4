"""/search."""

from discord import app_commands

from bot.chat.cards import list_links
from bot.chat.cards import search as cards
from bot.chat.context import Commands, Controls, Interaction, defer, defer_in_place, edit_reply
from bot.rules import words
from bot.services.papers.searching import SearchPage

QueryText = app_commands.Range[str, 1, cards.MAX_QUERY]


@app_commands.command()
@app_commands.describe(query='Words, "a phrase", this OR that, -excluded, prefix*')
async def search(interaction: Interaction, query: QueryText) -> None:
    """Search the titles and abstracts of stored papers."""
    words.expression(query)  # fails while the answer can still be private
    await defer(interaction, private=False)
    page = await interaction.client.services.search.page(" ".join(query.split()))
    await _show(interaction, page)


async def turn_page(interaction: Interaction, number: str) -> None:
    query = list_links.state_of(interaction.message)["query"]
    await defer_in_place(interaction)
    page = await interaction.client.services.search.page(query, int(number))
    await _show(interaction, page)


async def ask_arxiv(interaction: Interaction) -> None:
    query = list_links.state_of(interaction.message)["query"]
    await defer(interaction)
    matches = await interaction.client.services.search.ask_arxiv(query, interaction.user.id)
    stats = await interaction.client.services.stats.of(paper.key for paper in matches.papers)
    await edit_reply(interaction, cards.arxiv_results(matches, stats))


async def _show(interaction: Interaction, page: SearchPage) -> None:
    stats = await interaction.client.services.stats.of(paper.key for paper in page.papers)
    await edit_reply(interaction, cards.stored_results(page, stats))


COMMANDS: Commands = [search]
CONTROLS: Controls = {"found": turn_page, "ask": ask_arxiv}
