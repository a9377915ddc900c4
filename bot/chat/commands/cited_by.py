"""The button "Cited by" on a paper's card, and the pages that it opens."""

from contextlib import aclosing

from bot.chat.cards import cited_by as cards
from bot.chat.context import Commands, Controls, Interaction, defer, defer_in_place, edit_reply


async def cited_by(interaction: Interaction, key: str) -> None:
    await defer(interaction)
    await _show(interaction, int(key), 0)


async def turn_page(interaction: Interaction, key: str, number: str) -> None:
    await defer_in_place(interaction)
    await _show(interaction, int(key), int(number))


async def _show(interaction: Interaction, key: int, number: int) -> None:
    pages = interaction.client.services.cited_by.pages(key, number, interaction.user.id)
    async with aclosing(pages):
        async for page in pages:
            await edit_reply(interaction, cards.page(page))


COMMANDS: Commands = []
CONTROLS: Controls = {"cited-by": cited_by, cards.TURN: turn_page}
