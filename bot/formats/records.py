"""Papers as data. JSON keeps arXiv's raw text for programs, and CSV makes its TeX readable."""

import json
from bisect import bisect_right
from datetime import UTC, datetime
from itertools import accumulate

from bot.formats import cells, citing
from bot.formats.extras import Extras
from bot.formats.layout import FileLayout
from bot.rules.citations import metrics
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
_CITATION_COLUMNS = ("venue", "venue_doi", "citations", "citations_date", "citations_source")
_AUTHOR_SEPARATOR = "; "
_ROOM_FOR_AUTHORS = cells.CELL_LIMIT - 100

# With `indent`, json falls back on an encoder in pure Python, which is ten times slower on a long
# list of authors. So this encoder only breaks the lines, and `_json_object` indents the rest.
_JSON = json.JSONEncoder(ensure_ascii=False, separators=(",\n      ", ": "))


def json_layout(extras: Extras) -> FileLayout:
    return FileLayout(
        head="[\n",
        entry=lambda _, paper: _json_object(_fields(paper) | _citation_fields(paper, extras)),
        separator=",\n",
        tail="\n]\n",
        empty="[]\n",
    )


def csv_layout(extras: Extras) -> FileLayout:
    writer = citing.AuthorWriter()

    def line(_: int, paper: Paper) -> str:
        row = list(_row(paper, writer.write(paper.authors)))
        for value in _citation_fields(paper, extras).values():
            row.append("" if value is None else str(value))
        return cells.csv_line(row)

    columns = list(_COLUMNS)
    if extras.stats is not None:
        columns += _CITATION_COLUMNS
    return FileLayout(head=cells.BYTE_ORDER_MARK + cells.csv_line(columns), entry=line)


def _json_object(fields: dict[str, object]) -> str:
    """The fields as an item of an array, indented by two spaces a level."""
    lines = [f'    "{name}": {_json_value(value)}' for name, value in fields.items()]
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


def _citation_fields(paper: Paper, extras: Extras) -> dict[str, object]:
    """The last columns, which exist only while citations are on. An unknown count is None."""
    if extras.stats is None:
        return {}
    counted_at = extras.counted_at(paper)
    values = (
        extras.venue(paper),
        extras.doi(paper),
        extras.citations(paper),
        f"{counted_at:%Y-%m-%d}" if counted_at else None,
        metrics.CREDIT if counted_at else None,
    )
    return dict(zip(_CITATION_COLUMNS, values, strict=True))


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
