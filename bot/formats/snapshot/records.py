"""From one JSON record to a paper. This runs millions of times, so usual cases are tried first.

arXiv's snapshot is described at https://info.arxiv.org/help/bulk_data.html.
"""

import re
from datetime import UTC, date, datetime, time
from email.utils import parsedate_to_datetime
from functools import lru_cache
from typing import Any, NamedTuple

from bot.errors import UserError
from bot.rules import names
from bot.rules.papers import references
from bot.rules.text import accents, wrapping
from storage.models.paper import Paper, Source

Fields = dict[str, Any]
# When the first and the latest version were submitted, and the latest one's number.
Versions = tuple[datetime | None, datetime | None, int | None]

# The joint papers of ATLAS and CMS have over 5,000: https://arxiv.org/abs/1503.07589
MAX_AUTHORS = 20_000

_VERSION_NUMBERS = range(1, 10_000)
_LETTER = re.compile(r"[^\W\d_]")
_TOO_MANY_AUTHORS = f"the record has over {MAX_AUTHORS:,} authors"
_COMMAS_PER_AUTHOR = 4  # an affiliation brings some of its own


class SnapshotRecord(NamedTuple):
    paper: Paper
    stamp: date | None  # the day on which arXiv last changed the record, if the file says


def parse(fields: object) -> SnapshotRecord:
    """The paper in a JSON value. Raises UserError with the reason if it is no usable record."""
    if not isinstance(fields, dict):
        raise UserError("not a JSON object")
    paper_id = _id(fields.get("id"))
    title = _line(fields.get("title"), "title")
    if not title:
        raise UserError("the title is missing")
    published, updated, version = _versions(fields)
    paper = Paper(
        id=paper_id,
        title=title,
        authors=_authors(fields),
        abstract=_abstract(fields.get("abstract")),
        categories=_categories(fields.get("categories")),
        published=published,
        updated=updated,
        version=version,
        comment=_line(fields.get("comments") or fields.get("comment"), "comments"),
        journal_ref=_line(fields.get("journal-ref") or fields.get("journal_ref"), "journal-ref"),
        doi=_line(fields.get("doi"), "doi"),
        source=Source.FILE,
    )
    stamp = fields.get("update_date")
    return SnapshotRecord(paper, _stamp(str(stamp)) if stamp else None)


def _line(value: object, key: str) -> str:
    if not value:
        return ""
    if not isinstance(value, str):
        raise UserError(f'"{key}" is not text')
    return wrapping.one_line(value)


def _abstract(value: object) -> str:
    if isinstance(value, str):
        return wrapping.unwrap(value)
    return _line(value, "abstract")


def _id(value: object) -> str:
    if not value:
        raise UserError("the id is missing")
    if not isinstance(value, str):
        raise UserError('"id" is not text')
    try:
        paper_id, _ = references.split_version(value)
    except ValueError as error:
        raise UserError(str(error)) from None
    return paper_id


def _authors(fields: Fields) -> tuple[str, ...]:
    parsed = fields.get("authors_parsed")
    authors = parsed or fields.get("authors")
    if authors is None:
        raise UserError("the authors are missing")
    if isinstance(authors, list) and len(authors) > MAX_AUTHORS:
        raise UserError(_TOO_MANY_AUTHORS)
    if parsed:
        return _tidied(_joined(parsed))
    if isinstance(authors, str):
        return _split(authors)
    if isinstance(authors, list):
        return _tidied(authors)
    raise UserError('"authors" is not a list of names')


def _split(author_line: str) -> tuple[str, ...]:
    # Splitting is slow, so a line that is far over the limit is refused by its commas.
    if author_line.count(",") > _COMMAS_PER_AUTHOR * MAX_AUTHORS:
        raise UserError(_TOO_MANY_AUTHORS)
    authors = names.split_authors(author_line)
    if len(authors) > MAX_AUTHORS:
        raise UserError(_TOO_MANY_AUTHORS)
    return tuple(authors)


def _tidied(authors: list[Any]) -> tuple[str, ...]:
    """The names in Unicode with single spaces, without punctuation that arXiv took for a name."""
    try:
        together = " ".join(authors)
    except TypeError:
        raise UserError('"authors" is not a list of names') from None
    if "\\" in together or "  " in f" {together} " or not together.isprintable():
        authors = [wrapping.one_line(accents.decode(name)) for name in authors]
    elif min(authors) >= "A":
        return tuple(authors)
    return tuple(filter(_LETTER.search, authors))


def _joined(parsed: Any) -> list[str]:
    """The names in a list of [family, given, suffix, affiliation...]."""
    try:
        if set(map(type, parsed)) == {list}:
            return list(map(_full_name, parsed))
    except (AttributeError, IndexError, TypeError):
        pass
    raise UserError('"authors_parsed" is not a list of [family, given, suffix]')


def _full_name(parts: list[str]) -> str:
    if len(parts) > 2 and parts[1] and parts[2] == "":
        return parts[1] + " " + parts[0]
    family = parts[0].rstrip(", ")  # "Heath, Jr." leaves its comma on the family name.
    return " ".join([*parts[1:2], family, *parts[2:3]])


def _categories(value: Any) -> tuple[str, ...]:
    if not value:
        return ()
    try:
        text = " ".join(value) if isinstance(value, list) else value
        return tuple(text.replace(",", " ").split())
    except (AttributeError, TypeError):
        raise UserError('"categories" is neither text nor a list of text') from None


def _versions(fields: Fields) -> Versions:
    versions = fields.get("versions")
    if not versions:
        return _exported_versions(fields)
    if not isinstance(versions, list):
        raise UserError('"versions" is not a list')
    published = _created(versions[0])
    updated = _created(versions[-1]) if len(versions) > 1 else published
    return published, updated, len(versions)


def _exported_versions(fields: Fields) -> Versions:
    """The dates and the version's number, from the fields of Byline's own export."""
    version = fields.get("version")
    if version is not None:
        if isinstance(version, bool) or version not in _VERSION_NUMBERS:
            raise UserError('"version" is not a version number')
        version = int(version)
    is_exact = fields.get("published_exact")
    if is_exact is not None and not isinstance(is_exact, bool):
        raise UserError('"published_exact" is neither true nor false')
    published = None if is_exact is False else fields.get("published")
    updated = fields.get("updated")
    first = _moment(published, "published") if published else None
    return first, _moment(updated, "updated") if updated else None, version


def _created(version: Any) -> datetime:
    try:
        day, clock, zone = version["created"].rsplit(maxsplit=2)
        midnight = _midnight(day, zone)
        return _in_utc(datetime.combine(midnight, time.fromisoformat(clock), midnight.tzinfo))
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError):
        example = "Mon, 2 Apr 2007 19:18:42 GMT"
        raise UserError(f'a version has no "created" date such as "{example}"') from None


# Parsing each version's date whole would slow the reading of a snapshot by a quarter.
@lru_cache(maxsize=16_384)  # more days than arXiv has had
def _midnight(day: str, zone: str) -> datetime:
    return parsedate_to_datetime(f"{day} 00:00 {zone}")


@lru_cache(maxsize=16_384)
def _stamp(text: str) -> date:
    return _moment(text, "update_date").date()


def _moment(value: Any, key: str) -> datetime:
    try:
        return _in_utc(datetime.fromisoformat(value.strip()))
    except (AttributeError, OverflowError, ValueError):
        raise UserError(f'"{key}" is not an ISO 8601 date such as 2024-01-31') from None


def _in_utc(moment: datetime) -> datetime:
    """A moment that names no zone is taken to be in UTC."""
    if moment.tzinfo:
        return moment.astimezone(UTC)
    return datetime.combine(moment, moment.time(), UTC)
