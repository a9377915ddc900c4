"""/status."""

from dataclasses import replace

from discord import app_commands

from bot.chat import access, permissions
from bot.chat.cards import status as cards
from bot.chat.context import Commands, Controls, Interaction, defer, edit_reply
from bot.services.diagnostics.status import Health
from bot.services.viewer import Viewer
from storage.models.destinations import Place


@app_commands.command()
async def status(interaction: Interaction) -> None:
    """Show whether Byline is working."""
    await defer(interaction)
    viewer = access.viewer(interaction)
    health = await _as_seen_by(viewer, await interaction.client.services.monitor.read(viewer.owner))
    obstacles = _obstacles(interaction, health)
    warnings = await _warnings(interaction, viewer)
    await edit_reply(interaction, cards.health(health, obstacles, warnings))


async def _as_seen_by(viewer: Viewer, health: Health) -> Health:
    """Without the channels that are hidden from the viewer."""
    waiting = {}
    for destination, count in health.waiting.items():
        if await viewer.may_see(destination.place):
            waiting[destination] = count
    return replace(health, waiting=waiting)


def _obstacles(interaction: Interaction, health: Health) -> dict[Place, str]:
    """Why posts cannot arrive. A missing permission shows before any post has failed."""
    obstacles = {destination.place: destination.paused for destination in health.paused}
    for destination in health.waiting:
        if obstacle := permissions.obstacle(interaction.client, destination.place):
            obstacles[destination.place] = obstacle
    return obstacles


async def _warnings(interaction: Interaction, viewer: Viewer) -> dict[Place, str]:
    """What is amiss in places where posts do arrive."""
    pinged = await interaction.client.services.preferences.pinged_roles(viewer.owner)
    warnings = {}
    for place, roles in pinged.items():
        deleted = permissions.deleted_roles(interaction.client, place.owner, roles)
        if deleted and await viewer.may_see(place):
            warnings[place] = permissions.ROLE_DELETED
    return warnings


COMMANDS: Commands = [status]
CONTROLS: Controls = {}
