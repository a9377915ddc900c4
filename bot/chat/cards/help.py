"""How to use Byline."""

import discord

from bot.chat.reply import TEAL, Reply
from bot.rules.wording import ARXIV_NOTICE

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
        "`/review` settles shared names and doubtful papers\n"
        "`/settings` for digests and updates\n"
        "`/tracked` lists it all"
    ),
    "Get them by DM": "`/follow` and `/unfollow` an author\n`/forget` erases your data",
    "A common name?": "Pick the person from the menu, give one of their papers, or give their ORCID.",
    "Something missing?": "`/status` shows whether Byline is working\n`/why` explains one paper",
}


def help_card() -> Reply:
    embed = discord.Embed(title="Byline", description="Follows arXiv authors and announces their papers.", colour=TEAL)
    for name, value in HELP.items():
        embed.add_field(name=name, value=value, inline=False)
    return Reply([embed.set_footer(text=ARXIV_NOTICE)])
