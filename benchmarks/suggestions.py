"""How often the suggested person is the right one, on labelled namesakes.

See docs/development/performance.md.
"""

import argparse
import gzip
import json
import random
from collections import Counter
from pathlib import Path

from benchmarks import corpus
from benchmarks.namesakes import Record, papers_of
from bot.rules import identity
from bot.rules.identity.bylines import LARGE_AUTHOR_LIST
from bot.rules.people import colleagues, grouping
from bot.rules.people.colleagues import Tie
from storage.models.paper import Paper

OUTCOMES = ("right", "wrong", "right hint", "wrong hint", "none")  # Accept takes the first two
LIST_LENGTH = 120
FIELD = {"cs.AI", "cs.CL", "cs.CV", "cs.LG"}  # that of the labelled people


def outcome(
    papers: list[Paper], people: list[list[int]], followed: set[str], theirs: set[int]
) -> str:
    """A person is right if they have a paper that is labelled as the one meant."""
    ties = [
        Tie(author, paper.key, len(paper.authors), certain=not identity.is_common(author))
        for paper in papers
        for author in followed.intersection(paper.authors)
    ]
    suggestion = colleagues.suggest(people, ties)
    if not suggestion:
        return "none"
    verdict = "right" if theirs.intersection(people[suggestion.person]) else "wrong"
    return verdict if suggestion.is_safe else f"{verdict} hint"


def trials(
    block: Record, strangers: list[str], rng: random.Random, results: dict[int, Counter[str]]
) -> None:
    """For each labelled person, lists that hold 0, 1 and 3 of their co-authors among strangers."""
    name = block["name"]
    labels = [record["person"] for record in block["papers"]]
    persons = sorted(set(labels) - {None})
    if len(persons) < 2:
        return
    papers = papers_of(block["papers"])
    people = [namesake.keys for namesake in grouping.split(name, papers)]
    for person in persons:
        theirs = [paper for paper, label in zip(papers, labels, strict=True) if label == person]
        coauthors = sorted({author for paper in theirs for author in paper.authors} - {name})
        for count, tally in results.items():
            if len(coauthors) >= count:
                followed = {
                    *rng.sample(coauthors, count),
                    *rng.sample(strangers, LIST_LENGTH - 1 - count),
                }
                tally[
                    outcome(papers, people, followed - {name}, {paper.key for paper in theirs})
                ] += 1


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.suggestions", description=__doc__)
    parser.add_argument("file", type=Path, help="arxiv-namesakes.jsonl.gz")
    parser.add_argument(
        "corpus", type=Path, help="whose machine-learning authors fill the rest of each list"
    )
    arguments = parser.parse_args()
    with gzip.open(arguments.file, "rt", encoding="utf-8") as lines:
        blocks = [json.loads(line) for line in lines]
    strangers = [
        author
        for paper in corpus.read(arguments.corpus)
        if FIELD.intersection(paper.categories) and len(paper.authors) <= LARGE_AUTHOR_LIST
        for author in paper.authors
    ]

    results = {count: Counter[str]() for count in (0, 1, 3)}
    rng = random.Random(1)
    for block in blocks:
        trials(block, strangers, rng, results)
    for count, tally in results.items():
        shares = ", ".join(f"{kind} {tally[kind] / tally.total():.3f}" for kind in OUTCOMES)
        print(f"{count} co-authors on the list, {tally.total()} people: {shares}")


if __name__ == "__main__":
    main()
