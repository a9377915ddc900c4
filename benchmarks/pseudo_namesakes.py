"""Namesakes made from arXiv records, by giving one name to several authors whose own names are rare.

The labelled data has no categories and no name with thousands of papers. These have both, and only the assumption
that a rare name is one person for a label.
"""

import random
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from bot.rules import names
from bot.rules.identity import background
from storage.paper import Paper

RARE = 13.0
LONGEST_LIST = 30
COMMON_FAMILY = 6.0


class Block(NamedTuple):
    name: str
    papers: list[Paper]  # oldest first
    people: list[str]  # who wrote each


def rare_authors(papers: Iterable[Paper], fewest: int) -> dict[str, list[Paper]]:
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


def merge(name: str, authors: dict[str, list[Paper]], count: int, rng: random.Random) -> Block:
    """Rename up to `count` of the authors, no two of whom share a paper."""
    owners: dict[str, tuple[str, Paper]] = {}
    for printed in rng.sample(sorted(authors), len(authors)):
        if count and not any(paper.id in owners for paper in authors[printed]):
            count -= 1
            for paper in authors[printed]:
                renamed = tuple(name if other == printed else other for other in paper.authors)
                owners[paper.id] = printed, replace(paper, authors=renamed)
    ordered = [owners[paper_id] for paper_id in sorted(owners)]
    return Block(name, [paper for _, paper in ordered], [person for person, _ in ordered])
