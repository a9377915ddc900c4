"""Measures /review as a server's list grows to its limit, with real records and Discord left out.

    python -m benchmarks.review CORPUS_FOLDER

The server follows the corpus's most published names, and has chosen nobody.
"""

import argparse
import asyncio
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from more_itertools import chunked

from benchmarks import corpus
from bot import wiring
from bot.rules import names
from bot.services import clock
from bot.services.papers import store
from bot.services.viewer import OPERATOR
from storage.database import Database
from storage.models.destinations import Place
from storage.models.subscriptions import Options
from storage.papers import catalogues
from storage.subscriptions import destinations, people, subscriptions
from tests.rig import open_rig

SIZES = (900, 1200, 5000)
PLACE = Place(1, 1)
LARGEST_TEAM = 30


async def fill(db: Database, folder: Path) -> list[str]:
    """Store the papers of small teams, and return their authors, the most published first."""
    counts = Counter[str]()
    papers = (paper for paper in corpus.read(folder) if len(paper.authors) <= LARGEST_TEAM)
    for page in chunked(papers, 1000):
        counts.update(author for paper in page for author in paper.authors)
        async with db.transaction() as tx:
            await store.save(tx, page)
    return [name for name, _ in counts.most_common() if not names.is_initials_only(name)]


async def follow(db: Database, followed: list[str]) -> None:
    async with db.transaction() as tx:
        destination = await destinations.ensure(tx, PLACE)
        for name in followed:
            keys = store.follow_keys(name)
            person = await people.add(tx, PLACE.owner, name, None, keys)
            await subscriptions.add_person(tx, destination.id, person.id, Options(), clock.now())
            await catalogues.mark_read(tx, keys.query, keys.name_key, clock.now())


async def measure(folder: Path, work: Path) -> None:
    async with open_rig(work) as rig, wiring.open_core(rig.settings) as core:
        authors = await fill(core.db, folder)
        count = 0
        for size in SIZES:
            await follow(core.db, authors[count:size])
            count = size
            seconds = []
            for _ in range(2):
                start = time.process_time()
                await core.services.review.names(OPERATOR, str(PLACE.id))
                seconds.append(time.process_time() - start)
            print(f"{size:,} names: {seconds[0]:.1f} s of processor time, then {seconds[1]:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    with TemporaryDirectory() as folder:
        asyncio.run(measure(parser.parse_args().corpus, Path(folder)))


if __name__ == "__main__":
    main()
