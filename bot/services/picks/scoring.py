"""The child process's side of `scorer.py`."""

import math
from collections import Counter
from datetime import datetime
from itertools import chain, zip_longest
from pathlib import Path

from bot.rules.picks import terms
from bot.rules.picks.model import Interests, Known, Pick
from storage.picks.texts import open_texts

BACKGROUND = 3000
BAR = 0.1


def prepare(database: Path, now: datetime) -> Counter[str]:
    with open_texts(database) as texts:
        sample = texts.get(texts.newest(BACKGROUND))
    return Counter(chain.from_iterable(map(terms.counted, sample)))


def pick(
    database: Path, now: datetime, interests: Interests, candidates: list[int], limit: int
) -> list[Pick]:
    answered = {paper.key for paper in interests.known + interests.unwanted}
    scored = _scored(database, now, interests, [key for key in candidates if key not in answered])
    whose = {known.key: known.whose for known in interests.known}
    queues: dict[str, list[Pick]] = {}
    for one in scored:
        queues.setdefault(whose[one.like], []).append(one)
    turns = filter(None, chain.from_iterable(zip_longest(*queues.values())))
    return sorted(turns, key=lambda one: not one.passes)[:limit]


def explain(database: Path, now: datetime, interests: Interests, key: int) -> Pick | None:
    return next(iter(_scored(database, now, interests, [key])), None)


def similar(database: Path, now: datetime, key: int, limit: int) -> list[Pick]:
    with open_texts(database) as texts:
        candidates = texts.newest(BACKGROUND)
    return pick(database, now, Interests((Known(key, ""),)), candidates, limit)


def _scored(database: Path, now: datetime, interests: Interests, keys: list[int]) -> list[Pick]:
    frequency = prepare(database, now)

    def vectors(keys: list[int]) -> dict[int, dict[str, float]]:
        made = {}
        with open_texts(database) as texts:
            for text in texts.get(keys):
                weights = {
                    term: (1 + math.log(count)) * math.log((BACKGROUND + 1) / (frequency[term] + 1))
                    for term, count in terms.counted(text).items()
                }
                length = math.hypot(*weights.values()) or 1
                made[text.key] = {term: weight / length for term, weight in weights.items()}
        return made

    known = vectors([paper.key for paper in interests.known])
    picks = []
    for key, own in vectors(keys).items() if known else ():
        score, like = max(
            (sum(own[term] * other[term] for term in own.keys() & other.keys()), like)
            for like, other in known.items()
        )
        shared = sorted(own.keys() & known[like].keys(), key=lambda term: -own[term])
        picks.append(Pick(key, score, score >= BAR, like, tuple(shared[:3])))
    return sorted(picks, key=lambda one: -one.score)
