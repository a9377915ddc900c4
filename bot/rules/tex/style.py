"""Runs of emphasised text."""

from enum import Enum, auto
from typing import NamedTuple


class Style(Enum):
    PLAIN = auto()
    ITALIC = auto()
    BOLD = auto()


class Span(NamedTuple):
    text: str
    style: Style = Style.PLAIN
