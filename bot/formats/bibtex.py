"""BibTeX entries, in the form that both bibtex and biblatex read."""

import re

from anyascii import anyascii

from bot.formats import citing, latex
from bot.formats.layout import FileLayout
from bot.formats.works import Header, Work
from bot.rules import names
from bot.rules.citations import metrics
from bot.rules.text import accents, wrapping

_NAME_SYNTAX = re.compile(r",|(?<!\S)(?:and|others)(?!\S)", re.IGNORECASE)
_NOT_IN_NAMES = re.compile(r"[{}\\$]")
_NOT_IN_KEYS = re.compile(r"[^A-Za-z0-9]")
_NOT_IN_LINKS = {ord(sign): f"%{ord(sign):X}" for sign in "{}\\"}
_LONGEST_KEY_NAME = 24


def layout(header: Header) -> FileLayout:
    """A .bib file that begins with the title, the note and any credit as comments."""
    writer = citing.AuthorWriter(_author)
    head = _comment(header.title) + _comment(f"{header.caveat} {header.note}".strip())
    if date := header.stats_date:
        head += _comment(f"Citations and further venues: {metrics.CREDIT}, {date}.")
        head += _comment(metrics.CREDIT_URL)
    return FileLayout(
        head=head,
        entry=lambda _, work: f"\n{_entry(work, writer.write(work.authors))}\n",
    )


def entry(work: Work, *, max_authors: int | None = None) -> str:
    """One work's entry. A list of more than `max_authors` is cut, and ends in "and others"."""
    authors = citing.AuthorWriter(_author).write(work.authors)
    if max_authors is not None and len(authors) > max_authors:
        authors = [*authors[:max_authors], "others"]
    return _entry(work, authors)


def key(work: Work) -> str:
    """The first author's family name and the id, which makes it unique.

    People's manuscripts cite these keys, so the rule must never change.
    """
    first_author = work.authors[0] if work.authors else ""
    if names.is_collaboration(first_author):
        name = first_author.removeprefix("The ").split()[0]
    else:
        name = names.parts(first_author).family
    label = _NOT_IN_KEYS.sub("", anyascii(name))[:_LONGEST_KEY_NAME]
    return f"{label or 'arXiv'}:{work.id}"


def _comment(text: str) -> str:
    if not text:
        return ""
    # BibTeX has no comment sign: it skips text between entries, but starts one at any "@".
    return f"% {wrapping.one_line(text)}\n".replace("@", "(at)")


def _entry(work: Work, authors: list[str]) -> str:
    citations = work.citations
    journal_ref = work.paper.journal_ref if work.paper else ""
    fields = {
        "author": " and ".join(authors),
        "title": _title(work.title),
        "year": str(work.year),
        "eprint": work.id,
        "archivePrefix": "arXiv",
        "primaryClass": latex.escape(work.categories[0]) if work.categories else "",
        # The standard styles print neither the eprint fields nor the URL.
        "howpublished": f"arXiv:{work.id}",
        "doi": work.doi.translate(_NOT_IN_LINKS),
        "url": work.url,
        # Semantic Scholar gives no year for a venue, so the venue is only a note on the preprint.
        "note": latex.typeset(journal_ref) or latex.typeset_plain(work.reference),
        "abstract": latex.escape(work.abstract),
        "citations": "" if citations is None else str(citations),
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@misc{{{key(work)},\n{lines}}}"


def _title(title: str) -> str:
    """The title in braces, which stop a style from putting acronyms and formulas in lower case."""
    text = latex.typeset(title)
    if text.startswith("\\"):
        # BibTeX takes a group that begins with a backslash for one letter, and changes its case.
        text = "{}" + text
    return "{" + text + "}"


def _author(name: str) -> str:
    """The name as "Family, Suffix, Given", or in braces if BibTeX must not take it apart."""
    name = _NOT_IN_NAMES.sub("", accents.decode(name)).strip()
    if not name:
        return ""
    given, family, suffix = names.parts(name)
    is_person = given and family and not citing.is_organisation(name)
    if not is_person or _NAME_SYNTAX.search(f"{given} {family} {suffix}"):
        return "{" + latex.typeset_name(name) + "}"
    return ", ".join(latex.typeset_name(part) for part in (family, suffix, given) if part)
