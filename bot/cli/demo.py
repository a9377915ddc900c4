"""`byline demo`: the real list, matching and outbox, with the terminal in Discord's place."""

from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.panel import Panel
from rich.text import Text

import seeds
from bot import wiring
from bot.arxiv.records import Record
from bot.cli import papers, terminal
from bot.rules.authors import Author
from bot.services.authors.publications import Query
from bot.services.delivery.dispatcher import Dispatcher
from bot.services.papers import store
from bot.services.polling import ingest
from config.settings import Settings
from storage.models.destinations import Destination, Place
from storage.models.posts import Message, Post


class TerminalSender:
    def fits(self, post: Post) -> bool:
        return True

    async def open_dm(self, user: int) -> int:
        return user

    async def posted_links(self, destination: Destination, since: datetime) -> set[str]:
        return set()

    async def send(self, destination: Destination, message: Message) -> None:
        for notice in message.post.notices:
            paper = notice.paper
            text = Text("\n").join(
                [
                    Text(paper.title, "bold"),
                    Text(", ".join(paper.authors)),
                    Text(" · ".join(paper.categories)),
                    Text(paper.url),
                ]
            )
            text.highlight_words([cause.printed for cause in notice.causes], "bold")
            terminal.console().print(Panel(text, title=f"New paper by {notice.causes[0].subject}", title_align="left"))


async def run(settings: Settings) -> None:
    say, author = terminal.console().print, Author(seeds.AUTHOR)
    with TemporaryDirectory() as folder:
        async with wiring.open_core(settings.model_copy(update={"database": Path(folder) / "demo.db"})) as core:
            say(f"1. /papers author:{author.name}\n", style="bold")
            shown = await core.services.publications.stored(Query(author))
            say(papers.table(shown, await core.services.lookup.stored(shown.keys)))

            say(f"2. /track author:{author.name}\n", style="bold")
            await core.services.tracking.track(Place(owner=1, id=1), author)
            say("Tracked. None of the papers above will be announced.\n")

            say("3. A replay: his newest paper goes through matching and the outbox as if it were new.\n", style="bold")
            newest = store.seed_papers()[0]
            async with core.db.transaction() as tx:
                await ingest.take_stream(tx, [Record(newest)], floor=newest.key - 1)
            await Dispatcher(core.db, TerminalSender(), core.backoff, core.wake_delivery).drain()
    say("\nNothing was saved or sent. “byline run” does this in Discord.")
