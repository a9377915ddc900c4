"""The record of one paper."""

from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum
from typing import NamedTuple

from storage.models import ids


class Source(IntEnum):
    """Where a record came from, poorest first. The numbers are stored."""

    SEED = 10
    FEED = 20
    FILE = 30
    RAW = 40  # OAI format arXivRaw, whose author line we split ourselves
    ARXIV = 50  # the query API and OAI format arXiv


@dataclass(frozen=True, slots=True)
class Paper:
    """Text is as arXiv gives it, TeX included; only names are decoded."""

    id: str  # without a version
    title: str
    authors: tuple[str, ...]
    abstract: str = ""
    categories: tuple[str, ...] = ()  # the primary one first
    published: datetime | None = None  # when the first version was submitted, if known
    updated: datetime | None = None  # when the latest version was submitted, if known
    version: int | None = None
    comment: str = ""
    journal_ref: str = ""
    doi: str = ""
    source: Source = Source.ARXIV

    @property
    def key(self) -> int:
        return ids.key_of(self.id)

    @property
    def url(self) -> str:
        return f"https://arxiv.org/abs/{self.id}"

    @property
    def pdf_url(self) -> str:
        return f"https://arxiv.org/pdf/{self.id}"

    @property
    def submitted(self) -> datetime:
        """The first submission, or else the best estimate: the id gives the month."""
        if self.published:
            return self.published
        month = ids.month_of(self.key)
        if self.updated and self.updated.replace(day=1).date() <= month.date():
            return self.updated
        return month


class Text(NamedTuple):
    """As much of a paper as picks compare."""

    key: int
    title: str
    abstract: str
    categories: str  # separated by spaces
