"""/why."""

from discord import app_commands

from bot.chat import access, options
from bot.chat.cards import why as cards
from bot.chat.context import Commands, Controls, Interaction, defer, edit_reply
from bot.rules.papers import references


@app_commands.command()
@app_commands.describe(paper=options.PAPER_ID, channel=options.CHANNEL)
async def why(
    interaction: Interaction,
    paper: options.Text,
    channel: options.Channel | None = None,
) -> None:
    """Explain why a paper was, or was not, posted here."""
    paper_id = references.paper_id(paper)
    place = await access.visible(interaction, channel)
    await defer(interaction)
    explanation = await interaction.client.services.explainer.explain(
        access.viewer(interaction),
        paper_id,
        place,
        access.enclosing_place(interaction),
    )
    await edit_reply(interaction, cards.explanation(explanation))


COMMANDS: Commands = [why]
CONTROLS: Controls = {}
