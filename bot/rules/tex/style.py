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
    formula: str = ""  # the TeX of the text, if that is one whole formula and was asked for
