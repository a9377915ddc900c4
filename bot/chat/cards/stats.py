"""Citation counts and venues in messages, and the credit that goes with them."""

from collections.abc import Iterable, Mapping
from datetime import datetime

import discord

from bot.chat import markdown
from bot.rules.citations import metrics
from bot.rules.papers.publication import Status, publication_of
from bot.rules.text.wording import counted
from storage.models.citations import CitationStats
from storage.models.paper import Paper

NO_NAME = "\N{ZERO WIDTH SPACE}"  # Discord requires a field to have a name
LEAST_VENUE = 15  # a venue is left out if there is room for fewer characters
NO_STATS: Mapping[int, CitationStats] = {}


def count(stats: CitationStats | None) -> str:
    """Such as "37 citations", or "" if that is unknown."""
    if not stats or stats.citations is None:
        return ""
    return counted(stats.citations, "citation")


def line(paper: Paper, stats: CitationStats | None, limit: int) -> str:
    """The count and where the paper was published, in small type, or "" if neither is known."""
    publication = publication_of(paper, stats)
    venue = "" if publication.status is Status.WITHDRAWN else publication.label  # marked elsewhere
    room = limit - len(f"-# {count(stats)} · ")
    shown_venue = markdown.plain(venue, room) if room >= LEAST_VENUE else ""
    return markdown.small(count(stats), shown_venue)


def credit(as_of: datetime) -> str:
    """A link to Semantic Scholar, with the date on which the stats were fetched."""
    return f"[{metrics.CREDIT}]({metrics.CREDIT_URL}), {as_of.day} {as_of:%b %Y}"


def credit_line(as_of: datetime) -> str:
    return markdown.small(f"Citations and venues: {credit(as_of)}")


def add_credit(embed: discord.Embed, stats: Iterable[CitationStats]) -> None:
    """End an embed with the credit if it shows any stats. A footer could not hold the link."""
    if as_of := metrics.as_of(stats):
        embed.add_field(name=NO_NAME, value=credit_line(as_of), inline=False)
