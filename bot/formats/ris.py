"""RIS records, for Zotero, EndNote and Mendeley. These do not typeset TeX, so they get readable text."""

from collections.abc import Iterator, Sequence

from bot.rules import names
from bot.rules.tex import readable
from storage.models.paper import Paper


def render(papers: Sequence[Paper]) -> str:
    return "".join(map(_record, papers))


def _record(paper: Paper) -> str:
    # A value stays on one line, so that no text can pass for a tag.
    lines = [f"{tag}  - {text}" for tag, value in _fields(paper) if (text := " ".join(value.split()))]
    return "\r\n".join([*lines, "ER  - ", "", ""])


def _fields(paper: Paper) -> Iterator[tuple[str, str]]:
    yield "TY", "UNPB"
    yield "TI", readable(paper.title)
    yield from (("AU", _author(name)) for name in paper.authors)
    yield "PY", str(paper.submitted.year)
    yield "DA", f"{paper.submitted:%Y/%m/%d/}" if paper.published else f"{paper.submitted:%Y/%m//}"
    yield "AB", readable(paper.abstract)
    yield from (("KW", code) for code in paper.categories)
    yield "PB", "arXiv"
    yield "AN", f"arXiv:{paper.id}"
    yield "DO", "".join(paper.doi.split()[:1]).rstrip(",;")
    yield "UR", paper.url
    yield "N1", readable(paper.comment)
    yield "N1", paper.journal_ref and f"Journal reference: {readable(paper.journal_ref)}"


def _author(name: str) -> str:
    if names.is_group(name):
        return f"{name},"  # The comma stops EndNote from taking the last word for a family name.
    given, family, suffix = names.parts(name)
    return ", ".join(filter(None, (family, given, suffix))) or name
