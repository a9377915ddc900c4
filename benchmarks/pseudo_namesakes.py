"""Namesakes made from arXiv records, by giving one name to several authors whose own names are rare.

python -m benchmarks.pseudo_namesakes CORPUS

The labelled data has no categories, no collaborations and no name with thousands of papers. These have all three,
and for a label only the assumption that a rare name is one person.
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
from bot.rules import names
from bot.rules.identity import Profile, Verdict, background, split, vouch
from storage.models.paper import Paper

RARE = 15.0
COMMON_FAMILY = 6.0
LONGEST_LIST = 30
SIZE = 3000

Authors = dict[str, list[Paper]]
Block = dict[Paper, str]  # who wrote each, oldest first


def rare_authors(papers: Iterable[Paper], fewest: int) -> Authors:
    """The papers of each rare name that is printed in full on at least so many."""
    found = defaultdict(list)
    for paper in papers:
        if len(paper.authors) <= LONGEST_LIST and paper.categories:
            for printed in dict.fromkeys(paper.authors):
                found[printed].append(paper)
    return {printed: own for printed, own in found.items() if len(own) >= fewest and _is_rare(printed)}


def _is_rare(printed: str) -> bool:
    family, given = background.name_parts(printed)
    return len(given) > 1 and not names.is_group(printed) and background.name_rarity(family, given) > RARE


def has_common_family(printed: str) -> bool:
    """The co-authors of such people tend to have common names too, which is the hard case."""
    return background.rarities()["family"][background.name_parts(printed)[0]] < COMMON_FAMILY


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


def follow(name: str, blocks: list[Block], label: str) -> None:
    """Name someone by one paper, store all the others, and judge them."""
    said: dict[bool, Counter[Verdict]] = {True: Counter(), False: Counter()}
    for block in blocks:
        first = random.Random(len(block)).choice(list(block))
        others = [paper for paper in block if paper is not first]
        profile = Profile(name, [first], others=others)
        for paper in others:
            said[block[paper] == block[first]][profile.judge(paper).verdict] += 1
    for same, counts in said.items():
        shares = ", ".join(f"{verdict} {counts[verdict] / counts.total():.3f}" for verdict in Verdict)
        print(f"{name}, {label}, {counts.total()} papers by {'the person' if same else 'namesakes'}: {shares}")


def time_split(name: str, block: Block) -> None:
    start = time.process_time()
    people = split(name, list(block))
    seconds = time.process_time() - start
    sizes, found = Counter(block.values()), [Counter(block[paper] for paper in papers) for papers in people]
    pieces = [(count, counts.total(), sizes[who]) for counts in found for who, count in counts.items()]
    counts = [count for count, _, _ in pieces]
    precision = fmean([count / total for count, total, _ in pieces], counts)
    recall = fmean([count / size for count, _, size in pieces], counts)
    print(
        f"{name}, {len(block)} papers of {len(sizes)} people: {len(people)} found in {seconds:.2f} s, "
        f"the largest with {len(people[0])}; B-cubed precision {precision:.3f}, recall {recall:.3f}"
    )


def time_collaborations(papers: list[Paper]) -> None:
    huge = [paper for paper in papers if len(paper.authors) >= 1000]
    copies = [replace(huge[n % len(huge)], id=f"2501.{n:05}") for n in range(500)]
    start = time.process_time()
    split("Annika Lindqvist", copies)
    middle = time.process_time()
    vouch("Annika Lindqvist", copies, copies)
    length = fmean(len(paper.authors) for paper in copies)
    print(
        f"500 papers of {length:.0f} authors: split {middle - start:.2f} s, vouch {time.process_time() - middle:.2f} s"
    )


def main(folder: Path) -> None:
    papers, rng = list(corpus.read(folder)), random.Random(0)
    authors = rare_authors(papers, fewest=4)
    for name in ("Wei Wang", "David Brown"):
        blocks = [merge(name, authors, 25, rng) for _ in range(300)]
        follow(name, blocks, "with categories")
        bare = [{replace(paper, categories=()): who for paper, who in block.items()} for block in blocks]
        follow(name, bare, "without")
    hard = {printed: own for printed, own in rare_authors(papers, fewest=2).items() if has_common_family(printed)}
    for name in ("Wei Wang", "David Brown"):
        time_split(name, merge(name, hard, SIZE, rng))
    time_collaborations(papers)


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
