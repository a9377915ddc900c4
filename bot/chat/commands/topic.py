"""/topic."""

import discord
from discord import app_commands

from bot.chat import access, options, permissions
from bot.chat.cards import topic as topic_cards
from bot.chat.cards import tracking as tracking_cards
from bot.chat.commands.follow import greet
from bot.chat.context import Commands, Controls, Interaction, defer, edit_reply, follow_up
from bot.chat.reply import AMBER, note
from bot.rules.papers import subjects
from bot.services.subscriptions.topics import MAX_TOPIC_LENGTH

TopicText = app_commands.Range[str, 1, MAX_TOPIC_LENGTH]

group = app_commands.Group(
    name="topic",
    description="Announce new papers that match words, or a whole category.",
    default_permissions=discord.Permissions(manage_channels=True),
)


@group.command()
@app_commands.describe(
    query='Words, "a phrase", this OR that, -excluded, prefix*. Leave out for a whole category',
    category=options.CATEGORY,
    channel=options.CHANNEL,
    ping=options.PING,
)
@app_commands.autocomplete(category=options.complete_category)
async def add(
    interaction: Interaction,
    query: TopicText | None = None,
    category: options.Text | None = None,
    channel: options.Channel | None = None,
    ping: discord.Role | None = None,
) -> None:
    """Announce new papers whose title or abstract matches, or all of a category."""
    place = await access.postable(interaction, channel)
    chosen = options.subscription_options(interaction, category, ping, channel)
    await defer(interaction)
    followed = await interaction.client.services.topics.add(place, query or "", chosen)
    await edit_reply(interaction, topic_cards.confirmation(followed))
    if interaction.guild_id:
        warnings = permissions.warnings(interaction, channel, ping)
    else:
        warnings = await greet(interaction)
    if warnings:
        await follow_up(interaction, note("\n\n".join(warnings), colour=AMBER))


async def _complete_query(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    viewer = access.viewer(interaction)
    place = access.named_place(interaction)
    topics = await interaction.client.services.autocomplete.topic(typed, viewer, place)
    return options.choices(topics)


async def _complete_category(
    interaction: Interaction,
    typed: str,
) -> list[app_commands.Choice[str]]:
    viewer = access.viewer(interaction)
    place = access.named_place(interaction)
    query = interaction.namespace.query or ""
    codes = await interaction.client.services.topics.categories(viewer, place, query)
    wanted = typed.strip().casefold()
    return options.choices(code for code in codes if wanted in subjects.label(code).casefold())


@group.command()
@app_commands.describe(
    query="A topic that was added. Leave out for a whole category",
    category="A category that was added whole, or the one in which to stop the query",
    channel=options.CHANNEL,
)
@app_commands.autocomplete(query=_complete_query, category=_complete_category)
async def remove(
    interaction: Interaction,
    query: TopicText | None = None,
    category: options.Text | None = None,
    channel: options.Channel | None = None,
) -> None:
    """Stop announcing a topic or a category."""
    place = await access.changeable(interaction, channel)
    code = subjects.parse(category) if category else ""
    await defer(interaction)
    topics = interaction.client.services.topics
    removed = await topics.remove(access.viewer(interaction), place, query or "", code)
    await edit_reply(interaction, tracking_cards.removal(removed))


COMMANDS: Commands = [group]
CONTROLS: Controls = {}
