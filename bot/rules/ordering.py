"""The orders in which a list can be shown."""

from enum import StrEnum


class ListOrder(StrEnum):
    newest = "newest"
    cited = "cited"  # the most cited first, and the unknown last
