"""The names on a paper, as seen from one of its authors."""

import heapq
import re
import zlib
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from bot.caches import cached_until_idle
from bot.rules import names
from bot.rules.identity import counts
from bot.rules.names import signatures

# A longer author list is a collaboration's roll, and tells little about any two people on it.
LARGE_AUTHOR_LIST = 50
MIDDLE = 0.5

_NOBODY = (" ", "al et", "others ")  # the keys of punctuation, "et al." and "others"

_Value = TypeVar("_Value")


class AuthorName(NamedTuple):
    """One name in an author list."""

    printed: str
    key: str  # the same for all spellings of the full name
    block: str  # the same for its initials too

    @property
    def is_initials(self) -> bool:
        return self.key == self.block


# Cached because a roll is read again for each followed name that fits one of its authors.
@cached_until_idle(maxsize=8192)
def author_name(printed: str) -> AuthorName:
    key = counts.key_of(printed)
    return AuthorName(printed, key, counts.block_of(key))


class _Memo(dict[str, _Value]):
    """A cache that is freed with its owner, unlike `functools.cache`. A hit is one lookup."""

    def __init__(self, compute: Callable[[str], _Value]) -> None:
        self._compute = compute

    def __missing__(self, printed: str) -> _Value:
        self[printed] = self._compute(printed)
        return self[printed]


class Bylines:
    """Reads the author lists of one name, their *owner*. Each author string is parsed once."""

    def __init__(self, name: str) -> None:
        self.owner = author_name(name)
        parts = set(self.owner.key.split())
        for word in name.replace("-", " ").split():
            parts.update(counts.key_of(word).split())
        long_parts = [part for part in parts if len(part) > 1]
        self._own_parts = " ".join(long_parts)
        self._any_own_part = re.compile("|".join(map(re.escape, long_parts)) or "$^")
        self._own_spellings: dict[str, AuthorName] = {}
        self._coauthors = _Memo(self._read)
        self._ranks = _Memo(self._rank)

    def coauthor(self, printed: str) -> AuthorName | None:
        """None for the owner of the name, in any spelling, and for junk."""
        return self._coauthors[printed]

    def coauthors(self, byline: Iterable[str]) -> tuple[AuthorName, ...]:
        """The other people in the list, once each."""
        others = filter(None, map(self._coauthors.__getitem__, byline))
        return tuple({coauthor.key: coauthor for coauthor in others}.values())

    def sample(self, byline: Sequence[str]) -> tuple[AuthorName, ...]:
        """All co-authors, or 50 of a roll, chosen by hash so that its papers give the same ones."""
        if len(byline) > LARGE_AUTHOR_LIST:
            byline = heapq.nsmallest(LARGE_AUTHOR_LIST, byline, key=self._ranks.__getitem__)
        return self.coauthors(byline)

    def signature(self, byline: Sequence[str]) -> tuple[AuthorName, float]:
        """The owner's spelling, and their place from 0 for first to 1 for last.

        A place in a roll or in an alphabetical list says nothing, so it counts as the middle.
        Call `sample` on the list first, because that is what recognises the owner's spellings.
        """
        spellings = [self._own_spellings[name] for name in self._own_spellings.keys() & byline]
        if not spellings:
            return self.owner, MIDDLE
        # If a paper has both Wei Wang and W. Wang, the full name is the owner.
        own = min(spellings, key=lambda spelling: (spelling.key != self.owner.key, spelling))
        if len(spellings) > 1 and all(spelling.is_initials for spelling in spellings):
            # J. A. Kent or J. D. Kent may be the owner, so neither middle initial is evidence.
            return author_name(signatures.abbreviated(own.printed)), MIDDLE
        if len(byline) > LARGE_AUTHOR_LIST or self._is_alphabetical(byline):
            return own, MIDDLE
        return own, byline.index(own.printed) / (len(byline) - 1)

    def _is_alphabetical(self, byline: Sequence[str]) -> bool:
        authors = (self._coauthors[printed] or self.owner for printed in byline)
        return all(a.block <= b.block for a, b in pairwise(authors))

    def _read(self, printed: str) -> AuthorName | None:
        author = author_name(printed)
        if author.key in _NOBODY:
            return None
        if author.key == self.owner.key or self._may_be_owner(author):
            self._own_spellings[printed] = author
            return None
        return author

    def _may_be_owner(self, author: AuthorName) -> bool:
        # Comparing is slow, so it is kept for names that overlap the owner's.
        family = author.key.partition(" ")[0]
        if family not in self._own_parts and not self._any_own_part.search(family):
            return False
        return names.is_among(self.owner.printed, [author.printed])

    def _rank(self, printed: str) -> int:
        coauthor = self._coauthors[printed]
        if not coauthor:
            return 2**32
        return zlib.crc32(coauthor.block.encode())
