"""From the JSON text of one record to a paper. This runs millions of times, so the usual case is tried first."""

import re
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import Any, NamedTuple

from bot.errors import UserError
from bot.formats.snapshot.decoding import Fields, fields_of
from bot.rules import accents, names
from storage.models import ids
from storage.models.paper import Paper, Source

_MAX_VERSION = 9999
_MONTH_NAMES = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_MONTHS = {name: f"{number:02}" for number, name in enumerate(_MONTH_NAMES, 1)}
_MONTH = "(?:0[1-9]|1[0-2])"
_USUAL_ID = re.compile(rf"(?a)(?:1[5-9]|[2-8]\d){_MONTH}\.\d{{5}}|(?!070[1-3])(?:0[7-9]|1[0-4]){_MONTH}\.\d{{4}}")
_DRESSED_ID = re.compile(r"(?i:arxiv:|https?://arxiv\.org/abs/)?(?:([a-z-]+)(?:\.[A-Za-z-]+)?(/))?([\d.]+)(?:v\d+)?")
_LETTER = re.compile(r"[^\W\d_]")
_PARAGRAPH = re.compile(r"\n\s+")


class SnapshotRecord(NamedTuple):
    paper: Paper
    stamp: date | None  # the day on which arXiv last changed the record, if the file says


class BadRecord(NamedTuple):
    line: int
    reason: str


def parse(text: str) -> SnapshotRecord:
    """Raises BylineError with the reason if the text is not a usable record."""
    fields = fields_of(text)
    get = fields.get
    paper_id = _id(get("id"))
    if not (title := _line(get("title"), "title")):
        raise UserError("the title is missing")
    published, updated, version = _history(fields)
    comment, journal_ref = get("comments") or get("comment"), get("journal-ref") or get("journal_ref")
    doi, stamp = get("doi"), get("update_date")
    paper = Paper(
        paper_id,
        title,
        _authors(fields),
        _abstract(get("abstract")),
        _categories(get("categories")),
        published,
        updated,
        version,
        _line(comment, "comments") if comment else "",
        _line(journal_ref, "journal-ref") if journal_ref else "",
        _line(doi, "doi") if doi else "",
        Source.FILE,
    )
    return SnapshotRecord(paper, _stamp(str(stamp)) if stamp else None)


def _line(value: object, key: str) -> str:
    if isinstance(value, str):
        return " ".join(value.split())
    if value is None:
        return ""
    raise UserError(f'"{key}" is not text')


def _abstract(value: object) -> str:
    """Undo hard wrapping. An indented line starts a paragraph."""
    if not isinstance(value, str):
        return _line(value, "abstract")
    text = value.strip()
    if "\n" not in text:
        return text
    # The text holds no NUL of its own.
    return _PARAGRAPH.sub("\0", text).replace("\n", " ").replace("\0", "\n  ")


def _id(value: object) -> str:
    if isinstance(value, str) and _USUAL_ID.fullmatch(value):
        return value
    if not (given := _line(value, "id")):
        raise UserError("the id is missing")
    match = _DRESSED_ID.fullmatch(given)
    try:
        return ids.canonical("".join(match.groups("")) if match else given)
    except ValueError as error:
        raise UserError(str(error)) from None


def _authors(fields: Fields) -> tuple[str, ...]:
    parsed, found = fields.get("authors_parsed"), fields.get("authors")
    if parsed:
        found = _joined(parsed)
    elif isinstance(found, str):
        return tuple(names.split_authors(found))
    elif found is None:
        raise UserError("the authors are missing")
    try:
        together = " ".join(found if isinstance(found, list) else [found])
    except TypeError:
        raise UserError('"authors" is not a list of names') from None
    if "\\" in together or "  " in f" {together} " or not together.isprintable():
        found = [" ".join(accents.decode(name).split()) for name in found]
    elif min(found) >= "A":
        return tuple(found)
    # arXiv's own splitting leaves stray punctuation as authors.
    return tuple(filter(_LETTER.search, found))


def _joined(parsed: Any) -> list[str]:
    """Each author is [family, given, suffix, affiliation...], and "Heath, Jr." leaves its comma on the family name."""
    try:
        if set(map(type, parsed)) == {list}:
            return [
                parts[1] + " " + parts[0]
                if len(parts) > 2 and parts[2] == "" and parts[1]
                else " ".join((*parts[1:2], parts[0].rstrip(", "), *parts[2:3]))
                for parts in parsed
            ]
    except (AttributeError, IndexError, TypeError):
        pass
    raise UserError('"authors_parsed" is not a list of [family, given, suffix]')


def _categories(value: Any) -> tuple[str, ...]:
    try:
        text = " ".join(value) if isinstance(value, list) else value or ""
        return tuple(text.replace(",", " ").split())
    except (AttributeError, TypeError):
        raise UserError('"categories" is neither text nor a list of text') from None


def _history(fields: Fields) -> tuple[datetime | None, datetime | None, int | None]:
    """The first submission, the latest, and the number of versions."""
    if versions := fields.get("versions"):
        if not isinstance(versions, list):
            raise UserError('"versions" is not a list')
        first = _created(versions[0])
        return first, _created(versions[-1]) if len(versions) > 1 else first, len(versions)
    version, exact = fields.get("version"), fields.get("published_exact")
    if version is not None and not (type(version) in (int, float) and 1 <= version <= _MAX_VERSION and not version % 1):
        raise UserError('"version" is not a version number')
    if exact is not None and not isinstance(exact, bool):
        raise UserError('"published_exact" is neither true nor false')
    published, updated = None if exact is False else fields.get("published"), fields.get("updated")
    return (
        _moment(published, "published") if published else None,
        _moment(updated, "updated") if updated else None,
        int(version) if version else None,
    )


def _created(version: Any) -> datetime:
    """Reads "Mon, 2 Apr 2007 19:18:42 GMT" several times faster than email.utils does."""
    try:
        _, day, month, year, time, zone = version["created"].split()
        offset = "Z" if zone == "GMT" else zone
        return datetime.fromisoformat(f"{year}-{_MONTHS[month]}-{day.zfill(2)}T{time}{offset}").astimezone(UTC)
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError):
        raise UserError('a version has no "created" date such as "Mon, 2 Apr 2007 19:18:42 GMT"') from None


@lru_cache(maxsize=8192)  # more days than arXiv has stamped records on
def _stamp(text: str) -> date:
    return _moment(text, "update_date").date()


def _moment(value: Any, key: str) -> datetime:
    try:
        moment = datetime.fromisoformat(value.strip())
        return moment.astimezone(UTC) if moment.tzinfo else datetime.combine(moment, moment.time(), UTC)
    except (AttributeError, OverflowError, ValueError):
        raise UserError(f'"{key}" is not an ISO 8601 date such as 2024-01-31') from None
