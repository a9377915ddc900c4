"""RIS records, for Zotero, EndNote and Mendeley. They typeset no TeX, so the text is readable."""

from bot.formats import citing
from bot.formats.layout import FileLayout
from bot.formats.works import Work
from bot.rules import names
from bot.rules.papers.publication import Status
from bot.rules.tex import readable
from bot.rules.text import wrapping

_TYPES = {  # by BibTeX's type
    "article": "JOUR",
    "inproceedings": "CPAPER",
    "conference": "CPAPER",
    "book": "BOOK",
    "inbook": "CHAP",
    "incollection": "CHAP",
    "thesis": "THES",
    "phdthesis": "THES",
    "mastersthesis": "THES",
    "report": "RPRT",
    "techreport": "RPRT",
}
_PARTS_OF_A_VENUE = ("JOUR", "CPAPER", "CHAP")


def layout() -> FileLayout:
    writer = citing.AuthorWriter(_author_line)
    return FileLayout(entry=lambda _, work: _record(work, writer.write(work.authors)))


def _record(work: Work, author_lines: list[str]) -> str:
    year, month, day = work.cited_date
    kind = _TYPES.get(work.type, "GEN") if work.publication.venue else "UNPB"
    lines = [
        _line("TY", kind),
        _line("TI", readable(work.title)),
        *author_lines,
        _line("PY", year),
        _line("DA", year and f"{year}/{month}/{day}/"),
        _line("AB", readable(work.abstract)),
        *(_line("KW", code) for code in work.categories),
        *_venue_lines(work, kind),
        _line("AN", work.arxiv_id and f"arXiv:{work.arxiv_id}"),
        _line("DO", work.doi),
        _line("UR", work.url),
        *(_line("N1", note) for note in _notes(work)),
    ]
    return "".join(lines) + "ER  - \r\n\r\n"


def _venue_lines(work: Work, kind: str) -> list[str]:
    publication = work.publication
    if not publication.venue:
        return [_line("PB", "arXiv")] if work.arxiv_id else []
    first_page, _, last_page = publication.pages.partition("-")
    return [
        _line("T2" if kind in _PARTS_OF_A_VENUE else "PB", publication.venue),
        _line("VL", publication.volume),
        _line("IS", publication.number),
        _line("SP", first_page),
        _line("EP", last_page),
    ]


def _notes(work: Work) -> list[str]:
    notes = [readable(work.comment)]
    if work.publication.status is not Status.PUBLISHED:
        notes.append(work.remark)
    if work.paper and work.paper.journal_ref:
        notes.append(f"Journal reference: {readable(work.paper.journal_ref)}")
    if work.publication.from_scholar:
        notes.append(f"Venue: {work.publication.label} ({work.credit})")
    if work.citations is not None:
        notes.append(f"Citations: {work.citations} ({work.credit})")
    return notes


def _line(tag: str, value: str) -> str:
    """The tagged line, or "" for no value. Line breaks go, since text after one could be a tag."""
    text = wrapping.one_line(value)
    return f"{tag}  - {text}\r\n" if text else ""


def _author_line(name: str) -> str:
    if citing.is_organisation(name):
        # The comma stops EndNote from taking the last word for a family name.
        return _line("AU", f"{name},")
    given, family, suffix = names.parts(name)
    return _line("AU", ", ".join(filter(None, (family, given, suffix))) or name)
