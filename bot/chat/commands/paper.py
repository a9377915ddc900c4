"""/paper, and the menu on messages."""

import json
from dataclasses import replace

import discord
from discord import app_commands

from bot.chat import access, options
from bot.chat.cards import paper as cards
from bot.chat.cards import possible
from bot.chat.command_links import clickable
from bot.chat.context import Commands, Controls, Interaction, defer, edit_reply, follow_up
from bot.chat.reply import Reply, note
from bot.errors import UserError
from bot.rules.papers import references
from storage.models import ids
from storage.models.paper import Paper

MOST_LINKED = 5


@app_commands.command()
@app_commands.rename(typed="id")
@app_commands.describe(typed=options.PAPER_ID)
@app_commands.autocomplete(typed=options.complete_paper)
async def paper(interaction: Interaction, typed: options.Text) -> None:
    """Show one paper in full."""
    paper_id = references.paper_id(typed)
    await defer(interaction, private=False)
    await edit_reply(interaction, await _card(interaction, await _look_up(interaction, paper_id)))


async def open_paper(interaction: Interaction, key: str, *subscriptions: str) -> None:
    """Show a paper from a list. A list of followed people names those for whom it has the paper."""
    await defer(interaction)
    opened = await _look_up(interaction, ids.id_of(int(key)))
    card = await _card(interaction, opened)
    standings = await interaction.client.services.publications.standings(
        opened.key, list(map(int, subscriptions)), access.viewer(interaction)
    )
    answers = possible.buttons(standings, opened.key)
    await edit_reply(interaction, replace(card, rows=[*card.rows, *answers]))


async def cite(interaction: Interaction, key: str) -> None:
    await defer(interaction)
    cited = await _look_up(interaction, ids.id_of(int(key)))
    stats = await interaction.client.services.stats.of([cited.key])
    await edit_reply(interaction, cards.citation(cited, stats.get(cited.key)))


async def _look_up(interaction: Interaction, paper_id: str) -> Paper:
    return await interaction.client.services.lookup.one(paper_id, interaction.user.id)


async def _card(interaction: Interaction, shown: Paper) -> Reply:
    lookup = interaction.client.services.stats
    stats = await lookup.of([shown.key])
    return cards.card(shown, stats.get(shown.key), has_citations=lookup.enabled)


@app_commands.context_menu(name="Show arXiv papers")
async def show_linked(interaction: Interaction, message: discord.Message) -> None:
    linked = references.linked_papers(_all_text(message))
    if not linked:
        raise UserError("That message has no arXiv link. /search finds a paper by its title.")
    await defer(interaction)
    papers = await interaction.client.services.lookup.get(linked[:MOST_LINKED], interaction.user.id)
    await edit_reply(interaction, await _card(interaction, papers[0]))
    for further in papers[1:]:
        await follow_up(interaction, await _card(interaction, further))
    if len(papers) < len(linked):
        remark = f"Shown: {len(papers)} of the {len(linked)} linked. /paper shows any other."
        await follow_up(interaction, note(clickable(remark)))


def _all_text(message: discord.Message) -> str:
    """The message's content and embeds, and those of any message that it forwards."""
    parts: list[discord.Message | discord.MessageSnapshot] = [message, *message.message_snapshots]
    texts = []
    for part in parts:
        texts.append(part.content)
        texts += [json.dumps(embed.to_dict(), ensure_ascii=False) for embed in part.embeds]
    return "\n".join(texts)


COMMANDS: Commands = [paper, show_linked]
CONTROLS: Controls = {"open": open_paper, "cite": cite}
