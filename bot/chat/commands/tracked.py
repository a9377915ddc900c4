"""/tracked."""

from discord import app_commands

from bot.chat import access
from bot.chat.cards import doubts
from bot.chat.cards import tracking as cards
from bot.chat.context import Commands, Controls, Interaction, defer, defer_in_place, edit_reply
from bot.services.subscriptions import scopes


@app_commands.command()
async def tracked(interaction: Interaction) -> None:
    """List what this server tracks, by channel. In a DM, list what you follow."""
    await defer(interaction)
    await _show(interaction, scopes.SERVER if interaction.guild_id else scopes.OWN, 0)


async def turn_page(interaction: Interaction, scope: str, number: str) -> None:
    await defer_in_place(interaction)
    await _show(interaction, scope, int(number))


async def _show(interaction: Interaction, scope: str, number: int) -> None:
    overview = await interaction.client.services.review.overview(access.viewer(interaction), scope)
    await edit_reply(interaction, cards.overview(overview, scope, number))


async def show_held_back(interaction: Interaction, scope: str) -> None:
    await defer(interaction)
    questions = await interaction.client.services.review.questions(
        access.viewer(interaction),
        scope,
    )
    await edit_reply(interaction, doubts.page(questions))


COMMANDS: Commands = [tracked]
CONTROLS: Controls = {"tracked": turn_page, "withheld": show_held_back}
