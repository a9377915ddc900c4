"""The real bot between stand-ins for arXiv and Discord, for tests and benchmarks."""

import asyncio
import json
import os
import re
import sys
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from datetime import timedelta
from pathlib import Path
from typing import Any, NamedTuple

from bot import app
from config.settings import Settings
from tests.standins.arxiv import ArxivStandIn
from tests.standins.discord import Channel, DiscordStandIn, Message
from tests.standins.discord.client import wait

BYLINE = Path(sys.executable).with_name("byline")
TOKEN = "stand-in.token.value"
FIRST_IDS = 20  # of this month, which arXiv holds before the bot first starts

Record = dict[str, Any]  # a paper as the arXiv stand-in takes it


class Result(NamedTuple):
    status: int
    out: str
    err: str


def old(paper_id: str, *authors: str, **fields: Any) -> Record:
    """A paper from long before the bot's first start, dated by its id."""
    return {
        "id": paper_id,
        "title": f"Notes on problem {paper_id[-3:]}",
        "authors": list(authors),
        "abstract": "We report a small result.",
        "categories": ["cs.LG"],
        "published": f"20{paper_id[:2]}-{paper_id[2:4]}-10T12:00:00Z",
    } | fields


def linked(message: Message) -> list[str]:
    """The ids of the papers that a message links to, in order."""
    return list(
        dict.fromkeys(re.findall(r"arxiv\.org/abs/([\w./-]+\d)", json.dumps(message.payload)))
    )


async def eventually(condition: Callable[[], object], timeout: float = 30) -> None:
    assert await wait(condition, timeout), f"still false after {timeout} s"


class Rig:
    def __init__(self, folder: Path, arxiv: ArxivStandIn, discord: DiscordStandIn) -> None:
        self.folder, self.arxiv, self.discord = folder, arxiv, discord
        self.channel, self.database = discord.channels[0], folder / "byline.db"
        self._numbers = Counter[str]()
        self.options: dict[str, Any] = {  # by their names in Settings; None leaves the default
            "database": self.database,
            "poll_seconds": 0.1,
            "retry_seconds": 0.02,
            "arxiv_delay_seconds": 0,
            "arxiv_api_url": arxiv.api_url,
            "arxiv_oai_url": arxiv.oai_url,
            "arxiv_rss_url": arxiv.rss_url,
            "arxiv_author_url": arxiv.author_url,
            "semantic_scholar_url": f"{arxiv.author_url}/no-scholar",  # until a test starts its stand-in
            "discord_api_url": discord.api_url,
            "discord_gateway_url": discord.gateway_url,
        }

    @property
    def settings(self) -> Settings:
        return Settings.model_construct(**self.options)  # reads neither the environment nor .env

    # The bot

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """The bot in this process, from when it takes commands."""
        bot = asyncio.create_task(app.run(self.settings, TOKEN))
        ready = asyncio.create_task(self.discord.ready())
        try:
            await next(asyncio.as_completed([bot, ready]))
            yield
        finally:
            ready.cancel()
            bot.cancel()
            await asyncio.wait([bot, ready])
        assert bot.cancelled(), f"the bot ended by itself: {bot.exception()!r}"

    async def spawn(
        self, *arguments: object, token: str = TOKEN, command: Path = BYLINE, **pipes: Any
    ) -> asyncio.subprocess.Process:
        """`byline` as a process of its own."""
        settings = {
            f"BYLINE_{name.upper()}": str(v) for name, v in self.options.items() if v is not None
        }
        environment = {
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "COLUMNS": "200",
            "DISCORD_TOKEN": token,
        }
        return await asyncio.create_subprocess_exec(
            command, *map(str, arguments), env=environment | settings, cwd=self.folder, **pipes
        )

    async def cli(self, *arguments: object, token: str = TOKEN) -> Result:
        pipe = asyncio.subprocess.PIPE
        process = await self.spawn(*arguments, token=token, stdout=pipe, stderr=pipe)
        try:
            out, err = await asyncio.wait_for(process.communicate(), 60)
        finally:
            if process.returncode is None:
                process.kill()
        return Result(await process.wait(), out.decode(), err.decode())

    async def polls(self, count: int = 2, timeout: float = 30) -> None:
        """Wait until that many polls have begun and ended."""
        seen = len(self.arxiv.requests)

        def begun() -> int:
            return sum(
                r.query.keys() == {"verb", "metadataPrefix", "from"}
                for r in self.arxiv.requests[seen:]
            )

        await eventually(lambda: begun() > count, timeout)

    # arXiv and Discord

    def announce(self, *authors: str, **fields: Any) -> str:
        """Announce a paper today under the next free id, and return that."""
        month = f"{self.arxiv.today:%y%m}"
        self._numbers[month] += 1
        paper_id = f"{month}.{self._numbers[month]:05}"
        submitted = f"{self.arxiv.now - timedelta(days=1):%FT%TZ}"
        self.arxiv.announce(old(paper_id, *authors, published=submitted) | fields)
        return paper_id

    def posts(self, channel: Channel | None = None) -> list[Message]:
        """What the bot posted of its own accord."""
        return [
            m for m in self.discord.messages(channel or self.channel) if not m.invoker and linked(m)
        ]

    def posted(self, channel: Channel | None = None) -> list[str]:
        return [paper_id for message in self.posts(channel) for paper_id in linked(message)]


@asynccontextmanager
async def open_rig(
    folder: Path, papers: Iterable[Record] = (), **discord_options: Any
) -> AsyncIterator[Rig]:
    """arXiv starts with `papers`, and with a few by strangers from yesterday, which set the floor."""
    async with ArxivStandIn(papers) as arxiv, DiscordStandIn(**discord_options) as discord:
        rig = Rig(folder, arxiv, discord)
        discord.token = TOKEN
        arxiv.today -= timedelta(days=1)
        for number in range(FIRST_IDS):
            rig.announce(f"Stranger Number{chr(ord('a') + number)}")
        arxiv.today = None
        yield rig
