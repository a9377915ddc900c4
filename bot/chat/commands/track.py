"""/track and /untrack, and the controls that choose a person."""

import json
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict
from typing import Literal

import discord
from discord import app_commands

from bot.chat import access, options, permissions
from bot.chat.cards import choices, list_links, spelling
from bot.chat.cards import tracking as cards
from bot.chat.context import (
    Commands,
    Controls,
    Interaction,
    defer,
    defer_in_place,
    edit_reply,
    offering_spellings,
)
from bot.services.subscriptions.confirmations import Confirmation
from storage.models.destinations import Place
from storage.models.subscriptions import Options


@app_commands.command()
@app_commands.allowed_contexts(guilds=True, dms=False)
@app_commands.default_permissions(manage_channels=True)
@app_commands.describe(
    author=options.AUTHOR,
    channel=options.CHANNEL,
    paper=options.PAPER,
    category=options.CATEGORY,
    ping=options.PING,
    member=options.MEMBER,
    max_authors=options.MAX_AUTHORS,
    citations=options.CITATIONS,
    clear=options.CLEAR,
)
@app_commands.autocomplete(
    author=options.complete_author, paper=options.complete_paper, category=options.complete_category
)
async def track(
    interaction: Interaction,
    author: options.Text,
    channel: options.Channel | None = None,
    paper: options.Text | None = None,
    category: options.Text | None = None,
    ping: discord.Role | None = None,
    member: discord.User | None = None,
    max_authors: options.AuthorCount | None = None,
    citations: bool | None = None,
    clear: Literal["category", "ping", "member", "max_authors", "citations"] | None = None,
) -> None:
    """Announce an author's new papers in a channel."""
    place = await access.postable(interaction, channel)
    chosen = options.subscription_options(interaction, category, ping, channel)
    chosen = options.of_author(chosen, max_authors, citations, member)
    await defer(interaction)
    states = interaction.client.services.confirmations.track_typed(
        access.viewer(interaction),
        place,
        author,
        paper,
        chosen,
        [clear] if clear else [],
    )
    with offering_to_track(place, author, chosen):
        await confirm(interaction, states, permissions.warnings(interaction, channel, ping))


def offering_to_track(place: Place, typed: str, chosen: Options) -> AbstractContextManager[None]:
    """If the name is refused, offer to track the suggested ones with the same options."""
    link = list_links.with_state(typed, {"options": json.dumps(asdict(chosen))})
    return offering_spellings(spelling.TRACK, place.id, place.kind, link=link)


async def track_here(interaction: Interaction) -> None:
    place = await access.postable(interaction)
    await defer(interaction)
    await track_listed(interaction, place, permissions.warnings(interaction))


async def track_listed(interaction: Interaction, place: Place, warnings: list[str]) -> None:
    """Follow the author whose list holds the pressed button."""
    query = list_links.query_of(interaction.message)
    if query.filters:
        warnings = [*warnings, "The list's filters do not carry over."]
    states = interaction.client.services.confirmations.track_listed(
        access.viewer(interaction),
        place,
        query.author,
    )
    await confirm(interaction, states, warnings)


async def offer_people(interaction: Interaction, subscription: str) -> None:
    """The button on a post that matched only a common name."""
    await defer(interaction)
    choice = await interaction.client.services.choices.offer(
        access.viewer(interaction),
        int(subscription),
    )
    await edit_reply(interaction, choices.one_name(choice, "choose"))


async def choose(interaction: Interaction, subscription: str, pick: str) -> None:
    await defer_in_place(interaction)
    states = interaction.client.services.confirmations.choose(
        access.viewer(interaction),
        int(subscription),
        choices.key_in(pick),
    )
    await confirm(interaction, states)


async def undo_choice(interaction: Interaction, subscription: str) -> None:
    await defer_in_place(interaction)
    states = interaction.client.services.confirmations.undo_choice(
        access.viewer(interaction),
        int(subscription),
    )
    await confirm(interaction, states)


async def confirm(
    interaction: Interaction,
    states: AsyncIterator[Confirmation],
    warnings: Sequence[str] = (),
) -> None:
    """Show each state in turn, as more becomes known about the author."""
    async for state in states:
        await edit_reply(interaction, cards.confirmation(state, warnings))


@app_commands.command()
@app_commands.allowed_contexts(guilds=True, dms=False)
@app_commands.default_permissions(manage_channels=True)
@app_commands.describe(author="A tracked author", channel=options.CHANNEL)
@app_commands.autocomplete(author=options.complete_tracked)
async def untrack(
    interaction: Interaction,
    author: options.Text,
    channel: options.Channel | None = None,
) -> None:
    """Stop announcing an author's papers in a channel."""
    place = await access.changeable(interaction, channel)
    await defer(interaction)
    await remove(interaction, place, author)


async def remove(interaction: Interaction, place: Place, author: str) -> None:
    tracking = interaction.client.services.tracking
    with offering_spellings(spelling.UNTRACK, place.id, place.kind):
        untracked = await tracking.untrack(access.viewer(interaction), place, author)
    await edit_reply(interaction, cards.removal(untracked.removed, untracked.change))


COMMANDS: Commands = [track, untrack]
CONTROLS: Controls = {
    "track": track_here,
    "pick": offer_people,
    "choose": choose,
    "unchoose": undo_choice,
}
