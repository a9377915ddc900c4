"""/status."""

from discord import app_commands

from bot.chat import permissions
from bot.chat.cards import status as cards
from bot.chat.context import Commands, Controls, Interaction, defer, edit_reply, owner_of


@app_commands.command()
async def status(interaction: Interaction) -> None:
    """Show whether Byline is working."""
    await defer(interaction)
    found = await interaction.client.services.monitor.read(owner_of(interaction))
    obstacles = {destination.place: destination.paused for destination in found.paused}
    for destination in found.waiting:  # a missing permission shows before any post has failed
        if obstacle := permissions.obstacle(interaction.client, destination.place):
            obstacles[destination.place] = obstacle
    await edit_reply(interaction, cards.health(found, obstacles))


COMMANDS: Commands = [status]
CONTROLS: Controls = {}
