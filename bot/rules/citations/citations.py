"""When two records are one citing paper, which citations are news, and when a fetch is due."""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, timedelta

from bot.rules import identity, names
from bot.rules.names import signatures
from storage.models.citations import UntoldPaper

MANY_AT_ONCE = 10  # more unseen citing papers of one paper suggest that records were merged
AUTHORS_COMPARED = 100  # of each paper; a collaboration has thousands
RECENT = timedelta(days=366)

_SUFFIXES = ("jr", "sr", "ii", "iii")


def day_of(now: datetime) -> datetime:
    """The start of the UTC day. Citation stats are fetched once a day."""
    return now.astimezone(UTC).replace(hour=0, minute=0, second=0, microsecond=0)


def marks(urls: Iterable[str], title: str, authors: Sequence[str]) -> tuple[int, ...]:
    """Numbers by which a citing paper is recognised. Records that share one are one paper."""
    by_links = tuple(map(link_mark, urls))
    by_title = title_mark(title, authors)
    return by_links if by_title is None else (*by_links, by_title)


def link_mark(url: str) -> int:
    return _hash(url)


def title_mark(title: str, authors: Sequence[str]) -> int | None:
    """A mark from the title, because a preprint and its journal version may share no id.

    It includes the first author's family name, to keep apart the many papers called "Introduction".
    """
    letters = _letters(title)
    if not letters:
        return None
    family_name = _family_name(authors[0]) if authors else ""
    return _hash(f"{letters} {family_name}")


def older_ones(untold: Sequence[UntoldPaper], today: date) -> set[int]:
    """The ids of those citing papers from one fetch that are only counted, and not named.

    When Semantic Scholar merges two records of a paper, citations from years ago arrive together.
    An old citing paper that arrives with few others was merely found late, so it is named.

    The service can also say 0 for a while. If it did at a paper's first fetch, all the earlier
    citations arrive later, however few. So the old ones among a paper's first are counted too.
    """
    gains = Counter(cited for paper in untold for cited in paper.newly_cited)
    suspect = {cited for cited, gain in gains.items() if gain > MANY_AT_ONCE}
    suspect |= {watch.paper for paper in untold for watch in paper.watches if watch.was_uncited}
    return {
        paper.id
        for paper in untold
        if paper.published is not None
        and today - paper.published > RECENT
        and paper.newly_cited <= suspect
    }


def is_self_citation(followed: str, citing_authors: Sequence[str]) -> bool:
    """Whether the followed name is among the authors. For a common name, initials do not do."""
    signed = signatures.signature(followed, citing_authors)
    if not signed:
        return False
    return signatures.is_same(followed, signed) or not identity.is_common(followed)


def share_an_author(cited: Sequence[str], citing: Sequence[str]) -> bool:
    """Whether a citation is a self-citation for any author of the cited paper."""
    citing = citing[:AUTHORS_COMPARED]
    keys = {key for author in citing for key in names.probe_keys(author)}
    return any(
        is_self_citation(author, citing)
        for author in cited[:AUTHORS_COMPARED]
        if not keys.isdisjoint(names.watch_keys(author))
    )


def _family_name(author: str) -> str:
    """The last word before any comma or suffix.

    This does not use `rules.names`, because those rules may change and stored marks must not.
    """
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
