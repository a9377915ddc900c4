"""The pages of a list, and the orders in which it can be shown."""

import math
from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True)
class Pager:
    """One page of a list that may have shrunk since its buttons were made."""

    total: int
    size: int
    wanted: int

    @property
    def pages(self) -> int:
        return max(1, math.ceil(self.total / self.size))

    @property
    def number(self) -> int:
        """The wanted page, or the nearest that exists. The first is 0."""
        return min(max(self.wanted, 0), self.pages - 1)

    @property
    def shown(self) -> slice:
        return slice(self.number * self.size, (self.number + 1) * self.size)

    @property
    def position(self) -> str:
        """Such as "Page 2 of 7"; empty if there is only one."""
        if self.pages == 1:
            return ""
        return f"Page {self.number + 1} of {self.pages:,}"


class ListOrder(StrEnum):
    newest = "newest"
    cited = "cited"  # the most cited first, and the unknown last
