"""BibTeX entries, in the form that both bibtex and biblatex read."""

import re

from anyascii import anyascii

from bot.formats import citing, latex
from bot.formats.extras import NO_EXTRAS, Extras
from bot.formats.layout import FileLayout
from bot.rules import names
from bot.rules.citations import metrics
from bot.rules.text import accents, wrapping
from storage.models.paper import Paper

_NAME_SYNTAX = re.compile(r",|(?<!\S)(?:and|others)(?!\S)", re.IGNORECASE)
_NOT_IN_NAMES = re.compile(r"[{}\\$]")
_NOT_IN_KEYS = re.compile(r"[^A-Za-z0-9]")
_NOT_IN_LINKS = {ord(sign): f"%{ord(sign):X}" for sign in "{}\\"}
_LONGEST_KEY_NAME = 24


def layout(title: str, note: str, extras: Extras) -> FileLayout:
    """A .bib file that begins with the title, the note and any credit as comments."""
    writer = citing.AuthorWriter(_author)
    head = _comment(title) + _comment(note)
    if date := extras.as_of:
        head += _comment(f"Citations and further venues: {metrics.CREDIT}, {date}.")
        head += _comment(metrics.CREDIT_URL)
    return FileLayout(
        head=head,
        entry=lambda _, paper: f"\n{_entry(paper, writer.write(paper.authors), extras)}\n",
    )


def entry(paper: Paper, extras: Extras = NO_EXTRAS, *, max_authors: int | None = None) -> str:
    """One paper's entry. A list of more than `max_authors` is cut, and ends in "and others"."""
    authors = citing.AuthorWriter(_author).write(paper.authors)
    if max_authors is not None and len(authors) > max_authors:
        authors = [*authors[:max_authors], "others"]
    return _entry(paper, authors, extras)


def key(paper: Paper) -> str:
    """The first author's family name and the id, which makes it unique.

    People's manuscripts cite these keys, so the rule must never change.
    """
    first_author = paper.authors[0] if paper.authors else ""
    if names.is_collaboration(first_author):
        name = first_author.removeprefix("The ").split()[0]
    else:
        name = names.parts(first_author).family
    label = _NOT_IN_KEYS.sub("", anyascii(name))[:_LONGEST_KEY_NAME]
    return f"{label or 'arXiv'}:{paper.id}"


def _comment(text: str) -> str:
    if not text:
        return ""
    # BibTeX has no comment sign: it skips text between entries, but starts one at any "@".
    return f"% {wrapping.one_line(text)}\n".replace("@", "(at)")


def _entry(paper: Paper, authors: list[str], extras: Extras) -> str:
    citations = extras.citations(paper)
    fields = {
        "author": " and ".join(authors),
        "title": _title(paper.title),
        "year": str(paper.submitted.year),
        "eprint": paper.id,
        "archivePrefix": "arXiv",
        "primaryClass": latex.escape(paper.categories[0]) if paper.categories else "",
        # The standard styles print neither the eprint fields nor the URL.
        "howpublished": f"arXiv:{paper.id}",
        "doi": extras.doi(paper).translate(_NOT_IN_LINKS),
        "url": paper.url,
        # Semantic Scholar gives no year for a venue, so the venue is only a note on the preprint.
        "note": latex.typeset(paper.journal_ref) or latex.typeset_plain(extras.venue(paper)),
        "abstract": latex.escape(paper.abstract),
        "citations": "" if citations is None else str(citations),
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@misc{{{key(paper)},\n{lines}}}"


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
