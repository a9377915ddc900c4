"""/paper, and the menu on messages."""

import json

import discord
from discord import app_commands

from bot.chat import options
from bot.chat.cards import paper as cards
from bot.chat.context import Commands, Controls, Interaction, defer, edit_reply, follow_up
from bot.chat.reply import note
from bot.errors import UserError
from bot.rules import references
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


COMMANDS: Commands = [paper, show_linked]
CONTROLS: Controls = {"open": open_paper, "cite": cite}
