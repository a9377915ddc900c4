"""Measures delivery from long queues, with real records and Discord left out.

    python -m benchmarks.backlog CORPUS_FOLDER [--digest 30000]

Every message is rendered and then dropped. Each scene runs in a process of its own.
"""

import argparse
import asyncio
import logging
import resource
import time
from collections.abc import AsyncIterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import asynccontextmanager
from datetime import datetime
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import corpus
from bot.chat.cards.posts import cards_for
from bot.rules.backoff import Backoff
from bot.services import clock
from bot.services.delivery.dispatcher import Dispatcher
from bot.services.delivery.sender import ClosedError
from bot.services.papers import store
from storage.database import Database, open_database
from storage.delivery import outbox
from storage.models.destinations import DeliveryMode, Destination, Place, PlaceKind, Preferences
from storage.models.matches import Kind, Match, Outcome
from storage.models.messages import Message, Post
from storage.models.subscriptions import Options
from storage.polling import matches
from storage.session import Session
from storage.subscriptions import destinations, subscriptions

TOPICS = 100
TOPICS_A_PAPER = 3
RETRIES = 50
NO_WAIT = Backoff(0)


class RenderingSender:
    def __init__(self, *, closed: bool = False) -> None:
        self.closed = closed
        self.messages = 0

    def fits(self, post: Post) -> bool:
        return cards_for(post).fits(post)

    async def open_dm(self, user: int) -> int:
        return user

    async def posted_links(self, destination: Destination, since: datetime) -> dict[str, int]:
        return {}

    async def publish(self, destination: Destination, message: int) -> None:
        """No scene publishes."""

    async def redraw(self, destination: Destination, message: int, read: object) -> None:
        """No scene answers."""

    async def send(self, destination: Destination, message: Message) -> None:
        cards_for(message.post).render(message.post)
        if self.closed:
            raise ClosedError("DMs are closed")
        self.messages += 1


async def fill(path: Path, folder: Path, kind: PlaceKind, count: int, digest: bool) -> None:
    """One destination with that many waiting papers, each for a few of its topics."""
    now = clock.now()
    records = islice(corpus.read(folder), count)
    async with open_database(path) as db:
        async with db.transaction() as tx:
            destination = await destinations.ensure(tx, Place(1, 1, kind))
            if digest:
                await destinations.configure(
                    tx,
                    destination.id,
                    Preferences(DeliveryMode.DAILY),
                    now,
                )
            for number in range(TOPICS):
                await subscriptions.add_topic(
                    tx,
                    destination.id,
                    f"topic {number}",
                    f"t{number}",
                    Options(),
                    now,
                )
            topics = await subscriptions.at_place(tx, 1)
        while page := list(islice(records, 1000)):
            met = [
                Match(
                    topics[paper.key * step % TOPICS].id,
                    paper.key,
                    Kind.NEW,
                    "",
                    "",
                    Outcome.THEIRS,
                )
                for paper in page
                for step in range(1, TOPICS_A_PAPER + 1)
            ]
            async with db.transaction() as tx:
                await store.save(tx, page)
                await matches.add(tx, met, now)


def time_transactions(db: Database) -> list[float]:
    """A list that gains the seconds of each transaction from now on."""
    spans = [0.0]
    transaction = db.transaction

    @asynccontextmanager
    async def timed() -> AsyncIterator[Session]:
        async with transaction() as tx:
            start = time.perf_counter()
            yield tx
        spans.append(time.perf_counter() - start)

    db.transaction = timed
    return spans


async def deliver(path: Path, closed: bool) -> str:
    async with open_database(path) as db:
        sender = RenderingSender(closed=closed)
        dispatcher = Dispatcher(db, sender, NO_WAIT, asyncio.Event())
        waiting = sum((await outbox.waiting_counts(db.read)).values())
        spans = time_transactions(db)
        if closed:
            await dispatcher.drain()  # the first refusal, which is no retry
        start = time.process_time()
        for _ in range(RETRIES if closed else 1):
            await dispatcher.drain()
        seconds = time.process_time() - start
    if closed:
        work = f"{seconds / RETRIES * 1000:.0f} ms a retry"
    else:
        work = f"{sender.messages:,} messages in {seconds:.1f} s"
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return f"{waiting:,} waiting: {work}; longest write lock {max(spans):.2f} s; peak {megabytes:.0f} MB"


def run_fill(*arguments: object) -> None:
    asyncio.run(fill(*arguments))


def run_delivery(path: Path, closed: bool) -> str:
    logging.disable(logging.WARNING)
    return asyncio.run(deliver(path, closed))


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.backlog",
        description=__doc__.splitlines()[0],
    )
    parser.add_argument("corpus", type=Path, help="a folder of papers-*.jsonl.gz")
    parser.add_argument("--digest", type=int, default=30_000, help="papers in the digest")
    arguments = parser.parse_args()
    scenes = [
        ("Forum", PlaceKind.FORUM, 500),
        ("Forum", PlaceKind.FORUM, 5000),
        ("Closed DMs", PlaceKind.DM, 500),
        ("Closed DMs", PlaceKind.DM, 5000),
        ("Digest", PlaceKind.CHANNEL, arguments.digest),
    ]
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for name, kind, count in scenes:
            with TemporaryDirectory() as folder:
                path = Path(folder) / "byline.db"
                pool.submit(
                    run_fill,
                    path,
                    arguments.corpus,
                    kind,
                    count,
                    name == "Digest",
                ).result()
                print(
                    f"{name}, {pool.submit(run_delivery, path, kind is PlaceKind.DM).result()}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
