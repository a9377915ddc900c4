"""A publication page: one HTML file that fetches nothing, and is whole without its script."""

import hashlib
from base64 import b64encode
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import chain
from typing import Any
from urllib.parse import quote

import jinja2
from markupsafe import Markup

from bot.formats import bibtex, citing
from bot.formats.layout import FileLayout
from bot.formats.webpage import code_links, typesetting
from bot.formats.works import Header, Work
from bot.rules.citations import metrics
from bot.rules.names.bylines import SignatureFinder
from bot.rules.papers import subjects
from bot.rules.papers.publication import Publication, Status
from bot.rules.text.wording import counted

LONG_AUTHOR_LIST = 10
LEADING_AUTHORS = 4  # how many of a long list show at first, besides the last and the tracked ones
CITED_AUTHORS = 100  # BibTeX ends a longer list with "and others"


def layout(header: Header) -> FileLayout:
    """A page with a heading for each year. The works must come in order of date."""
    macros = _macros()
    writer = citing.AuthorWriter()
    finder = SignatureFinder(chain.from_iterable(person.names for person in header.people))

    def entry(_: int, work: Work) -> str:
        authors = writer.write(work.authors)
        tracked = finder.find(work.own_names, authors)
        article = macros.article(work, authors, tracked)
        return f"{macros.year_heading(work.year_label)}\n{article}"

    head = str(macros.head(header))
    tail = str(macros.tail(header))
    return FileLayout(
        head=head,
        entry=entry,
        tail=tail,
        empty=f"{head}{macros.no_papers()}{tail}",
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
        typeset_title=typesetting.title,
        typeset=typesetting.prose,
        counted=counted,
        doi_url=lambda doi: f"https://doi.org/{quote(doi, errors='replace')}",
        subject_name=subjects.name_of,
        author_list=_author_list,
        shortened=_shortened,
        venue=_venue,
        shown_date=_shown_date,
        code_url=lambda work: work.code_url or code_links.find(work.comment, work.abstract),
        bibtex=lambda work: bibtex.for_citing(work, CITED_AUTHORS),
    )
    script = (files(__name__) / "templates" / "page.js").read_text(encoding="utf-8")
    environment.globals.update(
        credit=metrics.CREDIT,
        credit_url=metrics.CREDIT_URL,
        script=Markup(script),
        # The page's security policy lets only the script with this hash run.
        script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return environment.get_template("page.html").module


def _author_list(authors: Sequence[str], tracked: Collection[str]) -> Markup:
    bold = Markup("<strong>{}</strong>")
    return Markup(", ").join(bold.format(name) if name in tracked else name for name in authors)


def _shortened(authors: Sequence[str], tracked: Collection[str]) -> list[str]:
    """The list with "…" for each run of hidden authors, or [] if it is better shown whole."""
    if len(authors) <= LONG_AUTHOR_LIST:
        return []
    shown: list[str] = []
    for place, name in enumerate(authors, start=1):
        if place <= LEADING_AUTHORS or place == len(authors) or name in tracked:
            shown.append(name)
        elif shown[-1] != "…":
            shown.append("…")
    return shown if len(shown) < len(authors) else []


def _venue(publication: Publication) -> str:
    """The venue and its year, without the status, which the page shows beside it."""
    return replace(publication, status=Status.PUBLISHED).label if publication.venue else ""


def _shown_date(work: Work) -> str:
    """As much as is known of the date: "1 Mar 2025", "Mar 2025" or "2025"."""
    if work.has_day:
        return f"{work.moment.day} {work.moment:%b %Y}"
    return f"{work.moment:%b %Y}" if "-" in work.date else work.date
