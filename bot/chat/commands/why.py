"""/why."""

from discord import app_commands

from bot.chat import access, options
from bot.chat.cards import why as cards
from bot.chat.context import Commands, Controls, Interaction, defer, edit_reply
from bot.rules.papers import references


@app_commands.command()
@app_commands.describe(paper=options.PAPER_ID, channel=options.CHANNEL)
@app_commands.autocomplete(paper=options.complete_paper)
async def why(
    interaction: Interaction,
    paper: options.Text,
    channel: options.Channel | None = None,
) -> None:
    """Explain why a paper was, or was not, posted here."""
    paper_id = references.paper_id(paper)
    place = await access.visible(interaction, channel)
    await defer(interaction)
    services = interaction.client.services
    viewer = access.viewer(interaction)
    enclosing = access.enclosing_place(interaction)
    explanation = await services.explainer.explain(viewer, paper_id, place, enclosing)
    as_pick = await services.pick_explainer.explain(viewer, explanation.paper, place, enclosing)
    await edit_reply(interaction, cards.explanation(explanation, as_pick))


COMMANDS: Commands = [why]
CONTROLS: Controls = {}
