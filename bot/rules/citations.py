"""When two records are one citing paper, what a self-citation is, and when figures are due."""

import hashlib
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from bot.rules import identity, signatures

_SUFFIXES = ("jr", "sr", "ii", "iii")


def day_of(now: datetime) -> datetime:
    """The start of the UTC day. Figures are read once in each."""
    return now.astimezone(UTC).replace(hour=0, minute=0, second=0, microsecond=0)


def marks(urls: Iterable[str], title: str, authors: Sequence[str]) -> tuple[int, ...]:
    """Numbers by which a citing paper is recognised. Records that share one are one paper.

    A preprint and its journal version can have no id in common, so the title counts too, with the
    first author's family name to keep every "Introduction" apart.
    """
    texts = list(urls)
    if letters := _letters(title):
        family_name = _family_name(authors[0]) if authors else ""
        texts.append(f"{letters} {family_name}")
    return tuple(_hash(text) for text in texts)


def is_self_citation(followed: str, citing_authors: Sequence[str]) -> bool:
    """Whether the followed name is among the authors. A common one must be there in full."""
    signed = signatures.signature(followed, citing_authors)
    if not signed:
        return False
    return signatures.is_same(followed, signed) or not identity.is_common(followed)


def _family_name(author: str) -> str:
    """The last word before any comma or suffix. The name rules may change, and marks may not."""
    words = map(_letters, author.partition(",")[0].split())
    kept = [word for word in words if word not in _SUFFIXES]
    return kept[-1] if kept else ""


def _letters(text: str) -> str:
    """The letters and digits alone, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def _hash(text: str) -> int:
    """A number that fits SQLite's integers. These are stored, so the recipe must not change."""
    digest = hashlib.blake2b(text.encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)
