"""Authors, dates and DOIs as the export formats cite them."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from functools import lru_cache

from bot.rules import names
from bot.rules.papers.publication import venues
from storage.models.paper import Paper

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")

_NAMES_REMEMBERED = 30_000  # several times the largest collaboration

# This takes more names for organisations than `names.is_collaboration` does. A mistake there
# would lose papers. Here it only prints a person's name whole, instead of family name first.
_ORGANISATION = re.compile(
    r"\b(?i:labs?|laboratories|inc|ltd|llc|gmbh|corp|corporation|technologies|robotics|intelligence"
    r"|academy|agency|association|coalition|commission|council|department|federation|investigators"
    r"|ministry|organi[sz]ation|partnership|program(?:me)?|society|task force|telescope|deepmind)\b"
    r"|\b(?:Alibaba|Amazon|Baidu|ByteDance|Google|Huawei|Hugging Face|IBM|Microsoft|NVIDIA|Tencent"
    r"|AGI|LLM|Quantum)\b"
    r"|\b(?:Institut|Systems|Sciences?|Facility|Forum|Hospital|Office)\b"
    r"|(?<=[a-z]) (?:of|for|and) "
    r"|\S \S+ (?:Cent(?:er|re)|College|Company|School)$"  # Two words may be a person: Ann Center.
)
_AI = re.compile(r"\bAI\b")


class AuthorWriter:
    """Writes the author lists of one export.

    The papers of a collaboration repeat the same few thousand names, so each is worked out once.
    """

    def __init__(self, write_name: Callable[[str], str] = str) -> None:
        @lru_cache(maxsize=_NAMES_REMEMBERED)
        def write(author: str) -> str:
            name = names.shown_name(author)
            return write_name(name) if name else ""

        self._write = write

    def write(self, authors: Iterable[str]) -> list[str]:
        """Each author as the format writes them, without the entries that name nobody."""
        return list(filter(None, map(self._write, authors)))


def is_organisation(name: str) -> bool:
    """Whether a citation must keep this name whole, with no given name and no initials."""
    if names.is_collaboration(name) or _ORGANISATION.search(name):
        return True
    return bool(_AI.search(name)) and not name.isupper()  # Ai is a family name too.


def timestamp(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def month_in(reference: str, year: int) -> str:
    """The month, such as "07", that a journal reference gives beside that year, or ""."""
    month = rf"\b({venues.MONTH})"
    match = re.search(rf"{month}[\d .,–-]*\b{year}\b|\b{year} {month}", reference)
    if not match:
        return ""
    name = match[1] or match[2]
    return f"{MONTHS.index(name[:3].lower()) + 1:02}"


def first_doi(paper: Paper) -> str:
    """The paper's own DOI, or "". arXiv's field may list the DOIs of errata after it."""
    dois = paper.doi.split()
    return dois[0].rstrip(",;") if dois else ""
