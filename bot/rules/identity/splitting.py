"""Sorting all papers of a name into people."""

import heapq
import math
from collections.abc import Sequence
from itertools import repeat

from bot.rules.identity import background, model
from bot.rules.identity.authors import Bylines
from bot.rules.identity.circle import Circle
from bot.rules.identity.linking import Circles
from bot.rules.identity.traits import traits_of
from bot.rules.identity.verdicts import Verdict
from storage.models.paper import Paper

# Weighing every pair of circles would take minutes for a name with thousands of papers.
_LARGEST, _NEAREST, _SEARCHED = 2, 3, 300

Options = dict[Circle, dict[Circle, model.Evidence]]


def split(name: str, papers: Sequence[Paper]) -> list[list[Paper]]:
    """One list for each person, the largest first. Each keeps the order of `papers`."""
    person_of = join(options(name, papers), model.fitted("split"))
    people: dict[Circle, list[Paper]] = {}
    for paper in papers:
        people.setdefault(person_of[paper.id], []).append(paper)
    return sorted(people.values(), key=len, reverse=True)


def options(name: str, papers: Sequence[Paper]) -> Options:
    """The circles, largest first, each with the evidence for the earlier ones that it may belong with."""
    bylines = Bylines(name)
    circles = Circles(bylines.owner.rarity)
    for paper in papers:
        circles.add(traits_of(paper, bylines))
    ordered = sorted(circles.all, key=lambda circle: circle.size, reverse=True)
    topics = [circle.topic or (0.0,) * background.TOPIC_AXES for circle in ordered]
    found: Options = {}
    for rank, circle in enumerate(ordered):
        distances = list(map(math.dist, topics[: min(rank, _SEARCHED)], repeat(topics[rank])))
        nearest = heapq.nsmallest(_NEAREST, range(len(distances)), key=distances.__getitem__)
        others = len(circles.homes) - circle.size
        found[circle] = {
            ordered[index]: model.evidence(circle, ordered[index], others, circles.ceiling)
            for index in sorted({*range(min(rank, _LARGEST)), *nearest})
        }
    return found


def join(found: Options, fitted: model.Model) -> dict[str, Circle]:
    """For each paper id, the largest circle of its person."""
    roots: dict[Circle, Circle] = {}
    for circle, larger in found.items():
        best = max(larger.items(), key=lambda option: fitted.log_odds(option[1]), default=None)
        roots[circle] = roots[best[0]] if best and fitted.verdict(best[1]) is Verdict.THEIRS else circle
    return {traits.paper.id: root for circle, root in roots.items() for traits in circle.members}
