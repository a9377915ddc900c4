"""Runs of emphasised text."""

from enum import Enum, auto
from typing import NamedTuple


class Emphasis(Enum):
    PLAIN = auto()
    ITALIC = auto()
    BOLD = auto()


class Span(NamedTuple):
    text: str
    style: Emphasis = Emphasis.PLAIN
    formula: str = ""  # the TeX, if the span is a formula from `spans_with_formulas`
