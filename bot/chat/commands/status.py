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
    client = interaction.client
    whole = await client.services.monitor.read(viewer.owner)
    # Nobody's rights can be worked out in a channel that Discord hides, so everyone gets the count.
    hidden = sum(permissions.is_hidden(client, destination) for destination in whole.waiting)
    health = await _as_seen_by(viewer, whole)
    obstacles = _obstacles(interaction, health)
    warnings = await _warnings(interaction, viewer, health)
    await edit_reply(interaction, cards.health(health, obstacles, warnings, hidden=hidden))


async def _as_seen_by(viewer: Viewer, health: Health) -> Health:
    """The status without the channels that the viewer may not see."""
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


async def _warnings(interaction: Interaction, viewer: Viewer, health: Health) -> dict[Place, str]:
    """What is amiss in places where posts do arrive."""
    client = interaction.client
    pinged = await client.services.preferences.pinged_roles(viewer.owner)
    warnings = {}
    for place in (destination.place for destination in health.waiting):
        remarks = []
        if permissions.deleted_roles(client, place.owner, pinged.get(place, ())):
            remarks.append(permissions.ROLE_DELETED)
        if permissions.lacks_history(client, place):
            remarks.append(permissions.NO_HISTORY)
        if remarks:
            warnings[place] = ". ".join(remarks)
    return warnings


COMMANDS: Commands = [status]
CONTROLS: Controls = {}
