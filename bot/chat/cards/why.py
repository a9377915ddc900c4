"""Why a paper was, or was not, posted."""

import discord
from discord import ButtonStyle

from bot.chat import markdown
from bot.chat.reply import TEAL, Reply, button
from bot.services.diagnostics.why import Explanation


def explanation(found: Explanation) -> Reply:
    paper = found.paper
    body = markdown.lines([markdown.plain(sentence, 500) for sentence in found.sentences], 4000)
    embed = discord.Embed(title=markdown.title(paper.title, 256), url=paper.url, description=body, colour=TEAL)
    buttons = [
        button(f"Yes, it is {s.subject}", "yes", s.id, paper.key, style=ButtonStyle.success) for s in found.withheld
    ]
    return Reply([embed], [buttons[:5]])
