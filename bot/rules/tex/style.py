"""Runs of emphasised text."""

from enum import Enum, auto
from typing import NamedTuple

INLINE_OPENERS = ("$", r"\(")


class Emphasis(Enum):
    PLAIN = auto()
    ITALIC = auto()
    BOLD = auto()


class Span(NamedTuple):
    text: str
    style: Emphasis = Emphasis.PLAIN
    formula: str = ""  # the TeX, if the span is a formula from `spans_with_formulas`
    opener: str = ""  # what began that formula, such as "$" or "\begin{align*}"

    @property
    def is_displayed(self) -> bool:
        """Whether the span is a formula that TeX sets on a line of its own."""
        return bool(self.formula) and self.opener not in INLINE_OPENERS
