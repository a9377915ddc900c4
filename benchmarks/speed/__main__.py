"""python -m benchmarks.speed CORPUS_FOLDER [PART...]: prints each figure with its target, and exits 1 on a miss."""

import argparse
import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed import fanout, footprint, imports, loads, lookups, polls, rush
from benchmarks.speed.bench import Bench
from benchmarks.speed.population import Population
from bot import runtime

PARTS = {
    part.__name__.rpartition(".")[2]: part.measure for part in (polls, rush, fanout, footprint, imports, loads, lookups)
}


async def run(bench: Bench, parts: list[str]) -> bool:
    all_met = True
    for part in parts:
        async for what, value, target, met in PARTS[part](bench):
            print(f"{'    ' if met else 'MISS'} {what}: {value}{target and f' (target {target})'}", flush=True)
            all_met &= met
    return all_met


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed")
    parser.add_argument("corpus", type=Path, help="a folder of papers-*.jsonl.gz")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--papers", type=int, default=3_000_000, help="the large index; the small one has a tenth")
    parser.add_argument("--work", type=Path, help="keep the indexes in this folder")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - PARTS.keys():
        parser.error(f"there is no part {', '.join(unknown)}")
    population, sizes = Population(arguments.corpus), (arguments.papers // 10, arguments.papers)
    runtime.tune()
    with TemporaryDirectory() as folder:
        bench = Bench(population, arguments.work or Path(folder), sizes)
        sys.exit(0 if asyncio.run(run(bench, arguments.parts or list(PARTS))) else 1)


if __name__ == "__main__":
    main()
