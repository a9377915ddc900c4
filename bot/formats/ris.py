"""RIS records, for Zotero, EndNote and Mendeley. They typeset no TeX, so the text is readable."""

from bot.formats import citing
from bot.formats.layout import FileLayout
from bot.formats.works import Work
from bot.rules import names
from bot.rules.citations import metrics
from bot.rules.tex import readable
from bot.rules.text import wrapping


def layout() -> FileLayout:
    writer = citing.AuthorWriter(_author_line)
    return FileLayout(entry=lambda _, work: _record(work, writer.write(work.authors)))


def _record(work: Work, author_lines: list[str]) -> str:
    year, month, day, *_ = *work.date.split("-"), "", ""
    lines = [
        _line("TY", "UNPB"),
        _line("TI", readable(work.title)),
        *author_lines,
        _line("PY", year),
        _line("DA", f"{year}/{month}/{day}/"),
        _line("AB", readable(work.abstract)),
        *(_line("KW", code) for code in work.categories),
        _line("PB", "arXiv"),
        _line("AN", f"arXiv:{work.id}"),
        _line("DO", work.doi),
        _line("UR", work.url),
        _line("N1", readable(work.comment)),
    ]
    if work.paper and work.paper.journal_ref:
        lines.append(_line("N1", f"Journal reference: {work.reference}"))
    elif venue := work.reference:
        lines.append(_line("N1", f"Venue: {venue} ({metrics.CREDIT})"))
    if work.counted_on:
        source = f"{metrics.CREDIT}, {work.counted_on}"
        lines.append(_line("N1", f"Citations: {work.citations} ({source})"))
    return "".join(lines) + "ER  - \r\n\r\n"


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
