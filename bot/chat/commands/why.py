"""/why."""

import discord
from discord import app_commands

from bot.chat import options
from bot.chat.cards import why as cards
from bot.chat.context import Commands, Controls, Interaction, defer, edit_reply
from bot.rules import references
from bot.services.diagnostics.why import explain
from storage import destinations


@app_commands.command()
@app_commands.describe(paper="An arXiv id, link or DOI", channel=options.CHANNEL)
async def why(interaction: Interaction, paper: options.Text, channel: options.Channel | None = None) -> None:
    """Explain why a paper was, or was not, posted here."""
    services, paper_id, place = (
        interaction.client.services,
        references.paper_id(paper),
        options.place(interaction, channel),
    )
    await defer(interaction)
    if not channel and isinstance(interaction.channel, discord.Thread):  # in a forum, "here" is always inside a post
        own = await destinations.at_place(services.db.read, place.id)
        parent = own or await destinations.at_place(services.db.read, interaction.channel.parent_id)
        place = parent.place if parent else place
    found = await services.lookup.one(paper_id, interaction.user.id)
    await edit_reply(interaction, cards.explanation(await explain(services.db.read, place, found)))


COMMANDS: Commands = [why]
CONTROLS: Controls = {}
