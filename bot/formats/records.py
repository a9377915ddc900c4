"""Papers as data. JSON keeps arXiv's raw text for programs, and CSV makes its TeX readable."""

import json
from bisect import bisect_right
from itertools import accumulate

from bot.formats import cells, citing
from bot.formats.layout import FileLayout
from bot.formats.works import Header, Work
from bot.rules.citations import metrics
from bot.rules.tex import readable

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
_PUBLICATION_COLUMNS = ("publication_status", "publication_venue", "publication_year")
_AUTHOR_SEPARATOR = "; "
_ROOM_FOR_AUTHORS = cells.CELL_LIMIT - 100

# With `indent`, json falls back on an encoder in pure Python, which is ten times slower on a long
# list of authors. So this encoder only breaks the lines, and `_json_object` indents the rest.
_JSON = json.JSONEncoder(ensure_ascii=False, separators=(",\n      ", ": "))


def json_layout(header: Header) -> FileLayout:
    return FileLayout(
        head="[\n",
        entry=lambda _, work: _json_object(_record(work, header)),
        separator=",\n",
        tail="\n]\n",
        empty="[]\n",
    )


def csv_layout(header: Header) -> FileLayout:
    writer = citing.AuthorWriter()

    def line(_: int, work: Work) -> str:
        row = list(_row(work, writer.write(work.authors)))
        for value in (*_citation_fields(work, header).values(), *_publication(work).values()):
            row.append("" if value is None else str(value))
        return cells.csv_line(row)

    columns = list(_COLUMNS)
    if header.has_citations:
        columns += _CITATION_COLUMNS
    columns += _PUBLICATION_COLUMNS
    return FileLayout(head=cells.BYTE_ORDER_MARK + cells.csv_line(columns), entry=line)


def _json_object(fields: dict[str, object]) -> str:
    """The fields as an item of an array, indented by two spaces a level."""
    lines = [f'    "{name}": {_json_value(value)}' for name, value in fields.items()]
    return "  {\n" + ",\n".join(lines) + "\n  }"


def _json_value(value: object) -> str:
    text = _JSON.encode(value)
    if value and isinstance(value, tuple | dict):
        return f"{text[0]}\n      {text[1:-1]}\n    {text[-1]}"
    return text


def _record(work: Work, header: Header) -> dict[str, object]:
    return _fields(work) | _citation_fields(work, header) | {"publication": _publication(work)}


def _publication(work: Work) -> dict[str, object]:
    return {
        "status": work.publication.status.value,
        "venue": work.publication.venue or None,
        "year": work.publication.year,
    }


def _fields(work: Work) -> dict[str, object]:
    paper = work.paper
    return {
        "id": work.id,
        "title": work.title,
        "authors": work.authors,
        "abstract": work.abstract,
        "categories": work.categories,
        "published": citing.timestamp(work.moment) if work.date else None,
        "published_exact": work.has_day,
        "updated": citing.timestamp(paper.updated) if paper and paper.updated else None,
        "version": paper.version if paper else None,
        "comment": work.comment,
        "journal_ref": paper.journal_ref if paper else work.reference,
        "doi": paper.doi if paper else work.doi,
        "url": work.url,
    }


def _citation_fields(work: Work, header: Header) -> dict[str, object]:
    """The columns that exist only while citations are on. An unknown count is None."""
    if not header.has_citations:
        return {}
    values = (
        _venue(work),
        work.doi,
        work.citations,
        work.counted_on or None,
        metrics.CREDIT if work.stats and metrics.has_content(work.stats) else None,
    )
    return dict(zip(_CITATION_COLUMNS, values, strict=True))


def _venue(work: Work) -> str:
    """arXiv's journal reference, or else Semantic Scholar's venue."""
    if not work.paper:
        return work.reference
    return readable(work.paper.journal_ref) or (work.stats.venue if work.stats else "")


def _row(work: Work, authors: list[str]) -> tuple[str, ...]:
    return (
        # A bare 2401.00010 would be read as the number 2401.0001.
        f"arXiv:{work.id}" if work.id == work.arxiv_id else work.id,
        readable(work.title),
        _authors_cell(authors),
        work.year,
        work.date if work.has_day else "",
        " ".join(work.categories),
        readable(work.abstract),
        readable(work.comment),
        readable(work.paper.journal_ref) if work.paper else work.reference,
        work.paper.doi if work.paper else work.doi,
        work.url,
    )


def _authors_cell(authors: list[str]) -> str:
    """As many whole names as a cell holds, and a count of the rest."""
    ends = list(accumulate(len(name) + len(_AUTHOR_SEPARATOR) for name in authors))
    shown = authors[: bisect_right(ends, _ROOM_FOR_AUTHORS)]
    if len(shown) < len(authors):
        shown.append(f"and {len(authors) - len(shown)} more")
    return _AUTHOR_SEPARATOR.join(shown)
