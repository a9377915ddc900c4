"""How long it takes to complete a title, in a server that has been sent the whole corpus.

python -m benchmarks.titles CORPUS
"""

import argparse
import asyncio
import random
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from more_itertools import chunked

from benchmarks import corpus
from benchmarks.speed.bench import p95
from bot import wiring
from bot.services.papers import store
from bot.services.subscriptions.reading import MAX_UNREAD
from bot.services.viewer import OPERATOR
from storage.models.destinations import Place
from storage.subscriptions import destinations
from tests.rig import open_rig

CHANNELS = 50
COPIES = 5  # channels that each paper was sent to
SAMPLES = 300

SEND = """
    INSERT INTO events (destination, paper, kind, detail, status, at)
    SELECT id, key, 'new', '', 'sent', submitted FROM papers, destinations
    WHERE (key + id) % :spread = 0
"""


async def measure(folder: Path, records: Path) -> None:
    chance = random.Random(1)
    papers = list(corpus.read(records))
    async with open_rig(folder) as rig, wiring.open_core(rig.settings) as core:
        async with core.db.transaction() as tx:
            for some in chunked(papers, 1000):
                await store.save(tx, some)
            for channel in range(1, CHANNELS + 1):
                await destinations.ensure(tx, Place(OPERATOR.owner, channel))
            await tx.run(SEND, spread=CHANNELS // COPIES)
        for paper in chance.sample(papers, MAX_UNREAD):
            await core.services.reading.save(OPERATOR, paper.id)
        posts = await core.db.read.value("SELECT count(*) FROM events")
        milliseconds = []
        for paper in chance.sample(papers, SAMPLES):
            typed = paper.title[: chance.randrange(30)]
            start = time.process_time()
            await core.services.autocomplete.paper(typed, OPERATOR)
            milliseconds.append(1000 * (time.process_time() - start))
    print(f"{posts:,} posts: p95 {p95(milliseconds):.0f} ms, at most {max(milliseconds):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.titles")
    parser.add_argument("corpus", type=Path)
    with TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder), parser.parse_args().corpus))


if __name__ == "__main__":
    main()
