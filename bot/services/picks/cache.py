"""What all places share: the background, and the vectors of the newest papers.

It is kept in one file beside the database, and is made again if that is missing or damaged. Which
papers it holds depends on no user's interests, so there is nothing in it for /forget to erase.
"""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path

import numpy as np
from more_itertools import sliced
from numpy.typing import NDArray

from bot.rules.picks import vectors
from bot.rules.picks.background import RULE_VERSION, SAMPLE, Background
from bot.rules.picks.vectors import Encoder, Vectors
from storage.fingerprints import fingerprint
from storage.models.paper import Text
from storage.picks.texts import Texts

log = logging.getLogger(__name__)

NEWEST = 11_000  # more than arXiv announces in a week
LIFETIME = timedelta(days=1)
FEW = 300  # so few papers are too small a sample, and are encoded faster than the file is written
AT_ONCE = 500
REMEMBERED = 10_000  # papers besides the newest, at 3 KB each


@dataclass(frozen=True)
class Basis:
    """The circumstances in which a background was built."""

    rule_version: int
    time: float
    stored: int
    reported: int  # among the newest papers

    def serves(self, present: "Basis") -> bool:
        return (
            self.rule_version == present.rule_version
            and abs(present.time - self.time) < LIFETIME.total_seconds()
            and present.stored < 2 * self.stored
            and present.reported < max(FEW, 2 * self.reported)
        )


class _Remembering:
    """An encoder that keeps its first vectors in memory, since places may know the same papers."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._kept: dict[int, Vectors] = {}

    def encode(self, texts: Sequence[Text]) -> Vectors:
        wanted = list(map(_fingerprint, texts))
        by_fingerprint = dict(zip(wanted, texts, strict=True))
        new = [each for each in by_fingerprint if each not in self._kept]
        encoded = self._encoder.encode([by_fingerprint[each] for each in new])
        fresh = {each: encoded.take(np.array([row])) for row, each in enumerate(new)}
        if len(self._kept) < REMEMBERED:
            self._kept |= fresh
        rows = [fresh[each] if each in fresh else self._kept[each] for each in wanted]
        return vectors.joined(rows) if rows else encoded


@dataclass(frozen=True)
class Cache:
    """An encoder that looks a text up before it does the work. A changed text is not found."""

    basis: Basis
    background: Background
    keys: NDArray[np.int64]
    fingerprints: NDArray[np.int64]
    vectors: Vectors

    def encode(self, texts: Sequence[Text]) -> Vectors:
        return self.look_up(texts, otherwise=self._older)

    def look_up(self, texts: Sequence[Text], otherwise: Encoder) -> Vectors:
        rows = np.array([self._rows.get(_fingerprint(text), -1) for text in texts], np.intp)
        found, missing = np.flatnonzero(rows >= 0), np.flatnonzero(rows < 0)
        fresh = otherwise.encode([texts[position] for position in missing.tolist()])
        both = vectors.joined([self.vectors.take(rows[found]), fresh])
        return both.take(np.concatenate([found, missing]).argsort())

    @cached_property
    def _older(self) -> Encoder:
        return _Remembering(self.background)

    @cached_property
    def _rows(self) -> dict[int, int]:
        return {each: row for row, each in enumerate(self.fingerprints.tolist())}


_in_memory: dict[Path, Cache] = {}  # for the next call, while this process lives


def current(database: Path, texts: Texts, now: datetime) -> Cache:
    """The cache, renewed as far as that is due."""
    path = database.with_name(f"{database.name}.picks")
    newest = texts.newest(NEWEST)
    reported = texts.reported(newest)
    present = Basis(RULE_VERSION, now.timestamp(), texts.count(), len(reported))
    cache = _in_memory.pop(path, None) or _read(path)
    if cache and not cache.basis.serves(present):
        cache = None
    if not cache or np.isin(newest, cache.keys, invert=True).sum() >= FEW:
        # The other stored papers are followed people's, whose subjects would seem commonplace.
        cache = cache or _empty(present, texts, reported if len(reported) >= FEW else newest)
        cache = _holding(cache, texts, newest)
        _write(path, cache)
    _in_memory[path] = cache
    return cache


def _empty(basis: Basis, texts: Texts, recent: list[int]) -> Cache:
    """A cache with a new background, whose sample is spread evenly over these papers."""
    size = min(SAMPLE, len(recent))
    background = Background.of(texts.get(recent[n * len(recent) // size] for n in range(size)))
    nothing = np.empty(0, np.int64)
    return Cache(basis, background, nothing, nothing, background.encode([]))


def _holding(cache: Cache, texts: Texts, wanted: list[int]) -> Cache:
    """A cache of just these papers."""
    keys: list[int] = []
    fingerprints: list[int] = []
    parts = [cache.encode([])]
    for some in map(texts.get, sliced(wanted, AT_ONCE)):
        keys += [text.key for text in some]
        fingerprints += map(_fingerprint, some)
        parts.append(cache.look_up(some, otherwise=cache.background))
    return replace(
        cache,
        keys=np.array(keys, np.int64),
        fingerprints=np.array(fingerprints, np.int64),
        vectors=vectors.joined(parts),
    )


def _fingerprint(text: Text) -> int:
    return fingerprint(f"{text.title}\n{text.abstract}\n{text.categories}")


def _read(path: Path) -> Cache | None:
    try:
        with path.open("rb") as file, np.load(file) as stored:  # a zip file, with checksums
            return Cache(
                Basis(*(stored[f"basis.{field.name}"].item() for field in fields(Basis))),
                Background(*(stored[f"background.{field.name}"] for field in fields(Background))),
                stored["keys"],
                stored["fingerprints"],
                Vectors(*(stored[f"vectors.{field.name}"] for field in fields(Vectors))),
            )
    except Exception:  # numpy and zipfile have many ways to report damage
        return None


def _write(path: Path, cache: Cache) -> None:
    arrays = {"keys": cache.keys, "fingerprints": cache.fingerprints}
    for name in ("basis", "background", "vectors"):
        part = getattr(cache, name)
        arrays |= {f"{name}.{field.name}": getattr(part, field.name) for field in fields(part)}
    unfinished = path.with_name(f"{path.name}.part")
    try:
        with unfinished.open("wb") as file:
            np.savez(file, allow_pickle=False, **arrays)
        unfinished.replace(path)
    except OSError as error:
        log.warning("Picks are slower, because %s cannot be written: %s", path, error)
        with suppress(OSError):
            unfinished.unlink()
