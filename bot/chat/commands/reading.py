"""/reading, and the Save button."""

import discord
from discord import app_commands

from bot.chat import access, downloads, options, permissions
from bot.chat.cards import meetings as meeting_cards
from bot.chat.cards import reading as cards
from bot.chat.context import Commands, Controls, Interaction, defer, defer_in_place, edit_reply
from bot.errors import UserError
from bot.formats.exports import ExportFormat
from bot.rules.papers import references
from bot.rules.text.wording import counted
from bot.services.subscriptions.meetings import PlanRequest
from storage.models import ids
from storage.models.destinations import Place, PlaceKind

group = app_commands.Group(
    name="reading",
    description="The server's reading list. In a DM, your own.",
)


@group.command()
@app_commands.describe(paper="One or more arXiv ids or links. Or type words of a title, and pick")
@app_commands.autocomplete(paper=options.complete_paper)
async def add(interaction: Interaction, paper: app_commands.Range[str, 1, 2000]) -> None:
    """Put papers on the reading list, or vote for them."""
    await _save(interaction, references.paper_ids(paper))


async def save_shown(interaction: Interaction, key: str) -> None:
    await _save(interaction, [ids.id_of(int(key))])


async def _save(interaction: Interaction, paper_ids: list[str]) -> None:
    await defer(interaction)
    reading = interaction.client.services.reading
    receipts = await reading.save(access.viewer(interaction), *paper_ids)
    await edit_reply(interaction, cards.saved(receipts, paper_ids))


@group.command()
@app_commands.describe(paper=options.PAPER_ID)
@app_commands.autocomplete(paper=options.complete_unread)
async def remove(interaction: Interaction, paper: options.Text) -> None:
    """Take your vote for a paper back."""
    await _withdraw(interaction, _one_paper(paper))


async def withdraw_shown(interaction: Interaction, key: str) -> None:
    await _withdraw(interaction, ids.id_of(int(key)))


async def _withdraw(interaction: Interaction, paper_id: str) -> None:
    await defer_in_place(interaction)
    receipt = await interaction.client.services.reading.withdraw(
        access.viewer(interaction), paper_id, access.named_place(interaction)
    )
    await edit_reply(interaction, cards.receipt(receipt))


@group.command()
@app_commands.describe(
    paper=options.PAPER_ID,
    date="A day and perhaps a time, such as friday 14:00 or 3 Feb 2pm. Or: cancel",
    presenter="The member who presents it",
    channel="Another channel, thread or forum than this one, for the reminder",
)
@app_commands.autocomplete(paper=options.complete_paper)
async def plan(
    interaction: Interaction,
    paper: options.Text,
    date: options.Text,
    presenter: discord.User | None = None,
    channel: options.Channel | None = None,
) -> None:
    """Set the day on which a paper is discussed. A reminder comes the day before."""
    paper_id = _one_paper(paper)
    if date.strip().lower() == "cancel":
        await _cancel(interaction, paper_id)
        return
    if presenter and presenter.bot:
        raise UserError("A bot presents no papers. Give a member.")
    request = PlanRequest(
        paper_id,
        date,
        await _place_to_remind(interaction, channel),
        presenter.id if presenter else None,
        access.enclosing_place(interaction),
    )
    await defer(interaction)
    planned = await interaction.client.services.meetings.plan(access.viewer(interaction), request)
    await edit_reply(interaction, meeting_cards.receipt(planned))


async def _place_to_remind(interaction: Interaction, channel: options.Channel | None) -> Place:
    """Any member may have a reminder posted where they type. Elsewhere it takes a manager."""
    if access.is_elsewhere(interaction, channel):
        return await access.postable(interaction, channel)
    place = await access.visible(interaction)
    if place.kind is not PlaceKind.DM:
        permissions.require_open(interaction, None)
    return place


async def cancel_shown(interaction: Interaction, key: str) -> None:
    await _cancel(interaction, ids.id_of(int(key)))


async def _cancel(interaction: Interaction, paper_id: str) -> None:
    await defer_in_place(interaction)
    receipt = await interaction.client.services.meetings.cancel(
        access.viewer(interaction), paper_id, access.named_place(interaction)
    )
    await edit_reply(interaction, cards.receipt(receipt))


@group.command(name="list")
@app_commands.describe(done="Show what has been read")
async def show_list(interaction: Interaction, done: bool = False) -> None:
    """Show the reading list: the next meetings, and then by votes."""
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


async def export_calendar(interaction: Interaction) -> None:
    await defer(interaction)
    content, count = await interaction.client.services.meetings.calendar(access.viewer(interaction))
    await edit_reply(interaction, meeting_cards.calendar(content, count))


@group.command(name="done")
@app_commands.describe(paper=options.PAPER_ID)
@app_commands.autocomplete(paper=options.complete_unread)
async def mark_read(interaction: Interaction, paper: options.Text) -> None:
    """Move a paper from the reading list to its history."""
    paper_id = _one_paper(paper)
    await defer(interaction)
    receipt = await interaction.client.services.reading.mark_read(
        access.viewer(interaction),
        paper_id,
        access.named_place(interaction),
    )
    await edit_reply(interaction, cards.receipt(receipt))


async def put_back(interaction: Interaction, key: str) -> None:
    await defer_in_place(interaction)
    receipt = await interaction.client.services.reading.put_back(
        access.viewer(interaction), ids.id_of(int(key)), access.named_place(interaction)
    )
    await edit_reply(interaction, cards.receipt(receipt))


def _one_paper(typed: str) -> str:
    first, *others = references.paper_ids(typed)
    if others:
        raise UserError("That is several papers. Give one at a time.")
    return first


COMMANDS: Commands = [group]
CONTROLS: Controls = {
    "save": save_shown,
    "unsave": withdraw_shown,
    "readings": turn_page,
    "readings-export": export_shown,
    cards.PUT_BACK: put_back,
    meeting_cards.CANCEL: cancel_shown,
    meeting_cards.CALENDAR: export_calendar,
}
