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
from bot.rules.papers import references
from storage.models.paper import Paper

log = logging.getLogger(__name__)
Item = TypeVar("Item")
T = TypeVar("T")

# A page may hold this many unreadable records and nothing else. More means a change of format.
UNREADABLE_AT_MOST = 20
NOT_XML = "a reply that is cut off or not XML"

_CONTROLS = bytes(code for code in range(32) if code not in b"\t\n\r")
_CONTROLS_TO_SPACES = bytes.maketrans(_CONTROLS, b" " * len(_CONTROLS))
_CATEGORY = re.compile(r"[a-z-]+(\.[A-Za-z-]+)?")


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
) -> tuple[list[T], list[str]]:
    """The items that can be read, and the paper ids of the others.

    One unreadable record must not cost its page. But a page of more than `tolerated` records, none
    of them readable, raises ArxivError, so that it does not pass for an empty one.
    """
    readable = []
    unreadable = []
    for item in items:
        try:
            readable.append(read(item))
        except (KeyError, OverflowError, ValueError) as error:
            log.warning("Skipped the unreadable record %s: %r", label(item), error)
            unreadable.append(_paper_id(str(label(item))))
    if len(items) > tolerated and not readable:
        raise ArxivError("a page on which no record is readable")
    return readable, unreadable


def _paper_id(label: str) -> str:
    """The id in a record's label, which each interface writes differently; or else the label."""
    try:
        paper_id, _ = references.split_version(label)
    except ValueError:
        return label
    return paper_id


def without_controls(body: bytes) -> bytes:
    """The body without control characters, one of which would make the whole page invalid XML."""
    return body.translate(_CONTROLS_TO_SPACES)


def read_feed(body: bytes) -> Any:
    """Parse an Atom or RSS document. Raises ArxivError if it is cut off or malformed."""
    file = io.BytesIO(without_controls(body))  # bytes alone would be taken for a path
    try:
        # Sanitising would eat mathematics such as a<b.
        feed = feedparser.parse(file, sanitize_html=False, resolve_relative_uris=False)
    except Exception as error:  # its fallback for malformed XML can raise anything
        raise ArxivError(NOT_XML) from error
    if feed.bozo or not feed.get("version"):
        raise ArxivError(NOT_XML)
    return feed


def subjects(tags: Iterable[Any]) -> tuple[str, ...]:
    """The categories in an entry's tags, without the MSC and ACM classes listed among them."""
    terms = [tag.get("term") or "" for tag in tags]
    return tuple(dict.fromkeys(filter(_CATEGORY.fullmatch, terms)))
