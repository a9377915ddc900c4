"""The Yes and Not them controls."""

from discord import ButtonStyle

from bot.chat import markdown, options
from bot.chat.context import Commands, Controls, Interaction, defer_in_place, edit_reply, owner_of
from bot.chat.reply import button, note
from bot.services.subscriptions import feedback
from storage.models import ids


async def confirm(interaction: Interaction, subscription: str, key: str) -> None:
    await _answer(interaction, int(subscription), int(key), theirs=True)


async def deny(interaction: Interaction, subscription: str, key: str) -> None:
    await _answer(interaction, int(subscription), int(key), theirs=False)


async def _answer(interaction: Interaction, subscription: int, key: int, *, theirs: bool) -> None:
    """The post stays as it is: its link is what shows, after a crash or a restore, that it was sent."""
    services = interaction.client.services
    await defer_in_place(interaction)
    found = await feedback.subscription_of(services.db.read, subscription, {owner_of(interaction), interaction.user.id})
    options.require_manager(interaction, found.place)
    await feedback.answer(services.db, found, key, theirs=theirs)
    services.wake_delivery.set()
    name, paper = markdown.escape(found.subject), ids.id_of(key)
    if theirs:
        text = f"Noted: {paper} is by this **{name}**. Papers with its co-authors count as theirs too."
        undo = button("Undo: not them", "no", subscription, key)
    else:
        text = f"Noted: {paper} is by another **{name}**. Papers with only its co-authors will not be posted."
        undo = button("Undo: yes, it is theirs", "yes", subscription, key, style=ButtonStyle.success)
    await edit_reply(interaction, note(text, [undo]))


COMMANDS: Commands = []
CONTROLS: Controls = {"yes": confirm, "no": deny}
