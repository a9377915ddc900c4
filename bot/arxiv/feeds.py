"""The daily feeds: today's papers only, for when the stream fails."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.arxiv import records
from bot.arxiv.gate import Gate, Service
from bot.arxiv.records import Record, one_line
from bot.arxiv.turns import Priority
from bot.rules import accents, names
from storage.models.paper import Paper, Source

CAP = 2000  # arXiv cuts a feed here without saying so, and drops the new papers first


@dataclass(frozen=True)
class Feed:
    records: list[Record]
    capped: bool


class Feeds:
    def __init__(self, gate: Gate, url: str) -> None:
        self._gate, self._url = gate, url

    async def read(self, categories: Sequence[str]) -> Feed:
        return await self._gate.fetch(Service.FEEDS, f"{self._url}/{'+'.join(categories)}", {}, parse, Priority.POLL)


def parse(body: bytes) -> Feed:
    entries = records.read_feed(body).entries
    return Feed(records.read_each(entries, _record, lambda entry: entry.get("id")), len(entries) >= CAP)


def _record(entry: Any) -> Record:
    paper_id, version = records.split_version(entry["id"])
    heading, marker, abstract = entry.get("summary", "").partition("Abstract:")
    paper = Paper(
        id=paper_id,
        title=one_line(accents.decode(entry["title"])),
        authors=tuple(names.split_authors(entry.get("author", ""))),
        abstract=records.paragraphs(abstract if marker else heading),
        categories=records.subjects(tag.get("term") or "" for tag in entry.get("tags", ())),
        version=version,
        journal_ref=one_line(entry.get("arxiv_journal_reference")),
        doi=one_line(entry.get("arxiv_doi")),
        source=Source.FEED,
    )
    return Record(paper, listed_as_new=entry.get("arxiv_announce_type") == "new")
