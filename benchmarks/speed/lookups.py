"""Answers from the index, from the typed text to the finished message."""

import random
import re
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from functools import partial

from benchmarks.speed.bench import Bench, Figure, p95
from benchmarks.speed.population import PROLIFIC, Population
from bot import wiring
from bot.chat.cards import lists, search
from bot.rules import names
from bot.rules.listing import Pager
from bot.rules.people.authors import Author
from bot.services.authors.listings import PAGE_SIZE, Query
from bot.services.bundle import Services
from bot.services.viewer import OPERATOR
from tests.rig import open_rig

SAMPLES = 300


async def measure(bench: Bench) -> AsyncIterator[Figure]:
    small_size, large_size = bench.sizes
    small = await _timings(bench, small_size)
    large = await _timings(bench, large_size)
    for (what, most), milliseconds in large.items():
        ratio = milliseconds / small[what, most]
        value = f"p95 {milliseconds:.1f} ms; {ratio:.1f} times that at {small_size:,}"
        limit = f"≤ {most} ms"
        met = milliseconds <= most
        if not what.startswith("/search"):  # a search may grow with the index
            limit += "; ≤ 2 times"
            met = met and ratio <= 2
        yield Figure(f"{what}, at {large_size:,} papers", value, limit, met)


async def _timings(bench: Bench, size: int) -> dict[tuple[str, int], float]:
    chance = random.Random(2)
    folder = bench.index_folder(size)
    if not folder.exists():
        raise SystemExit("Run the part “loads” first, with the same --work and --papers.")
    # Drawn as authors are, so common names are asked for most. One in ten has 5,000 papers.
    people = [bench.population.draw(chance) for _ in range(SAMPLES)]
    for number in range(0, SAMPLES, 10):
        people[number] = PROLIFIC
    typed = [_half_typed(name, chance) for name in people]
    async with open_rig(folder) as rig, wiring.open_services(rig.settings) as services:
        work = {
            ("/papers, first page", 50): (_first_page, people),
            ("Autocomplete", 20): (_complete, typed),
            ("/search for words of titles", 300): (_search, _title_words(bench.population, chance)),
            ("/search for the commonest words", 300): (
                _search,
                _common_words(bench.population, chance),
            ),
        }
        timings = {}
        for label, (action, inputs) in work.items():
            timings[label] = await _p95(partial(action, services), inputs)
        return timings


async def _p95(action: Callable[[str], Awaitable[None]], inputs: Sequence[str]) -> float:
    milliseconds = []
    for text in inputs:
        start = time.perf_counter()
        await action(text)
        milliseconds.append(1000 * (time.perf_counter() - start))
    return p95(milliseconds)


async def _first_page(services: Services, name: str) -> None:
    listing = await services.publications.stored(Query(Author(name)), OPERATOR)
    pager = Pager(len(listing.keys), PAGE_SIZE, 0)
    papers = await services.lookup.stored(listing.keys[pager.shown])
    lists.page(listing, pager, papers, [], in_server=True).arguments()


async def _complete(services: Services, typed: str) -> None:
    await services.autocomplete.author(typed, OPERATOR)


async def _search(services: Services, text: str) -> None:
    search.stored_results(await services.search.page(text)).arguments()


def _half_typed(name: str, chance: random.Random) -> str:
    whole = chance.choice([name, f"{names.parts(name).family}, {names.parts(name).given}"])
    return whole[: chance.randint(1, len(whole))]


def _title_words(population: Population, chance: random.Random) -> list[str]:
    """One to three words that follow each other in a title, quoted one time in four."""
    queries = []
    for paper in chance.sample(population.records, SAMPLES):
        words = re.findall(r"[^\W_]+", paper.title.lower())  # in capitals, OR is an operator
        start = chance.randrange(len(words))
        text = " ".join(words[start : start + chance.randint(1, 3)])
        queries.append(f'"{text}"' if chance.random() < 0.25 else text)
    return queries


def _common_words(population: Population, chance: random.Random) -> list[str]:
    """One to three of the hundred commonest, "the" and "model" among them."""
    counts = Counter[str]()
    for paper in population.records:
        counts.update(re.findall(r"\w+", paper.abstract.lower()))
    common = [word for word, _ in counts.most_common(100)]
    return [" ".join(chance.sample(common, chance.randint(1, 3))) for _ in range(SAMPLES)]
