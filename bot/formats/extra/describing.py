"""What a .bib entry says, as a work."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from urllib.parse import quote, unquote

from bibtexparser.middlewares import names as bib_names

from bot.errors import UserError
from bot.formats import citing
from bot.formats.works import UNDATED, BibEntry, Work
from bot.rules.papers import references
from bot.rules.papers.publication import Publication, Status, venues
from bot.rules.tex import readable
from storage.models.citations import VenueKind

Fields = Mapping[str, str]

# The fields that may name the venue, the likeliest first.
_VENUES = {
    "booktitle": VenueKind.CONFERENCE,
    "journal": VenueKind.JOURNAL,
    "journaltitle": VenueKind.JOURNAL,
    "school": VenueKind.UNKNOWN,
    "institution": VenueKind.UNKNOWN,
    "publisher": VenueKind.UNKNOWN,
    "howpublished": VenueKind.UNKNOWN,
}
_THESES = {"phdthesis": "PhD thesis", "mastersthesis": "Master's thesis", "thesis": "Thesis"}
_NO_CLAIM = re.compile(r"\b(?:submi(?:tted|ssion)|(?:under|in) (?:review|prep\w*))\b|://", re.I)
_ACCEPTED = re.compile(
    r"\(?\b(?:accepted|to appear|in ?press|forthcoming)\b"
    r"(?: for publication)?(?: (?:at|in|to|by)\b)?\)?",
    re.IGNORECASE,
)
# ADS writes journals as AASTeX's macros. The others read well in capitals, as \mnras does.
_JOURNAL_MACROS = {
    "aap": "A&A",
    "araa": "ARA&A",
    "apj": "ApJ",
    "apjl": "ApJL",
    "apjs": "ApJS",
    "nat": "Nature",
}
_DATE = re.compile(r"\D*([12]\d{3})(?:-(\d\d)(?:-(\d\d))?\b)?(?!\d)", re.ASCII)
_DOI = re.compile(r"10\.\d{4,9}/\S+")
_WEB_ADDRESS = re.compile(r"https?://[^\s/]\S*", re.IGNORECASE)
_ESCAPED_SIGN = re.compile(r"\{?\\([_&%#~])(?:\{\})?\}?")
_FOOTNOTE_MARK = re.compile(r"\^|[*∗†‡§¶♯¹²³]")  # as for equal contribution
# A formula, a brace that TeX needs, an escaped sign, or a brace that may only protect capitals.
_BRACES = re.compile(r"\$[^$]*\$|(?P<needed>\\(?:[a-zA-Z]+\s*|[^{}])\{|\{(?=\\))|\\.|\}\{|[{}]")


def work_of(entry: BibEntry) -> Work:
    """Raises UserError if the entry has neither a title nor an arXiv id."""
    fields = entry.fields
    arxiv_id = _arxiv_id(entry)
    date = _date(fields)
    if "title" not in fields and not arxiv_id:
        raise UserError(f"{entry.place}: {entry.key} has no title.")
    year, month, day, *_ = *(date or (UNDATED.year,)), 1, 1
    publication = _publication(entry, year if date else None)
    doi = _doi(fields)
    on_arxiv = arxiv_id and f"https://arxiv.org/abs/{arxiv_id}"
    links = [fields.get(name, "") for name in ("url", "html", "website", "howpublished")]
    return Work(
        id=arxiv_id or entry.key,
        key=entry.key,
        title=_unbraced(fields.get("title", "")),
        authors=_authors(fields.get("author") or fields.get("editor", "")),
        moment=datetime(year, month, day, tzinfo=UTC),
        date="-".join(f"{number:02}" for number in date),
        publication=publication,
        abstract=_unbraced(fields.get("abstract", "")),
        comment=_unbraced(fields.get("note", "")),
        categories=tuple(_plain(fields, "primaryclass", "eprintclass").split()),
        reference=_reference(publication),
        arxiv_id=arxiv_id,
        doi=doi,
        url=_link(*links, on_arxiv, doi and f"https://doi.org/{quote(doi)}"),
        pdf_url=_link(fields.get("pdf", ""), on_arxiv.replace("/abs/", "/pdf/")),
        code_url=_link(fields.get("code", "")),
        entry=entry,
    )


def _arxiv_id(entry: BibEntry) -> str:
    """The id in a field of its own, or where Google Scholar, DBLP or Byline's key has it."""
    fields = entry.fields
    archive = _plain(fields, "archiveprefix", "eprinttype").lower()
    eprint = fields.get("eprint", "") if archive in ("", "arxiv") else ""
    for text in (fields.get("arxiv", ""), eprint, entry.key.rpartition(":")[2]):
        with suppress(ValueError):
            return references.split_version(text)[0]
    places = ("eprint", "journal", "booktitle", "howpublished", "url", "html", "pdf", "doi")
    cited = references.linked_papers(" ".join(fields.get(name, "") for name in places))
    return cited[0] if cited else ""


def _date(fields: Fields) -> tuple[int, ...]:
    """The year, and the month and day as far as they are given and exist."""
    given = _DATE.match(fields.get("date", "")) or _DATE.match(fields.get("year", ""))
    if not given:
        named_year = venues.year_in(_plain(fields, "booktitle", "journal"))  # as in "ACL 2024"
        return (named_year,) if named_year else ()
    year = int(given[1])
    month = _month(given[2] or _plain(fields, "month"))
    if not month:
        return (year,)
    with suppress(ValueError):
        return year, month, datetime(year, month, int(given[3] or 0), tzinfo=UTC).day
    return year, month


def _month(text: str) -> int | None:
    for number, name in enumerate(citing.MONTHS, start=1):
        if name in text.lower() or text.lstrip("0") == str(number):
            return number
    return None


def _publication(entry: BibEntry, year: int | None) -> Publication:
    fields = entry.fields
    remarks = f"{_plain(fields, 'pubstate')} {_plain(fields, 'note')}".strip()
    if remarks.lower().startswith("withdrawn"):
        return Publication(Status.WITHDRAWN)
    venue, kind = _venue(entry)
    if not venue or entry.type == "unpublished" or _NO_CLAIM.match(remarks):
        return Publication()
    is_accepted = _ACCEPTED.match(remarks) or _ACCEPTED.search(f"{venue} {fields.get('year')}")
    return Publication(
        Status.ACCEPTED if is_accepted else Status.PUBLISHED,
        _ACCEPTED.sub("", venue).strip(" ,"),
        year,
        kind,
        volume=_plain(fields, "volume"),
        number=_plain(fields, "number", "issue"),
        pages=re.sub(r"\s*[-–—]+\s*", "-", _plain(fields, "pages")),
        doi=_doi(fields),
    )


def _venue(entry: BibEntry) -> tuple[str, VenueKind]:
    """The first name that is a venue's, and not a preprint server's or "Under review"."""
    for field, kind in _VENUES.items():
        name = _plain(entry.fields, field)
        if not name:
            continue
        if venues.is_preprint_server(name) or _NO_CLAIM.search(name):
            break
        if macro := re.fullmatch(r"\\([a-z]+)", name):
            return _JOURNAL_MACROS.get(macro[1], macro[1].upper()), kind
        if thesis := _THESES.get(entry.type):
            return f"{thesis}, {name}", kind
        return name, kind
    return "", VenueKind.UNKNOWN


def _reference(publication: Publication) -> str:
    """Such as "Foam Letters 7(2), 11–19 (2024)"."""
    if not (publication.volume or publication.pages) or publication.status is Status.ACCEPTED:
        return publication.label
    issue = f"({publication.number})" if publication.number else ""
    place = f"{publication.venue} {publication.volume}{issue}".strip()
    pages = f", {publication.pages.replace('-', '–')}" if publication.pages else ""
    year = f" ({publication.year})" if publication.year else ""
    return f"{place}{pages}{year}"


def _authors(text: str) -> tuple[str, ...]:
    """The names with their given names first."""
    authors = []
    for name in bib_names.split_multiple_persons_names(text):
        parts = name.strip(", ").split(",")
        if len(parts) > 2 and all(" " in part.strip() for part in parts):
            authors += parts  # whole names with commas between them, where BibTeX wants "and"
        else:
            parsed = bib_names.parse_single_name_into_parts(",".join(parts), strict=False)
            authors.append(parsed.merge_first_name_first)
    shown = (_FOOTNOTE_MARK.sub("", readable(_unbraced(name))).strip() for name in authors)
    return tuple("et al." if name == "others" else name for name in shown if name)


def _doi(fields: Fields) -> str:
    """The DOI by itself. Publishers often give it as a link."""
    doi = _DOI.search(unquote(_ESCAPED_SIGN.sub(r"\1", fields.get("doi", ""))))
    return doi[0] if doi else ""


def _link(*candidates: str) -> str:
    """The first that is a web address, in a form that is safe in HTML, Markdown and BibTeX."""
    for candidate in candidates:
        text = _ESCAPED_SIGN.sub(r"\1", re.sub(r"^\\url\{(.*)\}$", r"\1", candidate))
        if _WEB_ADDRESS.fullmatch(text):
            return quote(text, safe="%/:?#@&=+,;!*~")
    return ""


def _plain(fields: Fields, *names: str) -> str:
    """The first of these fields that is given, as plain text."""
    text = next((fields[name] for name in names if name in fields), "")
    return readable(_unbraced(text))


def _unbraced(text: str) -> str:
    """The TeX without the braces that only keep BibTeX from changing case: "a {H}andbook"."""
    kept: list[bool] = []  # for each open brace

    def replacement(match: re.Match[str]) -> str:
        if match["needed"] or match[0] == "{":
            kept.append(bool(match["needed"]))
            return match["needed"] or ""
        if match[0] == "}{":  # perhaps a macro's second argument
            return "}{" if kept and kept[-1] else ""
        if match[0] == "}":
            return "}" if kept and kept.pop() else ""
        return match[0]

    return _BRACES.sub(replacement, text)
