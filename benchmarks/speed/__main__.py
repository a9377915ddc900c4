"""Print each figure with its limit, and exit with 1 if one is outside it.

python -m benchmarks.speed CORPUS
python -m benchmarks.speed CORPUS loads lookups --papers 300000
"""

import argparse
import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed import (
    citations,
    fanout,
    footprint,
    group,
    imports,
    loads,
    lookups,
    picks,
    polls,
    rush,
)
from benchmarks.speed.bench import Bench
from benchmarks.speed.population import Population
from bot import runtime

PARTS = {
    "polls": polls.measure,
    "rush": rush.measure,
    "fanout": fanout.measure,
    "footprint": footprint.measure,
    "citations": citations.measure,
    "group": group.measure,
    "imports": imports.measure,
    "loads": loads.measure,
    "lookups": lookups.measure,
    "picks": picks.measure,
}


async def run(bench: Bench, parts: list[str]) -> bool:
    """Return whether every figure is within its limit."""
    all_met = True
    for part in parts:
        async for figure in PARTS[part](bench):
            print(figure, flush=True)
            all_met &= figure.met
    return all_met


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.speed",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("corpus", type=Path, help="a folder of papers-*.jsonl.gz")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument(
        "--papers",
        type=int,
        default=3_000_000,
        help="in the large index of loads and lookups; the small one has a tenth",
    )
    parser.add_argument("--work", type=Path, help="keep the indexes in this folder")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - PARTS.keys():
        parser.error(f"there is no part {', '.join(unknown)}")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    population = Population(arguments.corpus)
    sizes = (arguments.papers // 10, arguments.papers)
    runtime.tune()
    with TemporaryDirectory() as folder:
        bench = Bench(population, arguments.work or Path(folder), sizes)
        all_met = asyncio.run(run(bench, arguments.parts or list(PARTS)))
    sys.exit(not all_met)


if __name__ == "__main__":
    main()
