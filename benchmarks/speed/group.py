"""The first page of /group papers, from the command to the message of a running bot."""

import random
import statistics
import time
from collections.abc import AsyncIterator, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count

from benchmarks.speed.bench import Bench, Figure, bot_process, follow
from benchmarks.speed.population import Population
from bot import wiring
from bot.rules.people.authors import Author
from bot.services.authors.group import GroupQuery
from bot.services.papers import store
from bot.services.viewer import OPERATOR
from storage.models.destinations import Place
from storage.models.paper import Paper
from storage.models.subscriptions import Options
from tests.rig import Rig, linked, open_rig

PEOPLE = 150
PAPERS_EACH = 67
CHOSEN = 20  # of the people have the corpus's commonest names, and half of those a max_authors
NAMESAKES = 15  # for each of those, with as many papers
REPEATS = 20
MOST_MILLISECONDS = 200


async def measure(bench: Bench) -> AsyncIterator[Figure]:
    async with open_rig(bench.folder("group")) as rig:
        rig.options["poll_seconds"] = 5
        listed, seconds = await _fill(rig, bench.population)
        yield Figure(f"Sorting {CHOSEN} common names into people, once", f"{seconds:.1f} s")
        async with bot_process(rig):
            first, *later = [await _first_page(rig) for _ in range(REPEATS)]
    what = f"/group papers for {PEOPLE} people with {listed:,} papers"
    timings = {"just after a restart": first, "median": statistics.median(later)}
    for when, milliseconds in timings.items():
        met = milliseconds <= MOST_MILLISECONDS
        yield Figure(f"{what}, {when}", f"{milliseconds:.0f} ms", f"≤ {MOST_MILLISECONDS} ms", met)


async def _first_page(rig: Rig) -> float:
    start = time.perf_counter()
    await rig.discord.slash("group papers", until=linked)
    return 1000 * (time.perf_counter() - start)


async def _fill(rig: Rig, population: Population) -> tuple[int, float]:
    """Return the length of the group's list, and the seconds that its first making took."""
    chance = random.Random(3)
    numbers = count()
    common = population.real_names[:CHOSEN]
    rare = chance.sample(population.real_names[50_000:], PEOPLE - CHOSEN)
    place = Place(rig.channel.guild, rig.channel.id)
    await follow(rig, [(place, name) for name in common + rare])
    async with wiring.open_core(rig.settings) as core:
        anchors = {}
        for name in common * (1 + NAMESAKES) + rare:
            papers = list(_career(name, population, chance, numbers))
            anchors[name] = papers[0].key
            async with core.db.transaction() as tx:
                await store.save(tx, papers)
        start = time.perf_counter()
        for number, name in enumerate(common):
            options = Options(max_authors=20 if number % 2 else None)
            await core.services.tracking.track(
                OPERATOR, place, Author(name, (anchors[name],)), options
            )
        listing = await core.services.group_lists.whole(OPERATOR, GroupQuery(place.id))
    return len(listing.keys), time.perf_counter() - start


def _career(
    name: str,
    population: Population,
    chance: random.Random,
    numbers: Iterator[int],
) -> Iterator[Paper]:
    """One person's papers: real texts, in one subject and with one circle of co-authors."""
    circle = chance.sample(population.real_names[1000:50_000], 12)
    categories = chance.choice(population.records).categories
    for model in chance.sample(population.records, PAPERS_EACH):
        day = datetime(chance.randint(2015, 2024), chance.randint(1, 12), 10, tzinfo=UTC)
        authors = [name, *chance.sample(circle, 4)]
        chance.shuffle(authors)
        yield replace(
            model,
            id=f"{day:%y%m}.{next(numbers) + 1:05}",
            authors=tuple(authors),
            categories=categories,
            published=day,
            updated=None,
        )
