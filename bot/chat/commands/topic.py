"""/topic."""

import discord
from discord import app_commands

from bot.chat import access, context, options, permissions
from bot.chat.cards import topic as topic_cards
from bot.chat.cards import tracking as cards
from bot.chat.commands.follow import greet
from bot.chat.context import Commands, Controls, Interaction, defer, edit_reply
from bot.chat.reply import AMBER, note
from bot.services.subscriptions.topics import MAX_TOPIC_LENGTH

Topic = app_commands.Range[str, 1, MAX_TOPIC_LENGTH]

group = app_commands.Group(
    name="topic",
    description="Announce new papers that match words.",
    default_permissions=discord.Permissions(manage_channels=True),
)


@group.command()
@app_commands.describe(
    query='Words, or "phrases" in quotes, that must all be in the title or abstract',
    category=options.CATEGORY,
    channel=options.CHANNEL,
    ping=options.PING,
)
@app_commands.autocomplete(category=options.complete_category)
async def add(
    interaction: Interaction,
    query: Topic,
    category: options.Text | None = None,
    channel: options.Channel | None = None,
    ping: discord.Role | None = None,
) -> None:
    """Announce new papers whose title or abstract has these words."""
    services = interaction.client.services
    place = await access.postable(interaction, channel)
    chosen = options.subscription_options(interaction, category, ping, channel)
    await defer(interaction)
    followed = await services.topics.add(place, query, chosen)
    await edit_reply(interaction, topic_cards.topic(query, place, chosen, followed.rate, added=followed.added))
    warnings = permissions.warnings(interaction, channel, ping) if interaction.guild_id else await greet(interaction)
    if warnings:
        await context.follow_up(interaction, note("\n\n".join(warnings), colour=AMBER))


async def _complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return options.choices(
        await interaction.client.services.autocomplete.topic(
            typed, access.viewer(interaction), access.named_place(interaction)
        )
    )


@group.command()
@app_commands.describe(query="A followed topic", channel=options.CHANNEL)
@app_commands.autocomplete(query=_complete)
async def remove(interaction: Interaction, query: Topic, channel: options.Channel | None = None) -> None:
    """Stop announcing a topic."""
    place = await access.changeable(interaction, channel)
    await defer(interaction)
    removed = await interaction.client.services.topics.remove(place, query)
    await edit_reply(interaction, cards.removal(removed))


COMMANDS: Commands = [group]
CONTROLS: Controls = {}
