"""How to use Byline."""

import discord

from bot.chat.reply import TEAL, Reply, add_fields
from bot.rules.text.wording import ARXIV_NOTICE

HELP = {
    "Look things up": (
        "`/papers`, `/author` and `/export` for an author\n"
        "`/paper` for one paper, `/search` for words"
    ),
    "Announce new papers in a channel": (
        "`/track` and `/untrack` an author, `/tracked` lists them\n"
        "`/person` shows and corrects one person's names, papers and dates\n"
        "`/watchlist import` and `/watchlist export` for many\n"
        "`/review` settles shared names and doubtful papers\n"
        "`/topic add` and `/topic remove` for words\n"
        "`/settings` for digests and updates"
    ),
    "For the group": (
        "`/group papers` and `/group export` for everyone tracked here\n"
        "`/recent` shows what was posted lately\n"
        "`/picks` finds the week's best papers by people whom you do not follow\n"
        "`/reading add`, `/reading remove`, `/reading list` and `/reading done` choose what to read"
    ),
    "Get papers by DM": "`/follow` and `/unfollow` an author, `/forget` erases your data",
    "Something missing?": "`/status` shows whether Byline is working, `/why` explains one paper",
    "Privacy": (
        "Byline stores what each channel or DM follows, its settings, the answers given there and "
        "what was posted. It stores your Discord id if you follow by DM, use a reading list, "
        "answer a pick or are linked to an author, and never your user name or messages. "
        "Its operator can read it all. "
        "`/forget` erases yours, and removing the bot erases a server's."
    ),
}


def help_card() -> Reply:
    embed = discord.Embed(
        title="Byline", description="Follows arXiv authors and announces their papers.", colour=TEAL
    )
    add_fields(embed, HELP)
    return Reply([embed.set_footer(text=ARXIV_NOTICE)])
