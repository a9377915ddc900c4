"""How Byline is doing, why it did something, and how to use it."""

from collections.abc import Mapping

import discord
from discord import ButtonStyle

from bot.chat import markdown
from bot.chat.cards.tracking import where
from bot.chat.reply import AMBER, TEAL, Reply, button
from bot.rules.wording import ARXIV_NOTICE, capitalised, counted
from bot.services.diagnostics.status import Health
from bot.services.diagnostics.why import Explanation
from storage.models.destinations import Place

HELP = {
    "Look things up": (
        "`/papers` lists an author's papers\n"
        "`/author` sums them up, with a chart\n"
        "`/paper` shows one paper in full\n"
        "`/search` finds papers by words\n"
        "`/export` gives BibTeX, RIS, CSV, JSON or Markdown"
    ),
    "Announce new papers in a channel": (
        "`/track` and `/untrack` an author\n"
        "`/topic add` and `/topic remove` for words\n"
        "`/watchlist import` and `/watchlist export` for many authors\n"
        "`/settings` for digests and updates\n"
        "`/tracked` lists it all"
    ),
    "Get them by DM": "`/follow` and `/unfollow` an author\n`/forget` erases your data",
    "A common name?": "Pick the person from the menu, give one of their papers, or give their ORCID.",
    "Something missing?": "`/status` shows whether Byline is working\n`/why` explains one paper",
}


def health(status: Health, obstacles: Mapping[Place, str]) -> Reply:
    healthy = not (status.problem or status.overdue or obstacles)
    summary = f"{status.summary} {markdown.plain(status.problem, 300)}"
    embed = discord.Embed(title="Status", description=summary, colour=TEAL if healthy else AMBER)
    newest = status.newest
    fields = {
        "Last good poll": markdown.moment(status.good_poll) if status.good_poll else "None yet",
        "Newest paper seen": f"{newest[0]}\n{markdown.moment(newest[1])}" if newest else "None yet",
        "Next announcement": markdown.moment(status.next_announcement),
        "Followed here": f"{status.subscriptions:,}",
        "Waiting posts": f"{sum(status.waiting.values()):,}",
        "Stored": counted(status.papers, "paper"),
    }
    for name, value in fields.items():
        embed.add_field(name=name, value=value)
    if lines := [f"{capitalised(where(place))}: {markdown.plain(why, 200)}." for place, why in obstacles.items()]:
        embed.add_field(name="Paused, and caught up once mended", value=markdown.lines(lines, 1024), inline=False)
    return Reply([embed.set_footer(text="arXiv announces from Sunday to Thursday, so weekends are quiet.")])


def explanation(found: Explanation) -> Reply:
    paper = found.paper
    body = markdown.lines([markdown.plain(sentence, 500) for sentence in found.sentences], 4000)
    embed = discord.Embed(title=markdown.title(paper.title, 256), url=paper.url, description=body, colour=TEAL)
    buttons = [
        button(f"Yes, it is {s.subject}", "yes", s.id, paper.key, style=ButtonStyle.success) for s in found.withheld
    ]
    return Reply([embed], [buttons[:5]])


def help_card() -> Reply:
    embed = discord.Embed(title="Byline", description="Follows arXiv authors and announces their papers.", colour=TEAL)
    for name, value in HELP.items():
        embed.add_field(name=name, value=value, inline=False)
    return Reply([embed.set_footer(text=ARXIV_NOTICE)])
