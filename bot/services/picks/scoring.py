"""The child process's side of `scorer.py`. It reads the texts itself, so only keys are passed."""

import math
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from heapq import nlargest
from pathlib import Path

from more_itertools import sliced

from bot.rules.picks import phrases, turns
from bot.rules.picks.model import Interests, Known, Pick
from bot.rules.picks.taste import Match, Taste, considered
from bot.rules.words import plurals
from bot.services.picks import cache
from storage.picks.texts import Texts, open_texts

# Similar searches the text index for a paper's words, and compares the papers that have most.
SEARCHED_WORDS = 32
PAPERS_PER_WORD = 30_000  # the newest; only a word in over 1% of all arXiv has more
COMPARED = 1500


def prepare(database: Path, now: datetime) -> None:
    with open_texts(database) as texts:
        cache.current(database, texts, now)


def pick(
    database: Path, now: datetime, interests: Interests, candidates: list[int], limit: int
) -> list[Pick]:
    answered = {paper.key for paper in interests.known + interests.unwanted}
    with _open_library(database, now) as library:
        if not (taste := library.taste(interests)):
            return []
        matches = library.matches(taste, sorted(set(candidates) - answered))
        return library.explained(turns.best(taste, matches, limit))


def explain(database: Path, now: datetime, interests: Interests, key: int) -> Pick | None:
    with _open_library(database, now) as library:
        if not (taste := library.taste(interests)):
            return None
        return next(iter(library.explained(library.matches(taste, [key]))), None)


def similar(database: Path, now: datetime, key: int, limit: int) -> list[Pick]:
    with _open_library(database, now) as library:
        if not (taste := library.taste(Interests((Known(key, whose=""),)))):
            return []
        matches = library.matches(taste, library.sharing_words(key))
        return library.explained(nlargest(limit, matches, key=lambda match: match.score))


@dataclass(frozen=True)
class _Library:
    """The stored papers, as texts and as vectors."""

    texts: Texts
    shared: cache.Cache

    def taste(self, interests: Interests) -> Taste | None:
        """None if no known paper is stored."""
        known, unwanted = map(self.texts.get, considered(interests))
        return Taste(self.shared, interests, known, unwanted) if known else None

    def matches(self, taste: Taste, keys: list[int]) -> list[Match]:
        batches = map(self.texts.get, sliced(keys, cache.AT_ONCE))
        return [match for batch in batches for match in taste.match(batch)]

    def explained(self, matches: list[Match]) -> list[Pick]:
        picks = []
        for match in matches:
            pair = self.texts.get([match.key, match.like])
            if len(pair) == 2:  # or else one has just been pruned
                picks.append(Pick(*match, phrases.shared(self.shared.background, *pair)))
        return picks

    def sharing_words(self, key: int) -> list[int]:
        """The other papers that have most of this one's telling words. Rare ones count more."""
        stored = self.texts.count()
        weights = defaultdict[int, float](float)
        for text in self.texts.get([key]):
            for word in phrases.keywords(self.shared.background, text, SEARCHED_WORDS):
                found = self.texts.with_any(plurals.forms(word), PAPERS_PER_WORD)
                rarity = math.log(1 + stored / (1 + len(found)))
                for other in found:
                    weights[other] += rarity
        weights.pop(key, None)
        return nlargest(COMPARED, weights, key=weights.__getitem__)


@contextmanager
def _open_library(database: Path, now: datetime) -> Iterator[_Library]:
    with open_texts(database) as texts:
        yield _Library(texts, cache.current(database, texts, now))
