"""The options that several commands share, and what users give for them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import discord
from discord import ChannelType, app_commands
from discord.app_commands import AppCommandChannel, AppCommandThread, Choice

from bot.chat import access, markdown
from bot.chat.context import Client, Interaction
from bot.errors import UserError
from bot.rules import tex
from bot.rules.papers import subjects
from bot.rules.text.wrapping import one_line
from bot.services.subscriptions import autocomplete
from bot.services.subscriptions.autocomplete import MAX_CHOICE
from storage.models.lists import Title
from storage.models.subscriptions import Options

AUTHOR = "A name, an ORCID or an arXiv author id"
PAPER = "Any paper of theirs (id or link), to tell them from namesakes"
PAPER_ID = "An arXiv id or link, or arXiv's own DOI (10.48550/…)"
CATEGORY = "Only this subject (cs.CL) or whole archive (math), cross-lists included"
CHANNEL = "Another channel, thread or forum than this one"
PING = "A role to mention with each post"
MEMBER = "The member who is this author, to congratulate on their papers"
MAX_AUTHORS = "Leave out papers with more authors, such as those of large collaborations"
CITATIONS = "Also tell of new papers that cite theirs, or not, whatever /settings says"
CLEAR = "An option to remove from an author whom you have added before"

MAX_TEXT = 200


class _AsSent(app_commands.Transformer[Client]):
    """Passes a channel option on as Discord sent it.

    discord.py's own conversion fails on an archived thread, and drops the caller's permissions.
    """

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        return [ChannelType.text, ChannelType.news, *access.THREADS, *access.FORUMS]

    async def transform(self, interaction: Interaction, value: Any) -> Any:
        return value


Channel = app_commands.Transform[AppCommandChannel | AppCommandThread, _AsSent]
Text = app_commands.Range[str, 1, MAX_TEXT]
AuthorCount = app_commands.Range[int, 1, 100_000]


def may_ping(interaction: Interaction, role: discord.Role, channel: Channel | None) -> bool:
    """Whether the caller may mention the role where the posts will go."""
    held = channel.permissions if channel else interaction.permissions
    return not role.is_default() and (role.mentionable or held.mention_everyone)


def subscription_options(
    interaction: Interaction,
    category: str | None,
    ping: discord.Role | None = None,
    channel: Channel | None = None,
) -> Options:
    """The checked options of a new subscription."""
    if ping and ping.is_default():
        raise UserError(
            "Byline does not ping everyone. Make a role for those who want it, and give that.",
        )
    if ping and not may_ping(interaction, ping, channel):
        raise UserError(
            f"You may not mention the role {ping.name}, so Byline will not do it for you.",
        )
    code = subjects.parse(category) if category else ""
    return Options(code, ping.id if ping else None)


def of_author(
    shared: Options,
    max_authors: int | None,
    citations: bool | None,
    member: discord.User | None = None,
) -> Options:
    """Add the options that only an author has to those that topics have too."""
    if member and member.bot:
        raise UserError("A bot writes no papers. Give the member who is this author.")
    return replace(
        shared,
        member=member.id if member else None,
        max_authors=max_authors,
        citations=citations,
    )


def choices(texts: Iterable[str]) -> list[Choice[str]]:
    """As many of the texts as Discord takes, less those that are too long."""
    usable = [text for text in texts if 0 < len(text) <= MAX_CHOICE]
    return [Choice(name=text, value=text) for text in usable[: autocomplete.CHOICES]]


async def complete_author(interaction: Interaction, typed: str) -> list[Choice[str]]:
    viewer = access.viewer(interaction)
    return choices(await interaction.client.services.autocomplete.author(typed[:MAX_TEXT], viewer))


async def complete_tracked(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """The authors of the place that the command is about."""
    viewer = access.viewer(interaction)
    place = access.named_place(interaction)
    completion = interaction.client.services.autocomplete
    return choices(await completion.followed(typed[:MAX_TEXT], viewer, place))


async def complete_paper(interaction: Interaction, typed: str) -> list[Choice[str]]:
    completion = interaction.client.services.autocomplete
    return _paper_choices(await completion.paper(typed[:MAX_TEXT], access.viewer(interaction)))


async def complete_unread(interaction: Interaction, typed: str) -> list[Choice[str]]:
    viewer = access.viewer(interaction)
    completion = interaction.client.services.autocomplete
    return _paper_choices(await completion.unread_paper(typed[:MAX_TEXT], viewer))


def _paper_choices(titles: Iterable[Title]) -> list[Choice[str]]:
    """The label starts with the id, because Discord sends the label if the user edits it."""
    offered = []
    for paper_id, title in titles:
        label = markdown.clipped(f"{paper_id}: {one_line(tex.readable(title))}", MAX_CHOICE)
        offered.append(Choice(name=label, value=paper_id))
    return offered


async def complete_category(_: Interaction, typed: str) -> list[Choice[str]]:
    codes = subjects.complete(typed)
    return [Choice(name=subjects.label(code)[:MAX_CHOICE], value=code) for code in codes]
