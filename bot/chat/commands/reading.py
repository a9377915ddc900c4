"""/reading, and the Save button."""

from discord import app_commands

from bot.chat import access, downloads, markdown, options
from bot.chat.cards import reading as cards
from bot.chat.context import Commands, Controls, Interaction, defer, defer_in_place, edit_reply
from bot.formats.exports import ExportFormat
from bot.rules import tex
from bot.rules.papers import references
from bot.rules.text.wording import counted
from bot.services.subscriptions.autocomplete import CHOICES
from storage.models import ids

group = app_commands.Group(
    name="reading",
    description="The server's reading list. In a DM, your own.",
)


async def _complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    papers = await interaction.client.services.reading.complete(access.viewer(interaction), typed)
    choices = []
    for paper in papers[:CHOICES]:
        label = markdown.clipped(f"{paper.id}: {tex.readable(paper.title)}", options.MAX_CHOICE)
        choices.append(app_commands.Choice(name=label, value=paper.id))
    return choices


@group.command()
@app_commands.describe(paper=options.PAPER_ID)
async def add(interaction: Interaction, paper: options.Text) -> None:
    """Put a paper on the reading list, or vote for it."""
    await _save(interaction, references.paper_id(paper))


async def save_shown(interaction: Interaction, key: str) -> None:
    await _save(interaction, ids.id_of(int(key)))


async def _save(interaction: Interaction, paper_id: str) -> None:
    await defer(interaction)
    receipt = await interaction.client.services.reading.save(access.viewer(interaction), paper_id)
    await edit_reply(interaction, cards.receipt(receipt))


@group.command()
@app_commands.describe(paper=options.PAPER_ID)
@app_commands.autocomplete(paper=_complete)
async def remove(interaction: Interaction, paper: options.Text) -> None:
    """Take your vote for a paper back."""
    await _withdraw(interaction, references.paper_id(paper))


async def withdraw_shown(interaction: Interaction, key: str) -> None:
    await _withdraw(interaction, ids.id_of(int(key)))


async def _withdraw(interaction: Interaction, paper_id: str) -> None:
    await defer_in_place(interaction)
    receipt = await interaction.client.services.reading.withdraw(
        access.viewer(interaction),
        paper_id,
    )
    await edit_reply(interaction, cards.receipt(receipt))


@group.command(name="list")
@app_commands.describe(done="Show what has been read")
async def show_list(interaction: Interaction, done: bool = False) -> None:
    """Show the reading list, most votes first."""
    await defer(interaction, private=False)
    await _show(interaction, 0, done=done)


async def turn_page(interaction: Interaction, done: str, number: str) -> None:
    await defer_in_place(interaction)
    await _show(interaction, int(number), done=bool(int(done)))


async def _show(interaction: Interaction, number: int, *, done: bool) -> None:
    page = await interaction.client.services.reading.page(
        access.viewer(interaction),
        number,
        done=done,
    )
    await edit_reply(interaction, cards.page(page))


async def export_shown(interaction: Interaction, done: str, form: str = "") -> None:
    """Export the list, or offer the formats if the button names none."""
    await defer(interaction)
    if not form:
        await edit_reply(interaction, cards.export_choice(done))
        return
    listed = await interaction.client.services.reading.whole(
        access.viewer(interaction),
        done=bool(int(done)),
    )
    text = f"{listed.title}: {counted(len(listed.keys), 'paper')}."
    await downloads.send(interaction, listed, ExportFormat(form), text)


@group.command(name="done")
@app_commands.describe(paper=options.PAPER_ID)
@app_commands.autocomplete(paper=_complete)
async def mark_read(interaction: Interaction, paper: options.Text) -> None:
    """Move a paper from the reading list to its history."""
    paper_id = references.paper_id(paper)
    await defer(interaction)
    receipt = await interaction.client.services.reading.mark_read(
        access.viewer(interaction),
        paper_id,
        access.named_place(interaction),
    )
    await edit_reply(interaction, cards.receipt(receipt))


COMMANDS: Commands = [group]
CONTROLS: Controls = {
    "save": save_shown,
    "unsave": withdraw_shown,
    "readings": turn_page,
    "readings-export": export_shown,
}
