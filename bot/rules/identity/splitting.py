"""Sorting all papers of a name into people."""

import heapq
import math
from collections.abc import Sequence
from itertools import repeat

from bot.rules.identity import model
from bot.rules.identity.circle import Circle
from bot.rules.identity.model import Features, Model
from bot.rules.identity.network import STRONG, Network
from bot.rules.identity.traits import Traits
from bot.rules.identity.verdicts import Verdict
from storage.models.paper import Paper

# Weighing every pair of circles would take minutes for a name with thousands of papers.
_LARGEST = 2
_NEAREST = 3
_SEARCHED = 300

Options = dict[Circle, dict[Circle, Features]]


def split(name: str, papers: Sequence[Paper]) -> list[list[Paper]]:
    """One list for each person, the largest first. Each keeps the order of `papers`."""
    person_of = join(options(name, papers), model.fitted("split"))
    people: dict[Circle, list[Paper]] = {}
    for paper in papers:
        people.setdefault(person_of[paper.key], []).append(paper)
    return sorted(people.values(), key=len, reverse=True)


def options(name: str, papers: Sequence[Paper]) -> Options:
    """The circles, largest first, each compared with the earlier ones that it may belong with."""
    network = Network(name, sorted(papers, key=lambda paper: paper.key))
    circles = sorted(_circles(network), key=lambda circle: circle.size, reverse=True)
    rank_of = {traits: rank for rank, circle in enumerate(circles) for traits in circle.papers}
    topics = [circle.topic for circle in circles[:_SEARCHED]]
    compared: Options = {}
    for rank, circle in enumerate(circles):
        ties = _strongest_ties(network, circle, rank_of)
        tied = heapq.nlargest(_NEAREST, filter(rank.__gt__, ties), key=ties.__getitem__)
        distances = list(map(math.dist, topics[:rank], repeat(circle.topic)))
        nearest = heapq.nsmallest(_NEAREST, range(len(distances)), key=distances.__getitem__)
        largest = range(min(rank, _LARGEST))
        compared[circle] = {
            circles[other]: _compare(network, circles[other], circle, ties.get(other, 0.0))
            for other in sorted({*largest, *nearest, *tied})
        }
    return compared


def join(compared: Options, fitted: Model) -> dict[int, Circle]:
    """For each paper's key, the largest circle of its person."""
    roots: dict[Circle, Circle] = {}
    for circle, larger in compared.items():
        odds = {
            other: fitted.log_odds(evidence)
            for other, evidence in larger.items()
            if fitted.verdict(evidence) is Verdict.THEIRS
        }
        roots[circle] = circle
        if odds:
            roots[circle] = roots[max(odds, key=odds.__getitem__)]
    return {traits.key: root for circle, root in roots.items() for traits in circle.papers}


def _circles(network: Network) -> list[Circle]:
    """The sets of papers that strong ties hold together."""
    circles = []
    placed: set[Traits] = set()
    for traits in network.papers.values():
        if traits in placed:
            continue
        tied = [traits]
        placed.add(traits)
        for paper in tied:  # the list grows meanwhile
            for other, tie in network.ties(paper).items():
                if tie > STRONG and other not in placed:
                    tied.append(other)
                    placed.add(other)
        circles.append(Circle(tied))
    return circles


def _strongest_ties(
    network: Network,
    circle: Circle,
    rank_of: dict[Traits, int],
) -> dict[int, float]:
    """The strongest tie to each circle, by its rank."""
    strongest: dict[int, float] = {}
    for traits in circle.papers:
        for other, tie in network.ties(traits).items():
            rank = rank_of[other]
            strongest[rank] = max(tie, strongest.get(rank, 0.0))
    return strongest


def _compare(network: Network, person: Circle, circle: Circle, tie: float) -> Features:
    connection = model.Connection(tie, other_papers=len(network.papers) - 1)
    return model.features(network, person, circle, connection)
