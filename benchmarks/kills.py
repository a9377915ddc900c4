"""Kill the real `byline run` at random moments, and count the posts missed and repeated."""

import argparse
import asyncio
import signal
import sqlite3
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot import wiring
from bot.rules.people.authors import Author
from bot.services.polling.poller import Poller
from bot.services.viewer import OPERATOR
from storage import schema
from storage.models import ids
from storage.models.destinations import Place, PlaceKind
from tests.rig import Rig, eventually, open_rig
from tests.standins.discord import Channel, Message
from tests.standins.discord.client import wait

EVERYWHERE = "Annika Lindqvist"
FIRST_CHANNEL_ONLY = "Oskar Brandt"
NOWHERE = "Tove Falk"
PATIENCE_SECONDS = 120

Process = asyncio.subprocess.Process
Posts = Counter[tuple[Channel, str]]


class Trial:
    def __init__(self, rig: Rig, random: Random) -> None:
        self._rig = rig
        self._random = random
        forum = rig.discord.add_channel("forum")
        dm = rig.discord.dm(rig.discord.users[0])
        self._channels = [rig.channel, forum, dm]
        self._start_up_seconds = 1.0
        self._newest_paper = 0
        self.kills = Counter[str]()
        self.left_unjudged = 0  # kills after which a stored paper had yet to be judged
        self.owed = Posts()

    async def subscribe(self) -> None:
        text, forum, dm = self._channels
        server = self._rig.discord.guilds[0]
        places = [
            Place(server, text.id),
            Place(server, forum.id, PlaceKind.FORUM),
            Place.dm(dm.recipient),
        ]
        async with wiring.open_core(self._rig.settings) as core:
            # Now, because the first life may begin after midnight.
            await Poller(core.db, core.arxiv, core.backoff).mark_start()
            for place in places:
                await core.services.tracking.track(OPERATOR, place, Author(EVERYWHERE))
            await core.services.tracking.track(OPERATOR, places[0], Author(FIRST_CHANNEL_ONLY))

    async def live_and_die(self) -> None:
        moments: dict[str, Callable[[Process], Awaitable[None]]] = {
            "during start-up": self._starting,
            "during a poll": self._polling,
            "as a paper is stored": self._stored,
            "during delivery": self._delivering,
            "between a post and its reply": self._in_doubt,
        }
        (moment,) = self._random.choices(list(moments), weights=(10, 20, 20, 15, 35))
        self._announce()
        async with self._life() as process:
            await moments[moment](process)
        if process.returncode != -signal.SIGKILL:
            raise RuntimeError(f"the bot ended by itself, with status {process.returncode}")
        self.kills[moment] += 1
        with closing(self._connect()) as db:
            if db.execute("SELECT 1 FROM occasions").fetchone():
                self.left_unjudged += 1

    async def recover(self) -> None:
        """Live until all is posted, and long enough after that for any repeat to show."""
        async with self._life():
            await wait(lambda: self.posted() >= self.owed, PATIENCE_SECONDS)
            await self._rig.polls(3)
            await asyncio.sleep(3)

    def posted(self) -> Posts:
        posts = Posts()
        for channel in self._channels:
            posts.update((channel, paper) for paper in self._rig.posted(channel))
        return posts

    def _announce(self) -> None:
        """Announce a few papers, and now and then enough for a list."""
        audiences = {
            EVERYWHERE: self._channels,
            FIRST_CHANNEL_ONLY: self._channels[:1],
            NOWHERE: [],
        }
        others = self._random.choices(list(audiences), k=self._random.choice((1, 2, 3, 20)))
        for author in (EVERYWHERE, *others):
            paper = self._rig.announce(author)
            self._newest_paper = ids.key_of(paper)
            self.owed.update((channel, paper) for channel in audiences[author])

    def _connect(self) -> sqlite3.Connection:
        """A connection that only reads, so that the bot itself must recover from each kill."""
        return sqlite3.connect(schema.address(self._rig.database, "ro"), uri=True)

    @asynccontextmanager
    async def _life(self) -> AsyncIterator[Process]:
        self._rig.discord.forget_nonces()
        process = await self._rig.spawn("run", stderr=asyncio.subprocess.DEVNULL)
        try:
            yield process
        finally:
            await _kill(process)
            self._rig.discord.on_message = None

    async def _starting(self, _: Process) -> None:
        await asyncio.sleep(self._random.uniform(0, self._start_up_seconds))

    async def _polling(self, _: Process) -> None:
        began = time.monotonic()
        requests = self._rig.arxiv.requests
        seen = len(requests)

        def has_asked() -> bool:
            return any(request.path == "/oai" for request in requests[seen:])

        await eventually(has_asked, PATIENCE_SECONDS)
        self._start_up_seconds = time.monotonic() - began
        await asyncio.sleep(self._random.uniform(0, 0.1))

    async def _stored(self, _: Process) -> None:
        """Return as soon as the newest paper has committed, moments before it is judged."""
        query = "SELECT 1 FROM reported WHERE paper = ?"
        with closing(self._connect()) as db:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not db.execute(query, [self._newest_paper]).fetchone():  # noqa: ASYNC110
                    await asyncio.sleep(0.001)

    async def _delivering(self, _: Process) -> None:
        posted = asyncio.Event()
        self._rig.discord.on_message = lambda _: posted.set()
        await eventually(posted.is_set, PATIENCE_SECONDS)
        await asyncio.sleep(self._random.uniform(0, 0.1))

    async def _in_doubt(self, process: Process) -> None:
        left = self._random.randint(1, len(self._channels))

        async def kill_before_the_reply(_: Message) -> None:
            nonlocal left
            left -= 1
            if left <= 0:
                await _kill(process)

        self._rig.discord.on_message = kill_before_the_reply
        await eventually(lambda: process.returncode is not None, PATIENCE_SECONDS)


async def _kill(process: Process) -> None:
    if process.returncode is None:
        process.kill()
    await process.wait()


async def measure(folder: Path, kills: int, seed: int) -> bool:
    """Print the counts, and return whether every paper was posted exactly once."""
    async with open_rig(folder) as rig:
        rig.arxiv.oai_page_size = 50
        trial = Trial(rig, Random(seed))
        await trial.subscribe()
        for _ in range(kills):
            await trial.live_and_die()
        await trial.recover()
        posted = trial.posted()
    faults = {
        "MISSED": (trial.owed - posted).total(),
        "REPEATED": posted.total() - len(posted),
        "UNWANTED": len(posted.keys() - trial.owed.keys()),
    }
    counts = {
        "kills": trial.kills.total(),
        **{f"  {moment}": count for moment, count in sorted(trial.kills.items())},
        "kills before judging": trial.left_unjudged,
        "posts owed": trial.owed.total(),
        "posts made": posted.total(),
        **faults,
    }
    for name, count in counts.items():
        print(f"{name:32}{count:8,}")
    return not any(faults.values())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.kills", description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        sys.exit(not asyncio.run(measure(Path(folder), arguments.kills, arguments.seed)))


if __name__ == "__main__":
    main()
