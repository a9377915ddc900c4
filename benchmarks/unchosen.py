"""Whose papers get cards in a machine-learning group that chooses nobody, on labelled namesakes.

See docs/development/performance.md.
"""

import argparse
import asyncio
import gzip
import json
import random
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from benchmarks.namesakes import Record, papers_of
from benchmarks.speed.bench import follow
from bot import wiring
from bot.rules import identity
from bot.services.papers import store
from bot.services.polling.poller import Poller
from storage.models import ids
from storage.models.destinations import Place
from storage.models.matches import Outcome
from storage.models.paper import Paper
from storage.polling import matches
from storage.subscriptions import subscriptions
from tests.rig import open_rig

GROUPS = 3
PEOPLE = 40  # with common names, in each group
NEW_SHARE = 0.25  # of each name's papers; the others are its back catalogue
COAUTHORS = (3, 1, 0)  # of each person, who are on the list too
WHOSE = ("own", "a stranger's", "unlabelled")


class Group:
    """For each of some common names, one labelled person, and the papers of all its bearers."""

    def __init__(self, blocks: list[Record], rng: random.Random) -> None:
        self.coauthors: dict[str, list[str]] = {}  # on earlier papers, in random order
        self.earlier: dict[str, Paper] = {}  # by title, as a paper may have two of the names
        self.new: list[tuple[Paper, str]] = []  # each with one of `WHOSE`
        for block in rng.sample(blocks, len(blocks)):
            if len(self.coauthors) < PEOPLE and identity.is_common(block["name"]):
                self._add(block, rng)
        for paper, _ in self.new:
            self.earlier.pop(paper.title, None)

    def _add(self, block: Record, rng: random.Random) -> None:
        name = block["name"]
        labels = [record["person"] for record in block["papers"]]
        sizes = Counter(label for label in labels if label is not None)
        established = sorted(label for label, papers in sizes.items() if papers >= 3)
        if len(sizes) < 2 or not established:
            return
        person = rng.choice(established)
        coauthors = set()
        for paper, label in zip(papers_of(block["papers"]), labels, strict=True):
            if rng.random() < NEW_SHARE:
                whose = {person: "own", None: "unlabelled"}.get(label, "a stranger's")
                self.new.append((paper, whose))
                continue
            self.earlier[paper.title] = paper
            if label == person:
                coauthors.update(paper.authors)
        coauthors.discard(name)
        self.coauthors[name] = rng.sample(sorted(coauthors), len(coauthors))

    def watchlist(self, coauthors: int) -> set[str]:
        return set(self.coauthors).union(*(each[:coauthors] for each in self.coauthors.values()))


async def cards(group: Group, coauthors: int, *, everyone: bool) -> tuple[Counter[str], float]:
    """Whose the new papers are that one poll finds sure, and the seconds that it takes."""
    with tempfile.TemporaryDirectory() as folder:
        async with open_rig(Path(folder)) as rig:
            rig.arxiv.latency = 0
            place = Place(1, 1)
            await follow(rig, [(place, name) for name in sorted(group.watchlist(coauthors))])
            async with wiring.open_core(rig.settings) as core:
                poller = Poller(core.db, core.arxiv, core.backoff)
                await poller.mark_start()
                assert await poller.attempt()
                numbered = enumerate(group.earlier.values(), 1)
                async with core.db.transaction() as tx:
                    await store.save(tx, [replace(p, id=f"2001.{n:05}") for n, p in numbered])
                    for each in await subscriptions.at_place(tx, place.id) if everyone else ():
                        await subscriptions.choose_everyone(tx, each.id)
                whose = {}
                for paper, label in group.new:
                    fields = {"title": paper.title, "abstract": paper.abstract}
                    categories = paper.categories or ("cs.LG",)
                    paper_id = rig.announce(*paper.authors, categories=categories, **fields)
                    whose[ids.key_of(paper_id)] = label
                start = time.process_time()
                assert await poller.attempt()
                seconds = time.process_time() - start
                found = await matches.of_papers(core.db.read, whose)
    assert {match.paper for match in found if match.outcome.is_posted} == whose.keys()
    sure = {match.paper for match in found if match.outcome is Outcome.THEIRS}
    return Counter(whose[key] for key in sure), seconds


async def report(groups: list[Group]) -> None:
    for coauthors, everyone in [(COAUTHORS[0], True), *((count, False) for count in COAUTHORS)]:
        polls = [await cards(group, coauthors, everyone=everyone) for group in groups]
        tally = sum((counted for counted, _ in polls), Counter[str]())
        seconds = sum(taken for _, taken in polls) / len(polls)
        setting = "Everyone of each name" if everyone else f"{coauthors} co-authors on the list"
        counts = ", ".join(f"{tally[whose]} {whose}" for whose in WHOSE)
        print(f"{setting}: {tally.total()} cards ({counts}), {seconds:.1f} s a poll")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.unchosen", description=__doc__)
    parser.add_argument("file", type=Path, help="arxiv-namesakes.jsonl.gz")
    with gzip.open(parser.parse_args().file, "rt", encoding="utf-8") as lines:
        blocks = [json.loads(line) for line in lines]
    groups = [Group(blocks, random.Random(seed)) for seed in range(GROUPS)]
    print(f"{sum(len(group.earlier) for group in groups) // GROUPS:,} earlier papers a group")
    asyncio.run(report(groups))


if __name__ == "__main__":
    main()
