"""Namesakes made from arXiv records, by giving one name to several authors with rare names.

python -m benchmarks.pseudo_namesakes CORPUS

The labelled data has few collaborations and no name with thousands of papers. These namesakes have
both, but their labels rest on the assumption that a rare name is one person.
"""

import random
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from benchmarks import corpus
from bot.rules.identity import NameCounts, Network, Profile, Verdict, counts, split, vouch
from storage.models.paper import Paper

RARE = 0.4  # an expected count
COMMON_FAMILY = 3400  # authorships, one in 400
LONGEST_LIST = 30
SIZE = 3000

Authors = dict[str, list[Paper]]
Block = dict[Paper, str]  # who wrote each, oldest first


def rare_authors(papers: Iterable[Paper], fewest: int) -> Authors:
    """The papers of each rare name that is printed in full on at least so many."""
    authors = defaultdict(list)
    for paper in papers:
        if len(paper.authors) <= LONGEST_LIST and paper.categories:
            for printed in dict.fromkeys(paper.authors):
                authors[printed].append(paper)
    prolific = [printed for printed, own in authors.items() if len(own) >= fewest]
    return {printed: authors[printed] for printed in prolific if _is_rare(printed)}


def _is_rare(printed: str) -> bool:
    key = counts.key_of(printed)
    return key != counts.block_of(key) and NameCounts().expected(key) < RARE


def has_common_family(printed: str) -> bool:
    """The co-authors of such people tend to have common names too, which is the hard case."""
    return NameCounts().count(counts.family_of(counts.key_of(printed))) > COMMON_FAMILY


def merge(name: str, authors: Authors, size: int, rng: random.Random) -> Block:
    """Rename authors who are not one another's co-authors until the name has `size` papers."""
    block: Block = {}
    met: set[str] = set()
    for printed in rng.sample(sorted(authors), len(authors)):
        if len(block) < size and printed not in met:
            for paper in authors[printed]:
                met.update(paper.authors)
                renamed = tuple(name if other == printed else other for other in paper.authors)
                block[replace(paper, authors=renamed)] = printed
    return dict(sorted(block.items(), key=lambda item: item[0].key))


def follow(name: str, blocks: list[Block]) -> None:
    """Name someone by one paper, store all the others, and judge them."""
    said: dict[bool, Counter[Verdict]] = {True: Counter(), False: Counter()}
    for block in blocks:
        first = random.Random(len(block)).choice(list(block))
        network = Network(name, block)
        profile = Profile(network, [network.traits_of(first)])
        for paper, author in block.items():
            if paper is not first:
                verdict = profile.judge(network.traits_of(paper)).verdict
                said[author == block[first]][verdict] += 1
    for same, verdicts in said.items():
        total = verdicts.total()
        shares = ", ".join(f"{verdict} {verdicts[verdict] / total:.3f}" for verdict in Verdict)
        whose = "the person" if same else "namesakes"
        print(f"{name}, {total} papers by {whose}: {shares}")


def time_split(name: str, block: Block) -> None:
    start = time.process_time()
    people = split(name, list(block))
    seconds = time.process_time() - start
    sizes = Counter(block.values())
    precision = 0.0
    recall = 0.0
    for papers in people:
        for author, count in Counter(block[paper] for paper in papers).items():
            precision += count * count / len(papers) / len(block)
            recall += count * count / sizes[author] / len(block)
    print(
        f"{name}, {len(block)} papers of {len(sizes)} people: "
        f"{len(people)} found in {seconds:.2f} s, the largest with {len(people[0])}; "
        f"B-cubed precision {precision:.3f}, recall {recall:.3f}"
    )


def time_collaborations(papers: list[Paper]) -> None:
    huge = [paper for paper in papers if len(paper.authors) >= 1000]
    copies = [replace(huge[n % len(huge)], id=f"2501.{n:05}") for n in range(500)]
    start = time.process_time()
    split("Annika Lindqvist", copies)
    middle = time.process_time()
    vouch("Annika Lindqvist", copies, copies)
    end = time.process_time()
    length = fmean(len(paper.authors) for paper in copies)
    print(f"500 papers of {length:.0f} authors")
    print(f"split {middle - start:.2f} s, vouch {end - middle:.2f} s")


def main(folder: Path) -> None:
    papers = list(corpus.read(folder))
    rng = random.Random(0)
    authors = rare_authors(papers, fewest=4)
    for name in ("Wei Wang", "David Brown"):
        blocks = [merge(name, authors, 25, rng) for _ in range(300)]
        follow(name, blocks)
    authors = rare_authors(papers, fewest=2)
    hard = {printed: own for printed, own in authors.items() if has_common_family(printed)}
    for name in ("Wei Wang", "David Brown"):
        time_split(name, merge(name, hard, SIZE, rng))
    time_collaborations(papers)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
