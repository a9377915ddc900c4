"""Why a paper was, or was not, posted."""

import discord
from discord import ButtonStyle

from bot.chat import markdown
from bot.chat.cards import picks
from bot.chat.command_links import clickable
from bot.chat.reply import MAX_BUTTONS, TEAL, Reply, button
from bot.rules.people.authors import distinct_label
from bot.services.diagnostics.why import Explanation
from bot.services.picks.why import PickExplanation


def explanation(explained: Explanation, as_pick: PickExplanation | None = None) -> Reply:
    """The sentences, and a Yes for each followed person for whom the paper was not posted."""
    paper = explained.paper
    sentences = [clickable(markdown.plain(sentence, 500)) for sentence in explained.sentences]
    body = markdown.lines(sentences, 4000)
    embed = discord.Embed(
        title=markdown.title(paper.title, 256),
        url=paper.url,
        description=body,
        colour=TEAL,
    )
    if as_pick:
        reason = picks.why(as_pick.reason) if as_pick.reason else ""
        embed.add_field(name="Picks", value=f"{clickable(as_pick.sentence)}\n{reason}".strip())
    people = [subscription.author for subscription in explained.withheld]
    buttons = [
        button(
            f"Yes, it is {distinct_label(subscription.author, people)}",
            "yes",
            subscription.id,
            paper.key,
            style=ButtonStyle.success,
        )
        for subscription in explained.withheld[:MAX_BUTTONS]
    ]
    return Reply([embed], [buttons])
