"""RIS records, for Zotero, EndNote and Mendeley. They typeset no TeX, so the text is readable."""

from bot.formats import citing
from bot.formats.extras import Extras
from bot.formats.layout import FileLayout
from bot.rules import names
from bot.rules.citations import metrics
from bot.rules.tex import readable
from bot.rules.text import wrapping
from storage.models.paper import Paper


def layout(extras: Extras) -> FileLayout:
    writer = citing.AuthorWriter(_author_line)
    return FileLayout(entry=lambda _, paper: _record(paper, writer.write(paper.authors), extras))


def _record(paper: Paper, author_lines: list[str], extras: Extras) -> str:
    day = f"{paper.submitted:%d}" if paper.published else ""
    lines = [
        _line("TY", "UNPB"),
        _line("TI", readable(paper.title)),
        *author_lines,
        _line("PY", str(paper.submitted.year)),
        _line("DA", f"{paper.submitted:%Y/%m}/{day}/"),
        _line("AB", readable(paper.abstract)),
        *(_line("KW", code) for code in paper.categories),
        _line("PB", "arXiv"),
        _line("AN", f"arXiv:{paper.id}"),
        _line("DO", extras.doi(paper)),
        _line("UR", paper.url),
        _line("N1", readable(paper.comment)),
    ]
    if paper.journal_ref:
        lines.append(_line("N1", f"Journal reference: {readable(paper.journal_ref)}"))
    elif venue := extras.venue(paper):
        lines.append(_line("N1", f"Venue: {venue} ({metrics.CREDIT})"))
    if counted_at := extras.counted_at(paper):
        source = f"{metrics.CREDIT}, {counted_at:%Y-%m-%d}"
        lines.append(_line("N1", f"Citations: {extras.citations(paper)} ({source})"))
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
