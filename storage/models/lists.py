"""What lists of papers are put together from."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple


class PersonPapers(NamedTuple):
    """A chosen person's papers as last worked out."""

    basis: int  # a hash of what they were worked out from
    keys: list[int]


@dataclass(frozen=True)
class PaperFilter:
    """The defaults let every paper pass."""

    categories: Collection[str] = ()  # markers, of which one must be in " cs.CL cs.AI "
    start: datetime | None = None
    end: datetime | None = None  # the first moment that is too late
    max_authors: int | None = None
