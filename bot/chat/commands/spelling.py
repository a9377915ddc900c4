"""The answers to "Did you mean…?" that change what a place follows."""

import json

from bot.chat import access
from bot.chat.cards import list_links, spelling
from bot.chat.commands import follow, review, track
from bot.chat.context import Commands, Controls, Interaction, defer_in_place
from bot.services.viewer import Right
from storage.models.destinations import PlaceKind
from storage.models.subscriptions import Options


async def replace_name(interaction: Interaction, subscription: str, *name: str) -> None:
    await review.acknowledge(interaction)
    states = interaction.client.services.confirmations.respell(
        access.viewer(interaction), int(subscription), spelling.name_in(name)
    )
    await track.confirm(interaction, states)


async def track_meant(interaction: Interaction, place_id: str, kind: str, *name: str) -> None:
    place = access.place_in_id(interaction, place_id, kind)
    viewer = access.viewer(interaction)
    await viewer.require(place, Right.POST)
    chosen = Options(**json.loads(list_links.state_of(interaction.message)["options"]))
    await defer_in_place(interaction)
    warnings = await follow.greet(interaction) if place.kind is PlaceKind.DM else []
    confirmations = interaction.client.services.confirmations
    states = confirmations.track_typed(viewer, place, spelling.name_in(name), None, chosen)
    await track.confirm(interaction, states, warnings)


async def untrack_meant(interaction: Interaction, place_id: str, kind: str, *name: str) -> None:
    await defer_in_place(interaction)
    place = access.place_in_id(interaction, place_id, kind)
    await track.remove(interaction, place, spelling.name_in(name))


COMMANDS: Commands = []
CONTROLS: Controls = {
    spelling.REPLACE: replace_name,
    spelling.TRACK: track_meant,
    spelling.UNTRACK: untrack_meant,
}
