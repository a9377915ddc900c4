"""/watchlist import, with arXiv holding the whole corpus."""

import random
from collections.abc import AsyncIterator

from benchmarks.speed.bench import Bench, Figure, as_record, bot_process
from tests.rig import eventually, open_rig

AUTHORS = 150


async def measure(bench: Bench) -> AsyncIterator[Figure]:
    """The names are last authors of random papers, so prolific people come up as in a group."""
    records = bench.population.records
    last_authors = (paper.authors[-1] for paper in random.Random(3).sample(records, 2 * AUTHORS))
    people = list(dict.fromkeys(last_authors))[:AUTHORS]
    async with open_rig(bench.folder("imports"), map(as_record, records)) as rig:
        rig.options["poll_seconds"] = 5
        async with bot_process(rig):
            file = "authors.txt", "\n".join(people).encode()
            reply = await rig.discord.slash("watchlist import", file=file, admin=True)
            await eventually(lambda: "are loaded" in str(rig.discord.message(reply.id)), 600)
        requests = sum(request.path == "/api/query" for request in rig.arxiv.requests)
    yield Figure(
        f"Importing {AUTHORS} names, until confirmed",
        f"{reply.seconds:.1f} s",
        "≤ 5 s",
        reply.seconds <= 5,
    )
    what = f"Requests to arXiv for their {len(rig.arxiv.served):,} search results"
    yield Figure(what, str(requests), "≤ 40", requests <= 40)
