"""`byline demo`: the real list, matching and outbox, with the terminal in Discord's place."""

from datetime import datetime

from rich.padding import Padding
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

import seeds
from bot.cli import papers
from bot.cli.console import console
from bot.cli.scratch import scratch_services
from bot.rules import names
from bot.rules.people.authors import Author
from bot.services.authors.group import GroupQuery
from bot.services.authors.listings import Query
from bot.services.bundle import Services
from bot.services.viewer import OPERATOR
from config.settings import Settings
from storage.models import ids
from storage.models.destinations import Destination, Place
from storage.models.messages import Message, Post
from storage.models.posts import Notice, PaperPost

PLACE = Place(owner=1, id=1)
OTHER_PLACE = Place(owner=1, id=2)
PICKS_SHOWN = 3


async def run(settings: Settings) -> None:
    author = Author(seeds.AUTHOR)
    async with scratch_services(settings) as services:
        _heading(f"1. /papers author:{author.name}")
        listing = await services.publications.stored(Query(author), OPERATOR)
        console().print(papers.table(listing, await services.lookup.stored(listing.keys)))

        _heading(f"2. /track author:{author.name}")
        await services.tracking.track(OPERATOR, PLACE, author)
        console().print("Tracked. None of the papers above will be announced.\n")

        _heading(
            "3. A replay: his newest paper goes through matching and the outbox as if it were new.",
        )
        await services.replay.announce_newest_seed(TerminalSender())
        await _group_commands(services)
        await _picks(services)
    console().print("\nNothing was saved or sent. “byline run” does this in Discord.")


async def _group_commands(services: Services) -> None:
    """Print a line for each command. The first two lines come from the real services."""
    _heading("\n4. The channel's own lists")
    (posted,) = (await services.sent_posts.recent(OPERATOR, PLACE, days=7)).papers
    group = await services.group_lists.whole(OPERATOR, GroupQuery(PLACE.id))

    table = Table.grid(padding=(0, 2))
    table.add_row("/recent", f"{ids.id_of(posted.event.paper)}, by {posted.causes[0].subject}")
    table.add_row("/group papers", f"{group.count} by everyone tracked here")
    table.add_row("/reading list", "ranks the papers on which members have pressed Save")
    console().print(table)


async def _picks(services: Services) -> None:
    """Every starter record is the first channel's own, so it takes a second to have picks."""
    _heading(
        f"\n5. /picks in a channel that tracks only {seeds.COAUTHOR}. "
        "The starter records stand in for the week's new papers.",
    )
    await services.tracking.track(OPERATOR, OTHER_PLACE, Author(seeds.COAUTHOR))
    oldest = ids.month_of(ids.key_of(seeds.read()[-1]["id"]))
    *_, week = [each async for each in services.picks.week(OPERATOR, OTHER_PLACE, since=oldest)]
    for pick in week.picks[:PICKS_SHOWN]:
        reason = [f"Like “{pick.reason.title}”", ", ".join(pick.reason.phrases)]
        console().print(Text(pick.paper.title, "bold"))
        console().print(Padding.indent(Text(" · ".join(filter(None, reason)), "dim"), 2))


class TerminalSender:
    """Prints what would be posted."""

    def fits(self, post: Post) -> bool:
        return True

    async def open_dm(self, user: int) -> int:
        return user

    async def posted_links(self, destination: Destination, since: datetime) -> dict[str, int]:
        return {}

    async def publish(self, destination: Destination, message: int) -> None:
        """The terminal has no followers."""

    async def redraw(self, destination: Destination, message: int, read: object) -> None:
        """What is printed stays as it is."""

    async def send(self, destination: Destination, message: Message) -> None:
        assert isinstance(message.post, PaperPost), "the demo follows no citations"
        for notice in message.post.notices:
            console().print(_panel(notice))


def _heading(text: str) -> None:
    console().print(f"{text}\n", style="bold")


def _panel(notice: Notice) -> Panel:
    paper = notice.paper
    lines = [
        Text(paper.title, "bold"),
        Text(", ".join(names.shown_authors(paper.authors))),
        Text(" · ".join(paper.categories)),
        Text(paper.url),
    ]
    text = Text("\n").join(lines)
    text.highlight_words([cause.printed for cause in notice.causes], "bold")
    return Panel(text, title=f"New paper by {notice.causes[0].subject}", title_align="left")
