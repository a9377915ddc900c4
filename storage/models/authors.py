"""Printed names, and lists of their papers."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple


class Spelling(NamedTuple):
    id: int
    printed: str


@dataclass(frozen=True)
class Selection:
    """Which papers make up a list."""

    spellings: Collection[int]
    name_key: str = ""  # adds the papers attributed to this name
    categories: Collection[str] = ()  # markers, of which one must be in " cs.CL cs.AI "; none: any
    year: int | None = None
    expression: str = ""  # an FTS5 query
    also: Collection[int] = ()  # further papers, which the filters apply to as well
