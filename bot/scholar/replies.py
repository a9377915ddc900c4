"""Reading Semantic Scholar's JSON. Any field can be null or missing, and its text is dirty."""

import html
import json
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any
from urllib.parse import quote

from bot.rules.citations import citations
from bot.rules.papers.publication import dois, journal_refs, venues
from bot.scholar.errors import ScholarError, UnservableError
from storage.models import ids
from storage.models.citations import CitationStats, CitingRecord, VenueKind

MAX_NESTED = 9_999  # citing papers in one reply; the service silently cuts lists beyond that
MAX_TEXT = 500  # characters
MAX_COUNT = 10**9

_DOI = re.compile(r"10\.\d{4,9}/[!-~]+")
_ARXIV_DOI_PREFIX = "10.48550/arxiv."
_PAPER_ID = re.compile(r"[0-9a-f]{40}")
# Such as conf/acl/LoweNSABP17. DBLP files preprint servers as the journals corr, iacr and eccc.
_DBLP_KEY = re.compile(r"(?P<kind>conf|journals)/(?!corr/|iacr/|eccc/)\S+/\S*(?P<year>\d\d)[a-z]?")
_VOLUME = re.compile(r"(\d+)\b(?: (\d+)\b)?")
_KINDS = {
    "journal": VenueKind.JOURNAL,
    "journals": VenueKind.JOURNAL,
    "conference": VenueKind.CONFERENCE,
    "conf": VenueKind.CONFERENCE,
}


@dataclass(frozen=True)
class KnownPaper:
    stats: CitationStats
    citing: list[CitingRecord] | None  # None: the list was not asked for, or is not whole


@dataclass(frozen=True)
class CitingPage:
    citing: list[CitingRecord]
    next_offset: int | None  # None: this is the last page


def decode(body: bytes) -> object:
    """Parse the JSON, turning each citing paper into a compact record as soon as it is read.

    Holding thousands of them as dictionaries would permanently raise the process's memory.
    """
    try:
        return json.loads(body, object_hook=_compacted)
    except (ValueError, RecursionError):
        raise ScholarError("a reply that is not JSON") from None


def batch(reply: object, asked: int, now: datetime) -> list[KnownPaper | None]:
    """The papers in the order asked for, with None for each unknown one."""
    if not isinstance(reply, list) or len(reply) != asked:
        raise UnservableError("a reply that does not fit the request")
    nested = sum(_count(_object(paper)) or 0 for paper in reply)
    papers: list[KnownPaper | None] = []
    for paper in reply:
        if isinstance(paper, dict):
            citing = _nested_list(paper, may_be_cut=nested > MAX_NESTED)
            papers.append(KnownPaper(stats(paper, now), citing))
        else:
            papers.append(None)
    return papers


def page(reply: object) -> CitingPage:
    fields = _object(reply)
    rows = fields.get("data")
    if not isinstance(rows, list):
        raise UnservableError("a reply without a list of citations")
    citing = _citing_records([_object(row).get("citingPaper") for row in rows])
    next_offset = fields.get("next")
    if rows and isinstance(next_offset, int):
        return CitingPage(citing, next_offset)
    return CitingPage(citing, None)


def stats(paper: dict[str, Any], now: datetime) -> CitationStats:
    venue, kind = _venue(paper)
    volume, number, pages = _numbers(paper) if venue else ("", "", "")
    dblp_key = _dblp_key(paper)
    return CitationStats(
        citations=_count(paper),
        read_at=now,
        venue=venue,
        venue_kind=kind,
        doi=dois.publishers(_doi(paper)),
        year=venues.full_year(dblp_key["year"]) if dblp_key else None,
        volume=volume,
        number=number,
        pages=pages,
        record=_text(paper.get("paperId")),
    )


def citing_record(paper: dict[str, Any]) -> CitingRecord | None:
    """The record, or None if it has no id. References that the service never matched lack one."""
    arxiv_id = _arxiv_id(paper)
    doi = _doi(paper)
    paper_id = _text(paper.get("paperId"))
    urls = []  # the best for a reader first
    if arxiv_id:
        urls.append(f"https://arxiv.org/abs/{arxiv_id}")
    if doi:
        urls.append(f"https://doi.org/{quote(doi.lower())}")
    if _PAPER_ID.fullmatch(paper_id):
        urls.append(f"https://www.semanticscholar.org/paper/{paper_id}")
    if not urls:
        return None
    title = _text(paper.get("title"))
    names = [_text(_object(author).get("name")) for author in _array(paper.get("authors"))]
    authors = tuple(name for name in names if name)
    marks = citations.marks(urls, title, authors)
    return CitingRecord(title or "Untitled", urls[0], authors, marks, _published(paper))


def _published(paper: dict[str, Any]) -> date | None:
    """The day of publication. If only the year is known, its last day."""
    for text in (_text(paper.get("publicationDate")), f"{paper.get('year')}-12-31"):
        with suppress(ValueError):
            return date.fromisoformat(text)
    return None


def _nested_list(paper: dict[str, Any], *, may_be_cut: bool) -> list[CitingRecord] | None:
    rows = _array(paper.get("citations"))
    count = _count(paper)
    if count is None:
        return None
    if len(rows) < count and (may_be_cut or not rows):
        return None
    return _citing_records(rows)


def _citing_records(rows: list[Any]) -> list[CitingRecord]:
    records = [citing_record(row) if isinstance(row, dict) else row for row in rows]
    return [record for record in records if isinstance(record, CitingRecord)]


def _compacted(fields: dict[str, Any]) -> object:
    is_citing_paper = "authors" in fields and "citationCount" not in fields
    return citing_record(fields) if is_citing_paper else fields


def _count(paper: dict[str, Any]) -> int | None:
    count = paper.get("citationCount")
    if isinstance(count, int) and 0 <= count <= MAX_COUNT:
        return count
    return None


def _venue(paper: dict[str, Any]) -> tuple[str, VenueKind]:
    """Where it was published. Any of three fields may say, or name a preprint server instead."""
    listed = _object(paper.get("publicationVenue"))
    journal = _object(paper.get("journal"))
    for name in map(_text, [paper.get("venue"), listed.get("name"), journal.get("name")]):
        if name and not venues.is_preprint_server(name):
            return name, _kind(paper) or venues.kind_of(name)
    return "", VenueKind.UNKNOWN


def _kind(paper: dict[str, Any]) -> VenueKind:
    """DBLP's word comes first, because Semantic Scholar calls STOC and medRxiv journals."""
    if dblp_key := _dblp_key(paper):
        return _KINDS[dblp_key["kind"]]
    listed = _object(paper.get("publicationVenue"))
    if venues.is_preprint_server(_text(listed.get("name"))):
        return VenueKind.UNKNOWN
    return _KINDS.get(_text(listed.get("type")), VenueKind.UNKNOWN)


def _dblp_key(paper: dict[str, Any]) -> re.Match[str] | None:
    """The published version's key, which alone tells its year. The field `year` is arXiv's."""
    return _DBLP_KEY.fullmatch(_text(_object(paper.get("externalIds")).get("DBLP")))


def _numbers(paper: dict[str, Any]) -> tuple[str, str, str]:
    """The volume, the issue's number and the pages. `volume` may hold the first two: "121 10"."""
    journal = _object(paper.get("journal"))
    if venues.is_preprint_server(_text(journal.get("name"))):
        return "", "", ""
    numbers = _VOLUME.match(_text(journal.get("volume")))
    volume, number = numbers.groups("") if numbers else ("", "")
    return volume, number, journal_refs.page_range(_text(journal.get("pages")))


def _doi(paper: dict[str, Any]) -> str:
    doi = _text(_object(paper.get("externalIds")).get("DOI"))
    if _DOI.fullmatch(doi):
        return doi
    return ""


def _arxiv_id(paper: dict[str, Any]) -> str:
    """The paper's arXiv id, which some records give only as arXiv's DOI, or ""."""
    given = _text(_object(paper.get("externalIds")).get("ArXiv"))
    with suppress(ValueError):
        return ids.canonical(given or _doi(paper).lower().removeprefix(_ARXIV_DOI_PREFIX))
    return ""


def _text(value: object) -> str:
    """Plain text on one line, without HTML entities or control characters."""
    if not isinstance(value, str):
        return ""
    text = " ".join(html.unescape(value[:MAX_TEXT]).split())
    if text.isprintable():
        return text
    return "".join(char for char in text if unicodedata.category(char) not in ("Cc", "Cf", "Cs"))


def _object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _array(value: object) -> list[Any]:
    return value if isinstance(value, list) else []
