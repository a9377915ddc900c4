"""How Byline is doing."""

from collections.abc import Mapping

import discord

from bot.chat import markdown
from bot.chat.cards.tracking import where
from bot.chat.reply import AMBER, TEAL, Reply
from bot.rules.wording import capitalised, counted
from bot.services.diagnostics.status import Health
from storage.models.destinations import Place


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
