"""The controls that show a followed person's doubtful papers, and answer for them."""

from bot.chat import access
from bot.chat.commands.papers import show_pages
from bot.chat.context import Commands, Controls, Interaction, defer


async def show_doubtful(interaction: Interaction, subscription: str) -> None:
    await defer(interaction)
    services = interaction.client.services
    viewer = access.viewer(interaction)
    query = await services.publications.doubtful_query(int(subscription), viewer)
    await show_pages(interaction, services.browsing.turn_to(query, 0, viewer))


COMMANDS: Commands = []
CONTROLS: Controls = {"maybe-of": show_doubtful}
