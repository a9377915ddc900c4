"""Papers as data: JSON for programs, with raw text, and CSV for spreadsheets, with readable."""

import json
from bisect import bisect_right
from datetime import UTC, datetime
from itertools import accumulate

from bot.formats import cells, citing
from bot.formats.layout import FileLayout
from bot.rules.tex import readable
from storage.models.paper import Paper

_COLUMNS = (
    "id",
    "title",
    "authors",
    "year",
    "published",
    "categories",
    "abstract",
    "comment",
    "journal_ref",
    "doi",
    "url",
)
_AUTHOR_SEPARATOR = "; "
_ROOM_FOR_AUTHORS = cells.CELL_LIMIT - 100

# With `indent`, json falls back on an encoder in pure Python, which is ten times slower on a long
# list of authors. This one writes a list's items on lines of their own, and the rest is added here.
_JSON = json.JSONEncoder(ensure_ascii=False, separators=(",\n      ", ": "))


def json_layout() -> FileLayout:
    return FileLayout(
        head="[\n",
        entry=lambda _, paper: _json_object(paper),
        separator=",\n",
        tail="\n]\n",
        empty="[]\n",
    )


def csv_layout() -> FileLayout:
    writer = citing.AuthorWriter()
    return FileLayout(
        head=cells.BYTE_ORDER_MARK + cells.csv_line(_COLUMNS),
        entry=lambda _, paper: cells.csv_line(_row(paper, writer.write(paper.authors))),
    )


def _json_object(paper: Paper) -> str:
    """The paper as an item of an array, indented by two spaces a level."""
    lines = [f'    "{name}": {_json_value(value)}' for name, value in _fields(paper).items()]
    return "  {\n" + ",\n".join(lines) + "\n  }"


def _json_value(value: object) -> str:
    text = _JSON.encode(value)
    if value and isinstance(value, tuple):
        return f"[\n      {text[1:-1]}\n    ]"
    return text


def _fields(paper: Paper) -> dict[str, object]:
    return {
        "id": paper.id,
        "title": paper.title,
        "authors": paper.authors,
        "abstract": paper.abstract,
        "categories": paper.categories,
        "published": _timestamp(paper.submitted),
        "published_exact": paper.published is not None,
        "updated": _timestamp(paper.updated) if paper.updated else None,
        "version": paper.version,
        "comment": paper.comment,
        "journal_ref": paper.journal_ref,
        "doi": paper.doi,
        "url": paper.url,
    }


def _timestamp(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def _row(paper: Paper, authors: list[str]) -> tuple[str, ...]:
    return (
        f"arXiv:{paper.id}",  # A bare 2401.00010 would be read as the number 2401.0001.
        readable(paper.title),
        _authors_cell(authors),
        str(paper.submitted.year),
        f"{paper.published:%Y-%m-%d}" if paper.published else "",
        " ".join(paper.categories),
        readable(paper.abstract),
        readable(paper.comment),
        readable(paper.journal_ref),
        paper.doi,
        paper.url,
    )


def _authors_cell(authors: list[str]) -> str:
    """As many whole names as a cell holds, and a count of the rest."""
    ends = list(accumulate(len(name) + len(_AUTHOR_SEPARATOR) for name in authors))
    shown = authors[: bisect_right(ends, _ROOM_FOR_AUTHORS)]
    if len(shown) < len(authors):
        shown.append(f"and {len(authors) - len(shown)} more")
    return _AUTHOR_SEPARATOR.join(shown)
