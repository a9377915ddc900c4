"""The buttons that follow a collaboration which Byline has suggested for a person."""

from bot.chat import access, permissions
from bot.chat.cards import collaborations as cards
from bot.chat.commands import follow, track
from bot.chat.context import Commands, Controls, Interaction, defer
from storage.models.destinations import Place


async def track_signer(interaction: Interaction, key: str, *channel: str) -> None:
    """Track it in the channel that the button names by id and kind, or else here."""
    if channel and interaction.guild_id:
        place = access.place_in_id(interaction, *channel)
        warnings = []
    else:
        place = await access.postable(interaction)
        warnings = permissions.warnings(interaction)
    await defer(interaction)
    await _subscribe(interaction, place, int(key), warnings)


async def follow_signer(interaction: Interaction, key: str) -> None:
    await defer(interaction)
    warnings = await follow.greet(interaction)
    await _subscribe(interaction, Place.dm(interaction.user.id), int(key), warnings)


async def _subscribe(interaction: Interaction, place: Place, key: int, warnings: list[str]) -> None:
    confirmations = interaction.client.services.confirmations
    states = confirmations.track_signer(access.viewer(interaction), place, key)
    await track.confirm(interaction, states, warnings)


COMMANDS: Commands = []
CONTROLS: Controls = {cards.TRACK: track_signer, cards.FOLLOW: follow_signer}
