"""/recent."""

from discord import app_commands

from bot.chat import access, options
from bot.chat.cards import recent as cards
from bot.chat.context import Commands, Controls, Interaction, defer, defer_in_place, edit_reply


@app_commands.command()
@app_commands.describe(days="How many days to look back; 7 by default", channel=options.CHANNEL)
async def recent(
    interaction: Interaction,
    days: app_commands.Range[int, 1, 365] = 7,
    channel: options.Channel | None = None,
) -> None:
    """Show the papers posted here lately, with what matters most first."""
    place = await access.visible(interaction, channel)
    await defer(interaction, private=access.is_elsewhere(interaction, channel))
    viewer = access.viewer(interaction)
    enclosing = access.enclosing_place(interaction)
    page = await interaction.client.services.sent_posts.recent(viewer, place, days, enclosing)
    await edit_reply(interaction, cards.page(page))


async def turn_page(interaction: Interaction, place: str, days: str, number: str) -> None:
    await defer_in_place(interaction)
    viewer = access.viewer(interaction)
    sent_posts = interaction.client.services.sent_posts
    page = await sent_posts.turn_recent(viewer, int(place), int(days), int(number))
    await edit_reply(interaction, cards.page(page))


COMMANDS: Commands = [recent]
CONTROLS: Controls = {"recent": turn_page}
