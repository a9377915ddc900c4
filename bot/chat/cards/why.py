"""Why a paper was, or was not, posted."""

import discord
from discord import ButtonStyle

from bot.chat import markdown
from bot.chat.cards import picks
from bot.chat.reply import MAX_BUTTONS, TEAL, Reply, button
from bot.services.diagnostics.why import Explanation
from bot.services.picks.why import PickExplanation


def explanation(explained: Explanation, as_pick: PickExplanation | None = None) -> Reply:
    """The sentences, and a Yes for each followed person for whom the paper was not posted."""
    paper = explained.paper
    body = markdown.lines([markdown.plain(sentence, 500) for sentence in explained.sentences], 4000)
    embed = discord.Embed(
        title=markdown.title(paper.title, 256),
        url=paper.url,
        description=body,
        colour=TEAL,
    )
    if as_pick:
        reason = picks.why(as_pick.reason) if as_pick.reason else ""
        embed.add_field(name="Picks", value=f"{as_pick.sentence}\n{reason}".strip())
    buttons = [
        button(
            f"Yes, it is {subscription.subject}",
            "yes",
            subscription.id,
            paper.key,
            style=ButtonStyle.success,
        )
        for subscription in explained.withheld[:MAX_BUTTONS]
    ]
    return Reply([embed], [buttons])
