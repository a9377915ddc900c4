"""Score what Byline says of where papers were published, against labels for a corpus.

The labels are tab-separated, with the columns id, status, venue_words and year.
"""

import argparse
import csv
import json
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from benchmarks import corpus
from bot.rules.papers.publication import Status, publication_of, venues


def score(labels: Path, folder: Path) -> dict[str, list[bool]]:
    with labels.open(encoding="utf-8") as lines:
        rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
        by_id = {row["id"]: row for row in rows if row["status"] != "unclear"}
    outcomes = defaultdict(list)
    for paper in corpus.read(folder):
        if not (label := by_id.get(paper.id)):
            continue
        found = publication_of(paper)
        is_claimed = found.status in (Status.ACCEPTED, Status.PUBLISHED)
        if label["status"] == Status.PREPRINT:
            outcomes["false claims"].append(is_claimed)
            continue
        outcomes["right status"].append(found.status == label["status"])
        outcomes["right year"].append(is_claimed and found.year == json.loads(label["year"]))
        if words := json.loads(label["venue_words"]):
            is_short = len(found.venue) <= venues.LONG_NAME
            outcomes["right venue"].append(is_short and all(word in found.venue for word in words))
    return outcomes


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.venues", description=__doc__)
    parser.add_argument("labels", type=Path)
    parser.add_argument("corpus", type=Path)
    arguments = parser.parse_args()
    for name, outcomes in sorted(score(arguments.labels, arguments.corpus).items()):
        print(f"{name}: {fmean(outcomes):.3f} of {len(outcomes)}")


if __name__ == "__main__":
    main()
