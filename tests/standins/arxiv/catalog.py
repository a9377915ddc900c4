"""The papers that arXiv holds, its clock, and the indexes over them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from fnmatch import fnmatchcase
from typing import Any

from tests.standins.arxiv.text import fold, full_name, name_words

GROUPS = {
    "cs",
    "econ",
    "eess",
    "math",
    "q-bio",
    "q-fin",
    "stat",
}  # Every other archive is in the physics group.
PHYSICS = "astro-ph cond-mat gr-qc hep-ex hep-lat hep-ph hep-th math-ph nlin nucl-ex nucl-th physics quant-ph"
ARCHIVES = GROUPS | set(PHYSICS.split())
EARLIEST_DATESTAMP = "2005-09-16"


@dataclass
class Paper:
    data: dict[str, Any]
    versions: list[str]  # Submission time of each version.
    changed: tuple[str, int]  # OAI datestamp, and order of change within that day.
    listed: dict[str, str]  # Feed day -> "new", "replace" or the category that was added.
    withdrawals: set[int] = field(default_factory=set)  # Numbers of the versions that withdraw it.

    @property
    def id(self) -> str:
        return str(self.data["id"])


class Clock:
    """The process clock plus ``shift``, on the day last assigned to ``today`` if there is one."""

    def __init__(self, today: date | None) -> None:
        self.shift = timedelta()
        self._pinned = today

    @property
    def today(self) -> date:
        return self.now.date()

    @today.setter
    def today(self, day: date | None) -> None:
        self._pinned = day

    @property
    def now(self) -> datetime:
        now = datetime.now(UTC) + self.shift
        return datetime.combine(self._pinned, now.timetz()) if self._pinned else now


def searchable_names(data: Mapping[str, Any]) -> list[str]:
    """A search for an author also looks at the accounts that own the paper."""
    return [*data["authors"], *data.get("owners", ())]


def words(data: Mapping[str, Any], prefix: str) -> list[str]:
    """The words that a search on au, cat, ti or abs finds a paper by."""
    if prefix == "au":
        names = [name_words(full_name(author)) for author in searchable_names(data)]
        return [word for name in names for word in name] + [
            word[0] for name in names for word in name[:-1]
        ]
    if prefix == "cat":
        return list(data["categories"])
    return re.findall(r"\w+", fold(data["title" if prefix == "ti" else "abstract"]))


class Catalog:
    def __init__(self, papers: Iterable[Mapping[str, Any]], clock: Clock) -> None:
        self.clock = clock
        self.papers: dict[str, Paper] = {}
        self._changes = 0
        self._by_day: dict[str, set[str]] = defaultdict(set)
        # Authors are indexed from the start, so that the first query is as quick as the rest.
        self._by_word: dict[str, dict[str, set[str]]] = {"au": defaultdict(set)}
        for paper in papers:
            self.add(paper)

    def add(self, data: Mapping[str, Any]) -> Paper:
        first, last = (
            f"{datetime.fromisoformat(stamp):%FT%TZ}"
            for stamp in (data["published"], data.get("updated") or data["published"])
        )
        versions = [first] + [last] * (data.get("version", 1) - 1)
        announced = data.get("announced") or first[:10]
        day = max(announced, versions[-1][:10])
        if data["id"] in self.papers:
            self._unindex(self.papers[data["id"]])
        self.papers[data["id"]] = paper = Paper(
            dict(data), versions, (day, 0), {day: "replace", announced: "new"}
        )
        self._index(paper)
        return paper

    def change(self, paper: Paper, fields: Mapping[str, Any]) -> None:
        """Overwrite these fields and stamp the record with today."""
        self._unindex(paper)
        self._changes += 1
        paper.changed = (str(self.clock.today), self._changes)
        paper.data.update(fields)
        self._index(paper)

    def changed_between(self, low: str, high: str) -> list[Paper]:
        """The papers stamped on these days, both included, in order of change."""
        days = [
            ids for day, ids in self._by_day.items() if low <= max(day, EARLIEST_DATESTAMP) <= high
        ]
        return sorted(
            (self.papers[i] for ids in days for i in ids),
            key=lambda paper: (paper.changed, paper.id),
        )

    def lookup(self, prefix: str, terms: Iterable[str]) -> set[str]:
        """The papers that have every term somewhere in the field."""
        if prefix not in self._by_word:
            self._by_word[prefix] = defaultdict(set)
            for paper in self.papers.values():
                for word in words(paper.data, prefix):
                    self._by_word[prefix][word].add(paper.id)
        index = self._by_word[prefix]
        keys = [
            [k for k in index if fnmatchcase(k, t)] if "*" in t or "?" in t else [t] for t in terms
        ]
        found = [set[str]().union(*(index.get(key, ()) for key in group)) for group in keys]
        return set.intersection(*found) if found else set()

    def _postings(self, paper: Paper) -> list[set[str]]:
        by_word = [
            index[word]
            for prefix, index in self._by_word.items()
            for word in words(paper.data, prefix)
        ]
        return [self._by_day[paper.changed[0]], *by_word]

    def _index(self, paper: Paper) -> None:
        for ids in self._postings(paper):
            ids.add(paper.id)

    def _unindex(self, paper: Paper) -> None:
        for ids in self._postings(paper):
            ids.discard(paper.id)
