"""/help."""

from discord import app_commands

from bot.chat.cards import help as cards
from bot.chat.context import Commands, Controls, Interaction


@app_commands.command(name="help")
async def guide(interaction: Interaction) -> None:
    """Explain the commands."""
    await interaction.response.send_message(**cards.help_card().arguments(), ephemeral=True)


COMMANDS: Commands = [guide]
CONTROLS: Controls = {}
