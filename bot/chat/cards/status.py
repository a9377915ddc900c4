"""How Byline is doing."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

import discord

from bot.chat import markdown
from bot.chat.cards.tracking import where
from bot.chat.reply import AMBER, TEAL, Reply
from bot.rules.polling.timetable import QUIET_DAYS
from bot.rules.text.wording import capitalised, counted
from bot.services.diagnostics import citations
from bot.services.diagnostics.status import (
    Health,
    describe_picks,
    describe_search,
    describe_unreadable,
)
from storage.models.destinations import Place


def health(
    status: Health,
    obstacles: Mapping[Place, str],
    warnings: Mapping[Place, str] | None = None,
    hidden: int = 0,
) -> Reply:
    """The reply to /status.

    `obstacles` says why a place gets no posts, and `warnings` what is amiss in a place that does
    get them. `hidden` counts the channels that Discord hides from the bot.
    """
    troubled = (
        status.problem
        or status.needs_operator
        or status.search_outage
        or status.picks_failed
        or obstacles
        or warnings
        or hidden
    )
    embed = discord.Embed(
        title="Status",
        description=f"{status.summary} {markdown.plain(status.problem, 300)}",
        colour=AMBER if troubled else TEAL,
    )
    embed.add_field(name="Last good poll", value=_moment(status.good_poll))
    embed.add_field(name="Newest paper seen", value=_newest_paper(status))
    embed.add_field(name="Next announcement", value=_moment(status.next_announcement))
    embed.add_field(name="Authors and topics", value=f"{status.subscriptions:,}")
    embed.add_field(name="Waiting posts", value=f"{sum(status.waiting.values()):,}")
    embed.add_field(name="Stored", value=counted(status.papers, "paper"))
    if outage := status.search_outage:
        escaped = replace(outage, cause=markdown.plain(outage.cause, 300))
        text = describe_search(escaped, markdown.moment(outage.since))
        embed.add_field(name="Search", value=text, inline=False)
    if status.unreadable:
        embed.add_field(name="Skipped", value=describe_unreadable(status.unreadable), inline=False)
    if status.citations:
        text = citations.describe(status.citations, markdown.moment)
        embed.add_field(name="Citations", value=text, inline=False)
    if status.picks_failed:
        text = describe_picks(markdown.moment(status.picks_failed))
        embed.add_field(name="Picks", value=text, inline=False)
    if obstacles:
        embed.add_field(
            name="Paused, and caught up once mended",
            value=_by_place(obstacles),
            inline=False,
        )
    if hidden:
        embed.add_field(name="Out of sight", value=_hidden(hidden), inline=False)
    if warnings:
        embed.add_field(name="Needs attention", value=_by_place(warnings), inline=False)
    embed.set_footer(text=QUIET_DAYS)
    return Reply([embed])


def _moment(when: datetime | None) -> str:
    if not when:
        return "None yet"
    return markdown.moment(when)


def _newest_paper(status: Health) -> str:
    if not status.newest:
        return "None yet"
    paper_id, reported_at = status.newest
    return f"{paper_id}\n{markdown.moment(reported_at)}"


def _hidden(count: int) -> str:
    return (
        f"Byline cannot post in {counted(count, 'channel')} hidden from it. "
        "Grant it View Channel there, under Edit Channel, Permissions, and it will catch up."
    )


def _by_place(remarks: Mapping[Place, str]) -> str:
    lines = []
    for place, text in remarks.items():
        lines.append(f"{capitalised(where(place))}: {markdown.plain(text, 300)}.")
    return markdown.lines(lines, 1024)
