"""The daily feeds: today's papers only, for when the stream fails.

https://info.arxiv.org/help/rss.html
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.arxiv import records
from bot.arxiv.gate import Gate, Service
from bot.arxiv.records import Record
from bot.arxiv.turns import Priority
from bot.rules import names
from bot.rules.papers import references
from bot.rules.text import accents
from bot.rules.text.wrapping import one_line, unwrap
from storage.models.paper import Paper, Source

# arXiv cuts a feed here without saying so, and drops the new papers first.
# See feed/database.py in https://github.com/arXiv/arxiv-feed.
CAP = 2000


@dataclass(frozen=True)
class Feed:
    records: list[Record]
    capped: bool
    unreadable: list[str]  # the paper ids of the entries that were skipped


class Feeds:
    def __init__(self, gate: Gate, url: str) -> None:
        self._gate = gate
        self._url = url

    async def read(self, categories: Sequence[str]) -> Feed:
        url = f"{self._url}/{'+'.join(categories)}"
        return await self._gate.fetch(Service.FEEDS, url, {}, parse, Priority.POLL)


def parse(body: bytes) -> Feed:
    entries = records.read_feed(body).entries
    readable, unreadable = records.read_each(entries, _record, lambda entry: entry.get("id"))
    return Feed(readable, capped=len(entries) >= CAP, unreadable=unreadable)


def _record(entry: Any) -> Record:
    paper_id, version = references.split_version(entry["id"])
    paper = Paper(
        id=paper_id,
        title=one_line(accents.decode(entry["title"])),
        authors=tuple(names.split_authors(entry.get("author", ""))),
        abstract=_abstract(entry.get("summary", "")),
        categories=records.subjects(entry.get("tags", ())),
        version=version,
        journal_ref=one_line(entry.get("arxiv_journal_reference")),
        doi=one_line(entry.get("arxiv_doi")),
        source=Source.FEED,
    )
    return Record(paper, listed_as_new=entry.get("arxiv_announce_type") == "new")


def _abstract(summary: str) -> str:
    """The summary without the id and the type of announcement that lead it."""
    return unwrap(summary.split("Abstract:", maxsplit=1)[-1])
