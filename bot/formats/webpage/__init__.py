"""A publication page: one HTML file that runs no script and fetches nothing."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import Any
from urllib.parse import quote

import jinja2

from bot.formats import citing
from bot.formats.layout import FileLayout
from bot.formats.webpage.typesetting import prose
from bot.formats.webpage.typesetting import title as typeset_title
from bot.formats.works import Header, Work
from bot.rules.citations import metrics
from bot.rules.names.bylines import SignatureFinder
from bot.rules.papers import subjects, withdrawals
from bot.rules.text.wording import counted

LONG_AUTHOR_LIST = 25
LEADING_AUTHORS = 10  # how many of a long list are shown, besides the followed people


@dataclass(frozen=True)
class ShownAuthor:
    name: str
    is_own: bool
    follows_gap: bool  # the authors just before are left out


def layout(header: Header) -> FileLayout:
    """A page with a heading for each year. The papers must come in order of date."""
    macros = _macros()
    writer = citing.AuthorWriter()
    finder = SignatureFinder(chain.from_iterable(person.names for person in header.people))

    def entry(_: int, work: Work) -> str:
        authors = writer.write(work.authors)
        own = finder.find(work.own_names, authors)
        shown = _shown_authors(authors, own)
        article = macros.article(work, shown, len(authors) - len(shown))
        return f"{macros.year_heading(work.year)}\n{article}"

    return FileLayout(
        head=str(macros.head(header.title, header.note, header.years)),
        entry=entry,
        tail=str(macros.tail(header.stats_date)),
        has_headings=True,
    )


@cache
def _macros() -> Any:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__, "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        typeset=prose,
        typeset_title=typeset_title,
        counted=counted,
        doi_url=lambda doi: f"https://doi.org/{quote(doi, errors='replace')}",
        subject_name=subjects.name_of,
    )
    environment.tests.update(withdrawn=withdrawals.is_withdrawn)
    environment.globals.update(credit=metrics.CREDIT, credit_url=metrics.CREDIT_URL)
    return environment.get_template("page.html").module


def _shown_authors(authors: Sequence[str], own: Collection[str]) -> list[ShownAuthor]:
    """Every author of a short list. A long list shows its first few and the followed people."""
    shown = []
    follows_gap = False
    for place, name in enumerate(authors):
        if len(authors) <= LONG_AUTHOR_LIST or place < LEADING_AUTHORS or name in own:
            shown.append(ShownAuthor(name, name in own, follows_gap))
            follows_gap = False
        else:
            follows_gap = True
    return shown
