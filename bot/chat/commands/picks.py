"""/picks, the controls under picks, and Similar."""

from functools import partial

from discord import app_commands

from bot.chat import access, options, permissions
from bot.chat.cards import picks as cards
from bot.chat.commands import settings
from bot.chat.context import Commands, Controls, Interaction, defer, defer_in_place, edit_reply
from bot.errors import UserError
from bot.services.viewer import Right
from storage.models.destinations import PicksMode


@app_commands.command()
@app_commands.describe(channel=options.CHANNEL)
async def picks(interaction: Interaction, channel: options.Channel | None = None) -> None:
    """Show the week's best papers for the interests here, by authors outside your list."""
    place = await access.visible(interaction, channel)
    await defer(interaction, private=access.is_elsewhere(interaction, channel))
    viewer = access.viewer(interaction)
    enclosing = access.enclosing_place(interaction)
    async for week in interaction.client.services.picks.week(viewer, place, enclosing):
        await edit_reply(interaction, cards.week(week))


async def similar(interaction: Interaction, key: str) -> None:
    await defer(interaction)
    found = await interaction.client.services.picks.similar(access.viewer(interaction), int(key))
    await edit_reply(interaction, cards.similar(found))


async def answer(
    interaction: Interaction, place_id: str, kind: str, key: str, *, wanted: bool
) -> None:
    await defer(interaction)
    place = access.place_in_id(interaction, place_id, kind)
    viewer = access.viewer(interaction)
    done = await interaction.client.services.picks.answer(viewer, place, int(key), wanted)
    await edit_reply(interaction, cards.receipt(done, can_undo=True))


async def undo(interaction: Interaction, place_id: str, kind: str, key: str, earlier: str) -> None:
    await defer_in_place(interaction)
    place = access.place_in_id(interaction, place_id, kind)
    viewer = access.viewer(interaction)
    restored = cards.ANSWERS[earlier]
    done = await interaction.client.services.picks.answer(viewer, place, int(key), restored)
    await edit_reply(interaction, cards.receipt(done, can_undo=False))


async def post_weekly(interaction: Interaction, place_id: str, kind: str) -> None:
    await defer(interaction)
    place = access.place_in_id(interaction, place_id, kind)
    await access.viewer(interaction).require(place, Right.POST)
    if obstacle := permissions.obstacle(interaction.client, place):
        raise UserError(f"Byline cannot post there: {obstacle}, and try again.")
    await settings.configure(interaction, place, {"picks": PicksMode.WEEKLY})


COMMANDS: Commands = [picks]
CONTROLS: Controls = {
    "similar": similar,
    cards.MORE: partial(answer, wanted=True),
    cards.LESS: partial(answer, wanted=False),
    cards.UNDO: undo,
    cards.WEEKLY: post_weekly,
}
