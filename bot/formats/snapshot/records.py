"""From the JSON text of one record to a paper. This runs millions of times, so the usual case is tried first."""

import json
import re
from datetime import UTC, date, datetime
from typing import Any, NamedTuple

from bot.formats.snapshot.splitting import MAX_RECORD_CHARS
from bot.rules import accents, names
from bot.rules.errors import BylineError
from storage import ids
from storage.paper import Paper, Source

_Fields = dict[str, Any]

_MAX_VERSION = 9999
_DECODER = json.JSONDecoder(strict=False)
_MONTHS = dict(Jan="01", Feb="02", Mar="03", Apr="04", May="05", Jun="06")  # noqa: C408
_MONTHS |= dict(Jul="07", Aug="08", Sep="09", Oct="10", Nov="11", Dec="12")  # noqa: C408
_DRESSED_ID = re.compile(r"(?i:arxiv:|https?://arxiv\.org/abs/)?(?:([a-z-]+)(?:\.[A-Za-z-]+)?(/))?([\d.]+)(?:v\d+)?")
_SURROGATE = re.compile("[\ud800-\udfff]")
_TEX = re.compile(r"[\\{}~]")
_LETTER = re.compile(r"[^\W\d_]")


class Record(NamedTuple):
    paper: Paper
    stamp: date | None  # the day on which arXiv last changed the record, if the file says


class BadRecord(NamedTuple):
    line: int
    reason: str


def parse(text: str) -> Record:
    """Raises BylineError with the reason if the text is not a usable record."""
    fields = _fields(text)
    paper_id = _id(fields)
    title = " ".join(_text(fields, "title").split())
    if not title:
        raise BylineError("the title is missing")
    published, updated, version = _history(fields)
    paper = Paper(
        id=paper_id,
        title=title,
        authors=_authors(fields),
        abstract=_text(fields, "abstract").strip(),
        categories=_categories(fields.get("categories")),
        published=published,
        updated=updated,
        version=version,
        comment=" ".join((_text(fields, "comments") or _text(fields, "comment")).split()),
        journal_ref=" ".join((_text(fields, "journal-ref") or _text(fields, "journal_ref")).split()),
        doi=" ".join(_text(fields, "doi").split()),
        source=Source.FILE,
    )
    stamp = _moment(fields.get("update_date"), "update_date")
    return Record(paper, stamp.date() if stamp else None)


def _fields(text: str) -> _Fields:
    if len(text) > MAX_RECORD_CHARS:
        raise BylineError(f"the record is over {MAX_RECORD_CHARS:,} characters long")
    if not text.isascii() and not _is_unicode(text):
        raise BylineError("the text is not valid UTF-8")
    try:
        fields, end = _DECODER.raw_decode(text)
    except json.JSONDecodeError as error:
        raise BylineError(f"not valid JSON at column {error.colno}") from None
    except (ValueError, RecursionError):
        raise BylineError("the JSON is nested too deeply or holds a huge number") from None
    if not isinstance(fields, dict):
        raise BylineError("not a JSON object")
    if text[end:].strip(" ,"):
        raise BylineError(f"more text follows the record at column {end + 1}")
    return fields


def _is_unicode(text: str) -> bool:
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True


def _storable(text: str) -> str:
    """JSON can spell NUL and half a surrogate pair; SQLite and Discord can take neither."""
    text = text.replace("\0", "")
    return text if text.isascii() or _is_unicode(text) else _SURROGATE.sub("\ufffd", text)


def _text(fields: _Fields, key: str) -> str:
    value = fields.get(key)
    if value is None:
        return ""
    if not isinstance(value, str):
        raise BylineError(f'"{key}" is not text')
    return _storable(value)


def _id(fields: _Fields) -> str:
    given = _text(fields, "id").strip()
    if not given:
        raise BylineError("the id is missing")
    match = _DRESSED_ID.fullmatch(given)
    paper_id = "".join(match.groups("")) if match else given
    try:
        key = ids.key_of(paper_id)
    except ValueError as error:
        raise BylineError(str(error)) from None
    # 2401.0001 is what is left of 2401.00010 after a life as a number, but has the key of 2401.00001.
    if len(paper_id) == len("2401.0001") and key >= ids.FIRST_FIVE_DIGIT_MONTH * ids.PER_MONTH:
        raise BylineError(f"the id {paper_id} lacks a digit")
    return paper_id


def _authors(fields: _Fields) -> tuple[str, ...]:
    parsed, listed = fields.get("authors_parsed"), fields.get("authors")
    if parsed:
        found = _joined(parsed)
    elif isinstance(listed, str):
        found = list(names.split_authors(_storable(listed)))
    elif isinstance(listed, list) and all(isinstance(name, str) for name in listed):
        found = listed
    else:
        raise BylineError("the authors are missing" if listed is None else '"authors" is not a list of names')
    together = "".join(found)
    if not together.isprintable():
        found = [_storable(name) for name in found]
    if _TEX.search(together):
        found = [accents.decode(name) if _TEX.search(name) else name for name in found]
    # arXiv's own splitting leaves stray punctuation as authors.
    return tuple([" ".join(name.split()) for name in found if name[:1].isalpha() or _LETTER.search(name)])


def _joined(parsed: object) -> list[str]:
    """Each author is [family, given, suffix, affiliation...], and "Heath, Jr." leaves its comma on the family name."""
    try:
        if isinstance(parsed, list) and set(map(type, parsed)) == {list}:
            return [" ".join((*parts[1:2], parts[0].rstrip(", "), *parts[2:3])) for parts in parsed]
    except (AttributeError, IndexError, TypeError):
        pass
    raise BylineError('"authors_parsed" is not a list of [family, given, suffix]')


def _categories(value: object) -> tuple[str, ...]:
    if isinstance(value, list) and all(isinstance(category, str) for category in value):
        value = " ".join(value)
    if value is None:
        return ()
    if not isinstance(value, str):
        raise BylineError('"categories" is neither text nor a list of text')
    return tuple(_storable(value).replace(",", " ").split())


def _history(fields: _Fields) -> tuple[datetime | None, datetime | None, int | None]:
    """The first submission, the latest, and the number of versions."""
    if versions := fields.get("versions"):
        if not isinstance(versions, list):
            raise BylineError('"versions" is not a list')
        first = _created(versions[0])
        return first, _created(versions[-1]) if len(versions) > 1 else first, len(versions)
    version, exact = fields.get("version"), fields.get("published_exact")
    if version is not None and not (type(version) in (int, float) and 1 <= version <= _MAX_VERSION and not version % 1):
        raise BylineError('"version" is not a version number')
    if exact is not None and not isinstance(exact, bool):
        raise BylineError('"published_exact" is neither true nor false')
    published = None if exact is False else _moment(fields.get("published"), "published")
    return published, _moment(fields.get("updated"), "updated"), int(version) if version else None


def _created(version: Any) -> datetime:
    """Reads "Mon, 2 Apr 2007 19:18:42 GMT" several times faster than email.utils does."""
    try:
        _, day, month, year, time, zone = version["created"].split()
        offset = "Z" if zone == "GMT" else zone
        return datetime.fromisoformat(f"{year}-{_MONTHS[month]}-{day.zfill(2)}T{time}{offset}").astimezone(UTC)
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError):
        raise BylineError('a version has no "created" date such as "Mon, 2 Apr 2007 19:18:42 GMT"') from None


def _moment(value: Any, key: str) -> datetime | None:
    if value is None or value == "":
        return None
    try:
        moment = datetime.fromisoformat(value.strip())
        return moment.astimezone(UTC) if moment.tzinfo else datetime.combine(moment, moment.time(), UTC)
    except (AttributeError, OverflowError, ValueError):
        raise BylineError(f'"{key}" is not an ISO 8601 date such as 2024-01-31') from None
