"""A paper's terms: its words, its pairs of adjacent words, and its categories.

A term is a 32-bit hash, so no vocabulary has to be kept. A pair's hash is odd, and any other even.
"""

import re
import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rules.words import spelling
from bot.rules.words.model import FILLERS
from storage.models.paper import Text

Terms = NDArray[np.uint32]

BREAK = 0  # stands for punctuation, numbers and empty words. No pair reaches across one.
TOKEN = re.compile(r"[^\W_]+|[.,;:()]")

LINK = re.compile(r"https?://\S+")
_SHORTEST_STEM = 4
_ENDINGS = ("ation", "ing", "ed", "ion", "al", "e")
_MIXER = np.uint32(2654435761)  # any large odd number, so that a pair's order counts

# English's function words, and those with which an abstract speaks of itself.
_EMPTY_WORDS = (
    "its our their them they these those there here which who what when where how whether "
    "was were been being has have do does can could may might will would should "
    "but if so than then thus while however also not no only both each all any some such other "
    "more most many several very well further into onto over under between among across "
    "through via within without about one two "
    "paper work propose proposed present introduce show demonstrate results novel new "
    "use uses used using based"
)
_EMPTY = FILLERS | frozenset(_EMPTY_WORDS.split())


class Counts(NamedTuple):
    """An entry for each term of each paper, in the order of the papers."""

    rows: NDArray[np.intp]  # the paper's position
    terms: Terms
    counts: NDArray[np.intp]


def count(texts: Sequence[Text]) -> Counts:
    """How often each term occurs in each paper. The title and the categories count twice."""
    papers = [_sequence(text) for text in texts]
    rows = np.repeat(np.arange(len(papers)), [len(paper) for paper in papers])
    words = np.concatenate([np.empty(0, np.uint32), *papers])
    is_word = words != BREAK
    starts_pair = is_word[:-1] & is_word[1:]
    terms = np.concatenate([words[is_word], pairs(words)[starts_pair]])
    rows = np.concatenate([rows[is_word], rows[:-1][starts_pair]])
    entries, counts = np.unique(rows << 32 | terms, return_counts=True)
    return Counts(entries >> 32, entries.astype(np.uint32), counts)


def pairs(words: Terms) -> Terms:
    """The term of each word together with the next."""
    return (words[:-1] * _MIXER + words[1:]) | np.uint32(1)


def is_pair(terms: Terms) -> NDArray[np.bool_]:
    return (terms & 1).astype(bool)


def tokens(text: str) -> list[str]:
    """The words and punctuation marks, in lower case and without markup."""
    return TOKEN.findall(spelling.plain(LINK.sub(".", text)).lower())


@lru_cache(maxsize=50_000)
def of_word(token: str) -> int:
    """The term of a token in lower case. "Merging", "merged" and "merges" have the same."""
    if len(token) < 2 or token.isdigit() or token in _EMPTY:
        return BREAK
    return _hash(_stem(token))


def _sequence(text: Text) -> Terms:
    """The words and categories in order. The last is a break, so no pair joins two papers."""
    twice = [*map(of_word, tokens(text.title)), BREAK]
    for category in text.categories.split():
        twice += [_hash(f"#{category}"), BREAK]
    abstract = map(of_word, tokens(text.abstract))
    return np.array([*twice, *twice, *abstract, BREAK], np.uint32)


def _stem(word: str) -> str:
    if len(word) > _SHORTEST_STEM and word.endswith("ies"):
        return word.removesuffix("ies") + "y"
    if len(word) >= _SHORTEST_STEM and not word.endswith(("ss", "us", "is")):
        word = word.removesuffix("s")
    for ending in _ENDINGS:
        if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST_STEM:
            return word.removesuffix(ending)
    return word


def _hash(text: str) -> int:
    return zlib.crc32(text.encode()) & ~1
