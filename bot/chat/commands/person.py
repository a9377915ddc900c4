"""/person, and the controls Same person and Undo."""

from typing import Literal

from discord import app_commands

from bot.chat import access, options
from bot.chat.cards import list_links, spelling, tracking
from bot.chat.cards import person as cards
from bot.chat.context import (
    Commands,
    Controls,
    Interaction,
    defer,
    defer_in_place,
    edit_reply,
    offering_spellings,
)
from bot.services.subscriptions.corrections import Correction
from storage.models.destinations import Place
from storage.models.subscriptions import Subscription

_OPTIONS = ("also", "add", "remove", "joined", "left", "clear")  # as `Correction.parse` takes them


@app_commands.command()
@app_commands.describe(
    author="An author who is tracked here, or whom you follow by DM",
    also="Another name that they sign with, or their ORCID or arXiv author id",
    add="Papers that are theirs (ids or links)",
    remove="Papers that are not theirs (ids or links)",
    joined="Count only papers from this date on: 2025, 2025-03 or 2025-03-01",
    left="Count only papers up to this date: 2025, 2025-03 or 2025-03-01",
    channel=options.CHANNEL,
    clear="Remove their other names, their ORCID or author id, or one of the dates",
)
@app_commands.autocomplete(
    author=options.complete_tracked,
    also=options.complete_author,
    add=options.complete_paper,
    remove=options.complete_paper,
)
async def person(
    interaction: Interaction,
    author: options.Text,
    also: options.Text | None = None,
    add: options.Text | None = None,
    remove: options.Text | None = None,
    joined: options.Text | None = None,
    left: options.Text | None = None,
    channel: options.Channel | None = None,
    clear: Literal["also", "author_id", "joined", "left"] | None = None,
) -> None:
    """Show or correct the record of someone who is tracked here, or whom you follow by DM."""
    place = await access.visible(interaction, channel)
    given = (also, add, remove, joined, left, clear)
    correction = Correction.parse(*given)
    await defer(interaction)
    link = list_links.with_state(author, dict(zip(_OPTIONS, given, strict=True)))
    with offering_spellings(spelling.PERSON, place.id, place.kind, link=link):
        subscription = await _find(interaction, place, author)
    await _correct(interaction, subscription, correction)


async def person_meant(interaction: Interaction, place_id: str, kind: str, *name: str) -> None:
    place = access.place_in_id(interaction, place_id, kind)
    await defer_in_place(interaction)
    subscription = await _find(interaction, place, spelling.name_in(name))
    given = map(list_links.state_of(interaction.message).get, _OPTIONS)
    await _correct(interaction, subscription, Correction.parse(*given))


async def _find(interaction: Interaction, place: Place, author: str) -> Subscription:
    enclosing = access.enclosing_place(interaction) if place.id == interaction.channel_id else None
    records = interaction.client.services.records
    return await records.find(access.viewer(interaction), place, author, enclosing)


async def _correct(
    interaction: Interaction, subscription: Subscription, correction: Correction
) -> None:
    records = interaction.client.services.records
    viewer = access.viewer(interaction)
    corrected = None
    if correction != Correction():
        corrected = await records.correct(viewer, subscription, correction)
        subscription = corrected.subscription
    await edit_reply(interaction, cards.card(await records.read(viewer, subscription), corrected))


async def same_person(interaction: Interaction, new: str, earlier: str) -> None:
    await defer_in_place(interaction)
    records = interaction.client.services.records
    viewer = access.viewer(interaction)
    corrected = await records.same_person(viewer, int(new), int(earlier))
    record = await records.read(viewer, corrected.subscription)
    await edit_reply(interaction, cards.card(record, corrected))


async def undo(interaction: Interaction, change: str) -> None:
    await defer_in_place(interaction)
    undoing = interaction.client.services.undoing
    undone = await undoing.undo(access.viewer(interaction), int(change))
    await edit_reply(interaction, cards.undone(undone))


COMMANDS: Commands = [person]
CONTROLS: Controls = {
    tracking.SAME_PERSON: same_person,
    tracking.UNDO: undo,
    spelling.PERSON: person_meant,
}
