"""What the parsers of arXiv's interfaces have in common."""

import io
import logging
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, TypeVar

import feedparser

from bot.arxiv.errors import ArxivError
from storage.models import ids
from storage.models.paper import Paper

log = logging.getLogger(__name__)
Item = TypeVar("Item")
T = TypeVar("T")

UNREADABLE_AT_MOST = 20  # on a page with nothing else; more means that the format has changed
_FORBIDDEN = bytes(code for code in range(32) if code not in b"\t\n\r")
_BLANKED = bytes.maketrans(_FORBIDDEN, b" " * len(_FORBIDDEN))
_REFERENCE = re.compile(r"(?:\S*(?:/abs/|:))?(?:([a-z-]+)(?:\.[A-Za-z-]+)?(/))?([\d.]+)(?:v(\d{1,4}))?")


@dataclass(frozen=True, slots=True)
class Record:
    """A paper as the stream or a feed reports it."""

    paper: Paper
    stamp: date | None = None  # the day it last changed
    versions: tuple[datetime, ...] = ()  # arXivRaw only
    withdrawn: bool = False  # arXivRaw only
    listed_as_new: bool = False  # the feeds only


def read_each(
    items: Sequence[Item],
    read: Callable[[Item], T],
    label: Callable[[Item], object],
    tolerated: int = UNREADABLE_AT_MOST,
) -> list[T]:
    """One unreadable record must not cost its page, nor may an unreadable page pass for an empty one."""
    found = []
    for item in items:
        try:
            found.append(read(item))
        except (KeyError, OverflowError, ValueError) as error:
            log.warning("Skipped the unreadable record %s: %r", label(item), error)
    if len(items) > tolerated and not found:
        raise ArxivError("a page on which no record is readable")
    return found


def without_controls(body: bytes) -> bytes:
    """XML forbids control characters, so one in an abstract would make its page unreadable for good."""
    return body.translate(_BLANKED)


def read_feed(body: bytes) -> Any:
    # Bytes alone would be taken for a path, and sanitising would eat mathematics such as a<b.
    try:
        feed = feedparser.parse(io.BytesIO(without_controls(body)), sanitize_html=False, resolve_relative_uris=False)
    except Exception as error:  # its fallback for malformed XML lets through whatever the damage happens to cause
        raise unreadable(body) from error
    if feed.bozo or not feed.get("version"):
        raise unreadable(body)
    return feed


def unreadable(body: bytes) -> ArxivError:
    return ArxivError("rate exceeded" if body.startswith(b"Rate exceeded") else "a reply that is cut off or not XML")


def split_version(reference: str) -> tuple[str, int | None]:
    """The id and version in an entry's URL or OAI identifier. Raises ValueError if it has no id."""
    if not (match := _REFERENCE.fullmatch(reference.strip())):
        raise ValueError("it has no arXiv id")
    *parts, number = match.groups("")
    ids.key_of(paper_id := "".join(parts))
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
