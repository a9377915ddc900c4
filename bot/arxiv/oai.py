"""OAI-PMH: the stream of every change.

https://info.arxiv.org/help/oa/index.html, with its source at https://github.com/arXiv/oaipmh
"""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from email.utils import parsedate_to_datetime
from enum import StrEnum

from lxml import etree

from bot.arxiv import records
from bot.arxiv.errors import ArxivError, BadTokenError, NoRecordsError
from bot.arxiv.gate import Gate, Service
from bot.arxiv.records import Record
from bot.arxiv.turns import Priority
from bot.rules import names
from bot.rules.papers import references
from bot.rules.text.wrapping import one_line, unwrap
from storage.models.paper import Paper, Source

OAI = "{http://www.openarchives.org/OAI/2.0/}"
EARLIEST_STAMP = date(2005, 9, 16)  # an earlier `from` is refused: oaipmh/requests/data_queries.py
# These archives are top-level sets. All the others are under the set "physics".
TOP_SETS = ("cs", "econ", "eess", "math", "q-bio", "q-fin", "stat")
REFUSALS = {
    "noRecordsMatch": NoRecordsError,
    "idDoesNotExist": NoRecordsError,
    "badResumptionToken": BadTokenError,
}

Element = etree._Element


class MetadataFormat(StrEnum):
    SPLIT = "arXiv"  # names are split and decoded, but there are no versions
    RAW = "arXivRaw"


@dataclass(frozen=True)
class Page:
    records: list[Record]
    token: str  # for the next page; "" after the last
    unreadable: list[str]  # the paper ids of the records that were skipped


@dataclass(frozen=True)
class Window:
    """Which records to list."""

    start: date | None
    end: date | None = None
    category: str = ""  # an archive or a subject
    form: MetadataFormat = MetadataFormat.SPLIT


class Oai:
    def __init__(self, gate: Gate, url: str) -> None:
        self._gate = gate
        self._url = url

    async def page(
        self,
        window: Window,
        token: str = "",
        priority: Priority = Priority.POLL,
    ) -> Page:
        """The window's first page, or the one that the token leads to."""
        arguments = {"resumptionToken": token} if token else _arguments(window)
        service = Service.SETS if window.category else Service.STREAM
        query = {"verb": "ListRecords", **arguments}
        return await self._gate.fetch(service, self._url, query, parse, priority)

    async def raw_record(
        self,
        paper_id: str,
        priority: Priority = Priority.BACKGROUND,
    ) -> Record | None:
        """One paper with its versions, or None if its record cannot be read."""
        query = {
            "verb": "GetRecord",
            "identifier": f"oai:arXiv.org:{paper_id}",
            "metadataPrefix": MetadataFormat.RAW.value,
        }
        page = await self._gate.fetch(Service.SETS, self._url, query, parse, priority)
        return next(iter(page.records), None)


def _arguments(window: Window) -> dict[str, str]:
    arguments = {"metadataPrefix": window.form.value}
    if window.start and window.start >= EARLIEST_STAMP:
        arguments["from"] = window.start.isoformat()
    if window.end:
        arguments["until"] = window.end.isoformat()
    if window.category:
        arguments["set"] = _set_name(window.category)
    return arguments


def _set_name(category: str) -> str:
    """The set of an archive or a subject: cs, cs:cs:AI or physics:hep-th."""
    if category in TOP_SETS:
        return category
    archive = category.partition(".")[0]
    top_set = archive if archive in TOP_SETS else "physics"
    return f"{top_set}:{category.replace('.', ':')}"


def parse(body: bytes) -> Page:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True)
    try:
        root = etree.fromstring(records.without_controls(body), parser)
    except etree.XMLSyntaxError:
        raise ArxivError(records.NOT_XML) from None
    error = root.find(f"{OAI}error")
    if error is not None:
        code = error.get("code", "")
        raise REFUSALS.get(code, ArxivError)(f"the OAI-PMH error {code[:40]}")
    listed = root.findall(f"{OAI}*/{OAI}record")
    if not listed:
        raise ArxivError("a page without records")
    present = [record for record in listed if not _is_deleted(record)]
    token = root.findtext(f"{OAI}ListRecords/{OAI}resumptionToken") or ""
    readable, unreadable = records.read_each(present, _record, _identifier)
    return Page(readable, token.strip(), unreadable)


def _is_deleted(record: Element) -> bool:
    return any(header.get("status") == "deleted" for header in record.iterchildren(f"{OAI}header"))


def _identifier(record: Element) -> str | None:
    return record.findtext(f"{OAI}header/{OAI}identifier")


def _record(record: Element) -> Record:
    parts = _children(record)
    stamp = date.fromisoformat(_texts(parts["header"])["datestamp"].strip()[:10])
    (metadata,) = parts["metadata"]
    if str(metadata.tag).endswith("}arXivRaw"):
        return _raw_record(metadata, stamp)
    return _split_record(metadata, stamp)


def _split_record(metadata: Element, stamp: date) -> Record:
    texts = _texts(metadata)
    # `created` dates the latest version (oaipmh/templates/record_formats.xml), not the first.
    updated = None
    if texts.get("created"):
        updated = datetime.fromisoformat(texts["created"].strip()).replace(tzinfo=UTC)
    authors = tuple(filter(None, map(_name, metadata.iter("{*}author"))))
    return Record(_paper(texts, authors, updated), stamp)


def _raw_record(metadata: Element, stamp: date) -> Record:
    texts = _texts(metadata)
    versions = [_texts(version) for version in metadata.iter("{*}version")]
    dates = tuple(map(_submitted, versions))
    published = min(dates)
    authors = tuple(names.split_authors(one_line(texts.get("authors"))))
    paper = _paper(texts, authors, updated=dates[-1])
    paper = replace(paper, published=published, version=len(dates), source=Source.RAW)
    # The source type I marks a withdrawal: oaipmh/serializers/create_records.py
    return Record(paper, stamp, dates, withdrawn="I" in versions[-1].get("source_type", ""))


def _submitted(version: dict[str, str]) -> datetime:
    return parsedate_to_datetime(version["date"].strip()).replace(tzinfo=UTC)


def _paper(texts: dict[str, str], authors: tuple[str, ...], updated: datetime | None) -> Paper:
    paper_id, _ = references.split_version(texts["id"])
    return Paper(
        id=paper_id,
        title=one_line(texts["title"]),
        authors=authors,
        abstract=unwrap(texts.get("abstract")),
        categories=tuple(texts.get("categories", "").split()),
        updated=updated,
        comment=one_line(texts.get("comments")),
        journal_ref=one_line(texts.get("journal-ref")),
        doi=one_line(texts.get("doi")),
        source=Source.ARXIV,
    )


def _name(author: Element) -> str:
    parts = _texts(author)
    family = parts.get("keyname", "").rstrip(", ")  # "Heath, Jr." leaves its comma here
    return one_line(f"{parts.get('forenames', '')} {family} {parts.get('suffix', '')}")


def _children(element: Element) -> dict[str, Element]:
    """The children by their names, without the namespace."""
    return {str(child.tag).rpartition("}")[2]: child for child in element}


def _texts(element: Element) -> dict[str, str]:
    return {str(child.tag).rpartition("}")[2]: child.text or "" for child in element}
