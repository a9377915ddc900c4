"""What the parsers of arXiv's interfaces have in common."""

import io
import logging
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, TypeVar

import feedparser

from bot.arxiv.errors import ArxivError
from storage import ids
from storage.paper import Paper

log = logging.getLogger(__name__)
Item = TypeVar("Item")
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Record:
    """A paper as the stream or a feed reports it."""

    paper: Paper
    stamp: date | None = None  # the day it last changed
    versions: tuple[datetime, ...] = ()  # arXivRaw only
    withdrawn: bool = False  # arXivRaw only
    listed_as_new: bool = False  # the feeds only


def read_each(items: Iterable[Item], read: Callable[[Item], T], label: Callable[[Item], object]) -> list[T]:
    """One unreadable record must not cost its page."""
    found = []
    for item in items:
        try:
            found.append(read(item))
        except (KeyError, ValueError) as error:
            log.warning("Skipped the unreadable record %s: %r", label(item), error)
    return found


def read_feed(body: bytes) -> Any:
    # Bytes alone would be taken for a path, and sanitising would eat mathematics such as a<b.
    feed = feedparser.parse(io.BytesIO(body), sanitize_html=False, resolve_relative_uris=False)
    if feed.bozo or not feed.get("version"):
        raise unreadable(body)
    return feed


def unreadable(body: bytes) -> ArxivError:
    return ArxivError("rate exceeded" if body.startswith(b"Rate exceeded") else "a reply that is cut off or not XML")


def split_version(reference: str) -> tuple[str, int | None]:
    """The id and version in an entry's URL or OAI identifier. Raises ValueError if it has no id."""
    match = re.search(r"(?:^|/abs/|:)([^:/]+(?:/\d+)?)$", reference.strip())
    paper_id, _, number = re.sub(r"v(\d+)$", r" \1", match[1] if match else reference).partition(" ")
    ids.key_of(paper_id)
    return paper_id, int(number) if number else None


def one_line(text: str | None) -> str:
    return " ".join(text.split()) if text else ""


def paragraphs(text: str | None) -> str:
    """Undo hard wrapping. In an abstract, an indented line starts a paragraph."""
    if not text or "\n" not in (text := text.strip()):
        return text or ""
    return "\n  ".join(map(one_line, re.split(r"\n(?:[ \t\n]+)", text)))


def subjects(terms: Iterable[str]) -> tuple[str, ...]:
    """Leave out the MSC and ACM classes that arXiv lists among the categories."""
    return tuple(dict.fromkeys(term for term in terms if re.fullmatch(r"[a-z-]+(\.[A-Za-z-]+)?", term)))
