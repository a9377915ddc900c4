"""BibTeX entries, in the form that both bibtex and biblatex read."""

import re
from collections.abc import Sequence

from anyascii import anyascii

from bot.formats import latex
from bot.rules import accents, names
from storage.models.paper import Paper

_NAME_SYNTAX = re.compile(r",|(?<!\S)(?:and|others)(?!\S)", re.IGNORECASE)
_NOT_IN_NAMES = re.compile(r"[{}\\$]")
_NOT_IN_LINKS = {ord(sign): f"%{ord(sign):X}" for sign in "{}\\"}
_LONGEST_KEY_NAME = 24


def render(papers: Sequence[Paper], *, title: str, note: str = "") -> str:
    # BibTeX has no comment sign: it skips text between entries, but starts one at any "@".
    comments = [f"% {' '.join(line.split())}\n".replace("@", "(at)") for line in (title, note) if line]
    return "\n".join(["".join(comments), *(entry(paper) + "\n" for paper in papers)])


def entry(paper: Paper) -> str:
    fields = {
        "author": " and ".join(filter(None, map(_author, paper.authors))),
        "title": _title(paper.title),
        "year": str(paper.submitted.year),
        "eprint": paper.id,
        "archivePrefix": "arXiv",
        "primaryClass": latex.escape(paper.categories[0]) if paper.categories else "",
        "doi": "".join(paper.doi.split()[:1]).rstrip(",;").translate(_NOT_IN_LINKS),
        "url": paper.url,
        "note": latex.escape(paper.journal_ref),
        "abstract": latex.escape(paper.abstract),
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@misc{{{key(paper)},\n{lines}}}"


def key(paper: Paper) -> str:
    """The first author's family name and the id. The id makes it unique; a new title or date does not change it."""
    first = paper.authors[0] if paper.authors else ""
    name = "".join(first.removeprefix("The ").split()[:1]) if names.is_group(first) else names.parts(first)[1]
    return f"{re.sub('[^A-Za-z0-9]', '', anyascii(name))[:_LONGEST_KEY_NAME] or 'arXiv'}:{paper.id}"


def _title(title: str) -> str:
    """Braced, or styles would put acronyms and formulas in lower case."""
    text = latex.spell_symbols(latex.escape(title))
    # BibTeX takes a group that begins with a backslash for one accented letter, and changes its case.
    return "{{}" + text + "}" if text.startswith("\\") else "{" + text + "}"


def _author(name: str) -> str:
    name = _NOT_IN_NAMES.sub("", accents.decode(name)).strip()
    if not name:
        return ""
    given, family, suffix = names.parts(name)
    if names.is_group(name) or not given or not family or _NAME_SYNTAX.search(f"{given} {family} {suffix}"):
        return "{" + _name_text(name) + "}"
    return ", ".join(_name_text(part) for part in (family, suffix, given) if part)


def _name_text(text: str) -> str:
    return latex.spell_accents(latex.escape(text))
