"""Papers as data: JSON for programs, with raw text, and CSV for spreadsheets, with readable text."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime

from bot.formats import cells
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
_ROOM_FOR_AUTHORS = cells.CELL_LIMIT - 100


def render_json(papers: Sequence[Paper]) -> str:
    return json.dumps([_object(paper) for paper in papers], ensure_ascii=False, indent=2) + "\n"


def render_csv(papers: Sequence[Paper]) -> bytes:
    return cells.write_csv([_COLUMNS, *map(_row, papers)])


def _object(paper: Paper) -> dict[str, object]:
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


def _row(paper: Paper) -> tuple[str, ...]:
    return (
        f"arXiv:{paper.id}",  # A bare 2401.00010 would be read as the number 2401.0001.
        readable(paper.title),
        _authors(paper.authors),
        str(paper.submitted.year),
        f"{paper.published:%Y-%m-%d}" if paper.published else "",
        " ".join(paper.categories),
        readable(paper.abstract),
        readable(paper.comment),
        readable(paper.journal_ref),
        paper.doi,
        paper.url,
    )


def _authors(authors: Sequence[str]) -> str:
    """As many whole names as a cell holds, and a count of the rest."""
    length = 0
    for shown, name in enumerate(authors):
        length += len(name) + len("; ")
        if length > _ROOM_FOR_AUTHORS:
            return "; ".join([*authors[:shown], f"and {len(authors) - shown} more"])
    return "; ".join(authors)
