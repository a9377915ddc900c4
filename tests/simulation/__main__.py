"""Run the simulation, print its counts, and exit with 1 if it found any fault."""

import argparse
import asyncio
import logging
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.simulation import citations, days

SHOWN = 10


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulation", description=__doc__)
    parser.add_argument("--days", type=int, default=1000, help="announcement days, five to a week")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--citations", action="store_true", help="citation alerts, over calendar days"
    )
    arguments = parser.parse_args()
    logging.basicConfig(level=logging.ERROR)
    simulate = citations.simulate if arguments.citations else days.simulate
    with TemporaryDirectory() as folder:
        model = asyncio.run(simulate(Path(folder), arguments.days, arguments.seed))
    for name, count in sorted(model.counts.items()):
        print(f"{name:40}{count:8,}")
    for kind in ("missed", "repeated", "unwanted", "wasted"):
        print(
            f"{kind.upper():40}{len(model.faults[kind]):8,}",
            *model.faults[kind][:SHOWN],
            sep="\n  ",
        )
    sys.exit(any(model.faults.values()))


if __name__ == "__main__":
    main()
