"""How to use Byline: the first steps, which also greet a new server, and a page for each task."""

from dataclasses import dataclass

import discord

from bot.chat.command_links import clickable
from bot.chat.reply import TEAL, Reply, menu
from bot.rules.text.wording import ARXIV_NOTICE

TURN_TO = "help"
START = "start"

_PURPOSE = "Byline posts new arXiv papers by the authors you choose."
_STEPS_IN_A_SERVER = (
    "1. /track an author, in the channel that should get the papers.\n"
    "2. /watchlist import tracks a whole group from a list of names.\n"
    "3. /papers shows what anyone has written so far.\n\n"
    "The first two need Manage Channels. Anyone can /follow an author by DM."
)
_STEPS_IN_A_DM = (
    "1. /follow an author, and their new papers arrive here.\n"
    "2. /watchlist import follows many authors from a list of names.\n"
    "3. /papers shows what anyone has written so far."
)


@dataclass(frozen=True)
class Page:
    title: str
    summary: str  # under the title, in the menu
    lines: list[str]


# By their values in the menu, which old messages keep.
PAGES = {
    "look": Page(
        "Look things up",
        "An author's papers, one paper, or words",
        [
            "/papers lists an author's papers, and /export gives them as a file.",
            "/author shows their subjects, co-authors and papers per year.",
            "/paper shows one paper in full.",
            "/search finds words in titles and abstracts.",
        ],
    ),
    "track": Page(
        "Get papers in a channel",
        "Track authors and topics; choose a digest",
        [
            "/track and /untrack an author. /tracked lists them all.",
            "/watchlist import and /watchlist export move many at once.",
            "/topic add and /topic remove do the same for words or a category.",
            "/settings chooses a digest, updates, picks and citation alerts.",
        ],
    ),
    "follow": Page(
        "Get papers by DM",
        "Follow authors for yourself",
        [
            "/follow and /unfollow an author, from anywhere.",
            "In a DM with Byline, /topic add, /settings and /tracked are about your own papers.",
        ],
    ),
    "people": Page(
        "Get the right person",
        "Shared names, other names, wrong or missing papers",
        [
            "/review settles shared names, and papers that may be a namesake's.",
            "/person shows and corrects one person's names, papers and dates.",
            "**Not them** under a post tells Byline that the paper is a namesake's.",
        ],
    ),
    "group": Page(
        "Keep up as a group",
        "The group's papers, what you missed, and picks",
        [
            "/group papers lists the papers of everyone tracked in a channel.",
            "/group export gives that list as a file or a web page.",
            "/recent shows what was posted lately.",
            "/picks finds the week's best papers by authors outside your list.",
        ],
    ),
    "reading": Page(
        "Run a journal club",
        "The reading list",
        [
            "/reading add proposes a paper or votes for it. /reading remove takes your vote back.",
            "/reading list shows what to read next.",
            "/reading plan gives a paper its day and presenter, and sends a reminder.",
            "/reading done marks a paper as read.",
        ],
    ),
    "check": Page(
        "Find a missing paper",
        "Whether Byline is working, and why a paper was not posted",
        [
            "/why explains why one paper was, or was not, posted.",
            "/status shows whether Byline is working, and when arXiv next announces.",
        ],
    ),
    "privacy": Page(
        "Privacy",
        "What Byline stores, and how to erase it",
        [
            "Byline stores what each channel tracks and each user follows, their settings, the "
            "answers given there and what was posted. It stores your Discord id if you follow by "
            "DM, use a reading list, answer a pick or are linked to an author, and never your user "
            "name or messages. Its operator can read it all.",
            "/forget erases yours, and removing the bot erases a server's.",
        ],
    ),
}


def greeting() -> str:
    """A plain message, which needs no Embed Links permission."""
    return clickable(f"{_PURPOSE} To start:\n{_STEPS_IN_A_SERVER}\n/help has the rest.")


def card(key: str, *, in_server: bool) -> Reply:
    """The page with this key, or else the first steps."""
    if page := PAGES.get(key):
        title, text = page.title, "\n".join(page.lines)
    else:
        steps = _STEPS_IN_A_SERVER if in_server else _STEPS_IN_A_DM
        title, text = "First steps", f"{_PURPOSE}\n{steps}"
    embed = discord.Embed(title=title, description=clickable(text), colour=TEAL)
    options = [(value, each.title, each.summary) for value, each in PAGES.items()]
    if page:
        options.insert(0, (START, "First steps", ""))
    else:
        embed.set_footer(text=ARXIV_NOTICE)
    return Reply([embed], [menu("What else would you like to do?", options, TURN_TO)])
