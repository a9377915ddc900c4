"""What the full-text index holds of a paper."""

from typing import NamedTuple


class IndexedText(NamedTuple):
    title: str | None  # None: as it is stored
    abstract: str | None  # only the stretch that differs from the stored one; None: none does
    same_start: int  # characters of the stored abstract before that stretch
    same_end: int  # and after it
    extra_words: str | None  # indexed after the abstract; None: there are none


class StoredText(NamedTuple):
    key: int
    title: str
    abstract: str
    indexed: IndexedText
