"""`byline papers`."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rich import box
from rich.table import Table

from bot import wiring
from bot.cli import terminal
from bot.cli.console import console
from bot.errors import UserError
from bot.formats import exports
from bot.formats.works import Work
from bot.rules import names, tex, words
from bot.rules.listing import ListOrder
from bot.rules.papers import references, subjects
from bot.rules.papers.publication import Status
from bot.rules.people.authors import Author
from bot.rules.text.wording import counted
from bot.services.authors.exporting import PaperList
from bot.services.authors.listings import EmptyReason, Listing, Query
from bot.services.bundle import Services
from bot.services.viewer import OPERATOR
from config.settings import Settings
from storage.models import ids
from storage.models.paper import Paper

SHOWN_AUTHORS = 3


@dataclass(frozen=True)
class PapersRequest:
    name: str
    paper: str | None
    category: str
    year: int | None
    keyword: str
    max_authors: int | None
    order: ListOrder
    form: exports.ExportFormat | None  # None: a table
    offline: bool
    doubtful: bool


async def run(settings: Settings, request: PapersRequest) -> None:
    with terminal.arguments():
        category = subjects.parse(request.category) if request.category else ""
        if request.keyword:
            words.expression(request.keyword)
        offline_author = _offline_author(request)
    async with wiring.open_services(settings) as services:
        if request.order is ListOrder.cited:
            with terminal.arguments():
                services.stats.require("--sort cited")
        author = offline_author or await services.resolver.resolve(
            request.name, request.paper, OPERATOR.user
        )
        query = Query(
            author,
            category,
            request.year,
            request.keyword,
            request.max_authors,
            request.order,
            doubtful=request.doubtful,
        )
        if request.offline:
            listing = await services.publications.stored(query, OPERATOR, sort=True)
        else:
            listing = await services.publications.best(query, OPERATOR)
        listed = await services.browsing.paper_list(listing)
        await show(services, listed, request.form)
        if remark := await _remark(services, listing, request):
            terminal.note(remark)
        note_left_out(listing.left_out)


def _offline_author(request: PapersRequest) -> Author | None:
    """Check the name and the paper. With --offline return the author, and otherwise None."""
    anchor = ids.key_of(references.paper_id(request.paper)) if request.paper else None
    if references.author_id(request.name):
        if request.offline:
            raise UserError(
                "Only arXiv knows whose id that is. Give the name, or leave out --offline.",
            )
        return None
    author = Author.parse(request.name)
    if not request.offline:
        return None
    if anchor:
        return Author(author.name, (anchor,))
    return author


async def show(services: Services, listed: PaperList, form: exports.ExportFormat | None) -> int:
    """Write the list to standard output in a format, or for None as a table. Returns its length."""
    works = await services.exporter.works(listed)
    if form:
        sys.stdout.buffer.writelines(services.exporter.pieces(listed, works, form))
    elif works:
        count = counted(len(works), "paper")
        count = count if listed.is_complete else f"at least {count}"
        console().print(_titled_table(f"{listed.title}: {count}", works))
    return len(works)


def note_left_out(left_out: str) -> None:
    if left_out:
        terminal.note(f"{left_out} Add --doubtful to list those.")


async def _remark(services: Services, listing: Listing, request: PapersRequest) -> str:
    """Why the list is empty or may be short, or ""."""
    if listing.keys:
        return listing.caveat
    absence = await services.publications.why_empty(listing, OPERATOR)
    if absence.reason is EmptyReason.NOT_STORED and request.offline:
        return f"{absence.text()} Leave out --offline to ask arXiv."
    return absence.text()


def table(listing: Listing, papers: Sequence[Paper]) -> Table:
    return _titled_table(f"{listing.query.title}: {listing.count}", map(Work.of_paper, papers))


def _titled_table(title: str, works: Iterable[Work]) -> Table:
    title = terminal.inert(title)
    result = Table(title=title, title_justify="left", box=box.SIMPLE_HEAD, expand=True)
    for heading in ("Year", "arXiv", "Subject"):
        result.add_column(heading, no_wrap=True)
    result.add_column("Title", overflow="fold", ratio=2)
    result.add_column("Authors", overflow="fold", ratio=1)
    for work in works:
        subject = next(iter(work.categories), "")
        cells = (work.year, work.arxiv_id, subject, _title(work), _authors(work))
        result.add_row(*map(terminal.inert, cells))
    return result


def _title(work: Work) -> str:
    title = tex.readable(work.title)
    if work.publication.status is Status.WITHDRAWN:
        return f"[Withdrawn] {title}"
    return title


def _authors(work: Work) -> str:
    authors = names.shown_authors(work.authors)
    first_few = ", ".join(authors[:SHOWN_AUTHORS])
    if len(authors) > SHOWN_AUTHORS:
        return f"{first_few} et al."
    return first_few
