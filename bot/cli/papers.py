"""`byline papers`."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass

from rich import box
from rich.table import Table

from bot import wiring
from bot.cli import terminal
from bot.errors import UserError
from bot.formats import exports
from bot.rules import references, subjects, tex, words
from bot.rules.authors import Author, label
from bot.rules.wording import joined
from bot.services.authors.publications import Listing, Query
from bot.services.bundle import Services
from config.settings import Settings
from storage.models import ids
from storage.models.paper import Paper

SHOWN_AUTHORS = 3


@dataclass(frozen=True)
class Request:
    name: str
    paper: str | None
    category: str
    year: int | None
    keyword: str
    form: exports.ExportFormat | None  # None: a table
    offline: bool


async def run(settings: Settings, request: Request) -> None:
    with terminal.arguments():
        category = subjects.parse(request.category) if request.category else ""
        if request.keyword:
            words.expression(request.keyword)
        author = _author(request)
    async with wiring.open_services(settings) as services:
        if not author or not request.offline:
            author = await services.namesakes.resolve(request.name, request.paper, 0)
        query = Query(author, category, request.year, request.keyword)
        listing = await (services.publications.stored(query) if request.offline else services.publications.best(query))
        found = await services.lookup.stored(listing.keys)
        if request.form:
            sys.stdout.buffer.write(exports.render(found, request.form, title=query.title, note=listing.caveat))
        elif found:
            terminal.console().print(table(listing, found))
        if remark := listing.caveat if found else await _why_empty(services, listing):
            terminal.note(remark)


def _author(request: Request) -> Author | None:
    """None if only arXiv can tell."""
    anchors = (ids.key_of(references.paper_id(request.paper)),) if request.paper else ()
    if not references.author_id(request.name):
        author = Author.parse(request.name)
        return Author(author.name, anchors or author.papers)
    if request.offline:
        raise UserError("Only arXiv knows whose id that is. Give the name, or leave out --offline.")
    return None


async def _why_empty(services: Services, listing: Listing) -> str:
    query = listing.query
    if query.filters and (await services.publications.stored(Query(query.author))).keys:
        return f"No paper by {query.author.name} matches {joined(query.filters)}. {listing.caveat}".strip()
    if listing.stale or query.author.anchor:
        return (
            f"Nothing is stored for {label(query.author.name, query.author.anchor)}. Leave out --offline to ask arXiv."
        )
    guesses = await services.publications.suggestions(query.author.name)
    return f"arXiv lists no papers by {query.author.name}." + (
        f" Did you mean {joined(guesses, 'or')}?" if guesses else ""
    )


def table(listing: Listing, papers: Sequence[Paper]) -> Table:
    result = Table(
        title=terminal.inert(f"{listing.query.title}: {listing.count}"), title_justify="left", box=box.SIMPLE_HEAD
    )
    for heading in ("Year", "arXiv", "Subject"):
        result.add_column(heading, no_wrap=True)
    result.add_column("Title", overflow="fold", ratio=2)
    result.add_column("Authors", overflow="fold", ratio=1)
    result.expand = True
    for paper in papers:
        authors = ", ".join(paper.authors[:SHOWN_AUTHORS]) + (" et al." if len(paper.authors) > SHOWN_AUTHORS else "")
        cells = (str(paper.submitted.year), paper.id, "".join(paper.categories[:1]), tex.readable(paper.title), authors)
        result.add_row(*map(terminal.inert, cells))
    return result
