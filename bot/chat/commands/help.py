"""/help."""

from discord import app_commands

from bot.chat.cards import help as cards
from bot.chat.context import Commands, Controls, Interaction, defer_in_place, edit_reply


@app_commands.command(name="help")
async def guide(interaction: Interaction) -> None:
    """Show the first steps, and the commands for each task."""
    card = cards.card(cards.START, in_server=bool(interaction.guild_id))
    await interaction.response.send_message(**card.arguments(), ephemeral=True)


async def turn_to(interaction: Interaction, page: str) -> None:
    await defer_in_place(interaction)
    await edit_reply(interaction, cards.card(page, in_server=bool(interaction.guild_id)))


COMMANDS: Commands = [guide]
CONTROLS: Controls = {cards.TURN_TO: turn_to}
