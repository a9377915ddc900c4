"""BibTeX entries, in the form that bibtex, biblatex, al-folio, Hugo and Zotero all read."""

import re
from dataclasses import replace

from anyascii import anyascii

from bot.formats import citing, latex
from bot.formats.layout import FileLayout
from bot.formats.works import INCOMPLETE, BibEntry, Header, Work
from bot.rules import names
from bot.rules.citations import metrics
from bot.rules.text import accents, wrapping

_NAME_SYNTAX = re.compile(r",|(?<!\S)(?:and|others)(?!\S)", re.IGNORECASE)
_NOT_IN_NAMES = re.compile(r"[{}\\$]")
_NOT_IN_KEYS = re.compile(r"[^A-Za-z0-9]")
_NOT_IN_LINKS = {ord(sign): f"%{ord(sign):X}" for sign in "{}\\"}
_LONGEST_KEY_NAME = 24
_ACRONYM = re.compile(r"\(([A-Z][\w&-]*[A-Z])\b[^()]*\)$")
_LONGEST_BADGE = 16
_VENUE_FIELDS = {"article": "journal", "inproceedings": "booktitle"}
# Of an operator's fields, the styles print these. The others may hold links or names of files.
_PRINTED = re.compile(
    r"author|editor|\w*title|journal|publisher|school|institution|organization|address|series"
    r"|howpublished|note|edition|type|chapter|volume|number|pages|isbn"
)


def layout(header: Header) -> FileLayout:
    """A .bib file that begins with the title, the note and any credit as comments."""
    writer = citing.AuthorWriter(_author)
    head = _comment(header.title) + _comment(header.note)
    if not header.is_complete:
        head += _comment(INCOMPLETE)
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


def for_citing(work: Work, max_authors: int) -> str:
    """The entry for a visitor: no abstract, and none of the operator's notes or names of files."""
    if work.entry:
        own = work.entry.fields
        printed = {name: own[name] for name in own if _PRINTED.fullmatch(name)}
        work = replace(work, entry=work.entry._replace(fields=printed))
    authors = work.authors[: 2 * max_authors]  # Spelling thousands of names in TeX takes long.
    return entry(replace(work, abstract="", authors=authors), max_authors=max_authors)


def key(work: Work) -> str:
    """For a paper, the first author's family name and the id, which makes it unique.

    People's manuscripts cite these keys, so the rule must never change.
    """
    if work.key:
        return work.key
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
    year, month, _ = work.cited_date
    fields = {
        "author": " and ".join(authors),
        "title": _title(work.title),
        **(_venue_fields(work) if work.paper else {}),
        "year": year,
        "month": citing.MONTHS[int(month) - 1] if month else "",
        **_arxiv_fields(work),
        "doi": work.doi.translate(_NOT_IN_LINKS),
        "url": work.url,
        "abstract": latex.escape(work.abstract),
        "citations": "" if work.citations is None else str(work.citations),
        "credit": work.credit,
    }
    if work.entry:
        fields = _with_own_fields(fields, work.entry, key(work))
    fields["note"] = _note(work, fields)
    lines = "".join(_line(name, value) for name, value in fields.items() if value)
    return f"@{work.type}{{{key(work)},\n{lines}}}"


def _line(name: str, value: str) -> str:
    # A month is one of BibTeX's own abbreviations, which each style spells in its way.
    return f"  {name} = {value},\n" if name == "month" else f"  {name} = {{{value}}},\n"


def _venue_fields(work: Work) -> dict[str, str]:
    publication = work.publication
    if not publication.venue:
        return {"howpublished": f"arXiv:{work.arxiv_id}", "abbr": "arXiv"}
    fields = {
        _VENUE_FIELDS[work.type]: publication.venue,
        "volume": publication.volume,
        # The standard styles refuse proceedings with both a volume and a number.
        "number": publication.number if work.type == "article" else "",
        "pages": publication.pages.replace("-", "--"),
        "abbr": _badge(publication.venue),
    }
    return {name: latex.typeset_plain(value) for name, value in fields.items()}


def _badge(venue: str) -> str:
    """A few letters for al-folio to show beside the paper, or "" if the venue has no short name."""
    if acronym := _ACRONYM.search(venue):
        venue = acronym[1]
    return venue if len(venue) <= _LONGEST_BADGE else ""


def _arxiv_fields(work: Work) -> dict[str, str]:
    if not work.arxiv_id:
        return {}
    return {
        "eprint": work.arxiv_id,
        "archivePrefix": "arXiv",  # for Hugo and the physics journals' styles
        "eprinttype": "arxiv",  # for Zotero
        "primaryClass": latex.escape(work.categories[0]) if work.categories else "",
        "arxiv": work.arxiv_id,  # for al-folio
    }


def _with_own_fields(made: dict[str, str], entry: BibEntry, cited_as: str) -> dict[str, str]:
    """The operator's fields, and those that Byline made where the entry has none."""
    own = {
        name: latex.typeset(value) if _PRINTED.fullmatch(name) else value
        for name, value in entry.fields.items()
    }
    # Byline writes these in the form that importers need, whatever form the entry has.
    for name in ("year", "month", "doi", "abstract", "eprint", "eprinttype", "arxiv"):
        if made.get(name):
            own.pop(name, None)
    own.pop("month", None)
    own.pop("url", None)  # Importers make a link of it, so only the checked address will do.
    if "editor" in own:
        own.setdefault("author", "")
    if cited_as != entry.key:
        own.setdefault("ids", entry.key)  # biblatex then finds the entry by either key
    return {name: own.pop(name.lower(), value) for name, value in made.items()} | own


def _note(work: Work, fields: dict[str, str]) -> str:
    """The standard styles print neither the eprint fields nor the URL, so the note has the id."""
    sentences = [fields.get("note", "")]
    if work.remark.lower() not in sentences[0].lower():
        sentences.append(latex.typeset_plain(work.remark))
    printed = [*sentences, fields.get("howpublished", ""), fields.get("journal", "")]
    if work.arxiv_id not in " ".join(printed):
        sentences.append(f"arXiv:{work.arxiv_id}")
    *firsts, last = [sentence for sentence in sentences if sentence] or [""]
    return ". ".join([*(sentence.removesuffix(".") for sentence in firsts), last])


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
