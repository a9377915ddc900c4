"""Citation counts and venues in messages, and the credit that goes with them."""

from collections.abc import Iterable, Mapping
from datetime import datetime

import discord

from bot.chat import markdown
from bot.rules import tex
from bot.rules.citations import metrics
from bot.rules.text.wording import counted
from storage.models.citations import Figures
from storage.models.paper import Paper

NO_NAME = "\N{ZERO WIDTH SPACE}"  # a field must have one
LEAST_VENUE = 15  # characters, or it is left out
NO_FIGURES: Mapping[int, Figures] = {}


def count(figures: Figures | None) -> str:
    """Such as "37 citations", or "" if that is unknown."""
    if not figures or figures.citations is None:
        return ""
    return counted(figures.citations, "citation")


def line(paper: Paper, figures: Figures | None, limit: int) -> str:
    """The count and where the paper was published, in small type, or "" if neither is known."""
    venue = tex.readable(paper.journal_ref).replace("\n", " ")
    if not venue and figures:
        venue = figures.venue
    room = limit - len(f"-# {count(figures)} · ")
    shown_venue = markdown.plain(venue, room) if room >= LEAST_VENUE else ""
    return markdown.small(count(figures), shown_venue)


def credit(as_of: datetime) -> str:
    """The source, linked, with the date of its figures."""
    return f"[{metrics.CREDIT}]({metrics.CREDIT_URL}), {as_of.day} {as_of:%b %Y}"


def add_credit(embed: discord.Embed, figures: Iterable[Figures]) -> None:
    """End a message with the credit, if it is due. A footer could not hold the link."""
    if as_of := metrics.as_of(figures):
        text = markdown.small(f"Citations and venues: {credit(as_of)}")
        embed.add_field(name=NO_NAME, value=text, inline=False)
