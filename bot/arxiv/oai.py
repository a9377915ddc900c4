"""OAI-PMH: the stream of every change."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from email.utils import parsedate_to_datetime
from enum import StrEnum

from lxml import etree

from bot.arxiv import records
from bot.arxiv.errors import ArxivError, BadTokenError, NoRecordsError
from bot.arxiv.gate import Gate, Service
from bot.arxiv.records import Record, one_line
from bot.arxiv.turns import Priority
from bot.rules import names
from storage.models import ids
from storage.models.paper import Paper, Source

OAI = "{http://www.openarchives.org/OAI/2.0/}"
OWN_GROUPS = ("cs", "econ", "eess", "math", "q-bio", "q-fin", "stat")  # every other archive is under physics
REFUSALS = {"noRecordsMatch": NoRecordsError, "idDoesNotExist": NoRecordsError, "badResumptionToken": BadTokenError}

Element = etree._Element


class MetadataFormat(StrEnum):
    SPLIT = "arXiv"  # names are split and decoded, but there are no versions
    RAW = "arXivRaw"


@dataclass(frozen=True)
class Page:
    records: list[Record]
    token: str  # for the next page; "" after the last


@dataclass(frozen=True)
class Window:
    """Which records to list."""

    start: date | None
    end: date | None = None
    category: str = ""  # an archive or a subject
    form: MetadataFormat = MetadataFormat.SPLIT


class Oai:
    def __init__(self, gate: Gate, url: str) -> None:
        self._gate, self._url = gate, url

    async def page(self, window: Window, token: str = "", priority: Priority = Priority.POLL) -> Page:
        start = window.start if window.start and window.start >= date(2005, 9, 16) else None
        query = {"metadataPrefix": window.form, "from": start, "until": window.end, "set": _set(window.category)}
        arguments = {"resumptionToken": token} if token else {name: str(v) for name, v in query.items() if v}
        service = Service.SETS if window.category else Service.STREAM
        return await self._gate.fetch(service, self._url, {"verb": "ListRecords", **arguments}, parse, priority)

    async def raw_record(self, paper_id: str) -> Record | None:
        query = {
            "verb": "GetRecord",
            "identifier": f"oai:arXiv.org:{paper_id}",
            "metadataPrefix": MetadataFormat.RAW.value,
        }
        page = await self._gate.fetch(Service.SETS, self._url, query, parse, Priority.BACKGROUND)
        return next(iter(page.records), None)


def _set(category: str) -> str:
    spec = category.replace(".", ":")
    archive = category.partition(".")[0]
    if not category or category in OWN_GROUPS:
        return spec
    return f"{archive if archive in OWN_GROUPS else 'physics'}:{spec}"


def parse(body: bytes) -> Page:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True)
    try:
        root = etree.fromstring(records.without_controls(body), parser)
    except etree.XMLSyntaxError:
        raise records.unreadable(body) from None
    if (error := root.find(f"{OAI}error")) is not None:
        code = error.get("code", "")
        raise REFUSALS.get(code, ArxivError)(f"the OAI-PMH error {code[:40]}")
    if not (found := root.findall(f"{OAI}*/{OAI}record")):
        raise ArxivError("a page without records")
    present = [record for record in found if record.find(f"{OAI}header[@status='deleted']") is None]
    readable = records.read_each(present, _record, lambda record: record.findtext(f"{OAI}header/{OAI}identifier"))
    return Page(readable, (root.findtext(f"{OAI}ListRecords/{OAI}resumptionToken") or "").strip())


def _record(record: Element) -> Record:
    parts = _children(record)
    stamp = date.fromisoformat(_texts(parts["header"])["datestamp"].strip()[:10])
    (metadata,) = parts["metadata"]
    texts = _texts(metadata)
    if str(metadata.tag).endswith("}arXivRaw"):
        return _raw(metadata, texts, stamp)
    # `created` dates the latest version, so the first submission stays unknown.
    created = datetime.fromisoformat(texts["created"].strip()).replace(tzinfo=UTC) if texts.get("created") else None
    authors = tuple(filter(None, map(_name, metadata.iter("{*}author"))))
    return Record(_paper(texts, authors, Source.ARXIV, None, created, None), stamp)


def _raw(metadata: Element, texts: dict[str, str], stamp: date) -> Record:
    versions = [_texts(version) for version in metadata.iter("{*}version")]
    dates = tuple(parsedate_to_datetime(version["date"].strip()).replace(tzinfo=UTC) for version in versions)
    authors = tuple(names.split_authors(one_line(texts.get("authors"))))
    paper = _paper(texts, authors, Source.RAW, min(dates), dates[-1], len(dates))
    return Record(paper, stamp, dates, withdrawn="I" in versions[-1].get("source_type", ""))


def _paper(
    texts: dict[str, str],
    authors: tuple[str, ...],
    source: Source,
    published: datetime | None,
    updated: datetime | None,
    version: int | None,
) -> Paper:
    ids.key_of(paper_id := texts["id"].strip())
    return Paper(
        id=paper_id,
        title=one_line(texts["title"]),
        authors=authors,
        abstract=records.paragraphs(texts.get("abstract")),
        categories=tuple(texts.get("categories", "").split()),
        published=published,
        updated=updated,
        version=version,
        comment=one_line(texts.get("comments")),
        journal_ref=one_line(texts.get("journal-ref")),
        doi=one_line(texts.get("doi")),
        source=source,
    )


def _name(author: Element) -> str:
    parts = _texts(author)
    family = parts.get("keyname", "").rstrip(", ")  # "Heath, Jr." leaves its comma here
    return one_line(f"{parts.get('forenames', '')} {family} {parts.get('suffix', '')}")


def _children(element: Element) -> dict[str, Element]:
    return {str(child.tag).rpartition("}")[2]: child for child in element}


def _texts(element: Element) -> dict[str, str]:
    return {str(child.tag).rpartition("}")[2]: child.text or "" for child in element}
