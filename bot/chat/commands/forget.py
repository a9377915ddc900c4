"""/forget."""

from discord import ButtonStyle, app_commands

from bot.chat.context import Commands, Controls, Interaction, defer, defer_in_place, edit_reply
from bot.chat.reply import button, note

WARNING = (
    "This erases your follows, answers, settings and reading list, "
    "the record of papers sent to you, "
    "and in every server your votes, your answers to picks, what you present "
    "and which author you are. "
    "It cannot be undone."
)


@app_commands.command()
async def forget(interaction: Interaction) -> None:
    """Erase all that Byline stores about you."""
    await defer(interaction)
    await edit_reply(
        interaction,
        note(WARNING, [button("Delete", "forget", style=ButtonStyle.danger)]),
    )


async def erase(interaction: Interaction) -> None:
    await defer_in_place(interaction)
    await interaction.client.services.erasure.remove_owner(interaction.user.id)
    interaction.client.services.suggestions.forget(interaction.user.id)
    await edit_reply(interaction, note("Done. Byline stores nothing about you."))


COMMANDS: Commands = [forget]
CONTROLS: Controls = {"forget": erase}
