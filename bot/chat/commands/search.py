"""/search."""

from discord import app_commands

from bot.chat.cards import lists
from bot.chat.context import Commands, Controls, Interaction, defer, defer_in_place, edit_reply
from bot.chat.reply import Pager
from bot.rules import words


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


COMMANDS: Commands = [search]
CONTROLS: Controls = {"found": turn_page, "ask": ask_arxiv}
