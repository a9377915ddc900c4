"""A numbered reading list in CommonMark."""

import re

from bot.formats import citing
from bot.formats.extras import Extras
from bot.formats.layout import FileLayout
from bot.rules.citations import metrics
from bot.rules.tex import readable
from bot.rules.text import wrapping
from bot.rules.text.wording import counted
from storage.models.paper import Paper

# Includes the signs of GitHub's extensions: tables, strike-through and formulas.
_INLINE = re.compile(r"[\\`*_\[\]<>|~$#]|&(?=#?\w+;)")
_BLOCK_START = re.compile(r"(\d*)((?<=\d)[.)]|(?<!\d)[-+=])")


def layout(title: str, note: str, extras: Extras) -> FileLayout:
    """A list under the title as a heading, and the note as a quotation."""
    head = f"# {_escape(title)}\n"
    if note:
        head += f"\n> {_escape(note)}\n"
    if date := extras.as_of:
        credit = f"[{metrics.CREDIT}]({metrics.CREDIT_URL})"
        head += f"\nCitation counts and further venues are from {credit}, as of {date}.\n"
    writer = citing.AuthorWriter(_escape_inline)
    return FileLayout(
        head=head,
        entry=lambda number, paper: _item(number, paper, writer.write(paper.authors), extras),
    )


def _item(number: int, paper: Paper, authors: list[str], extras: Extras) -> str:
    title = _escape(readable(paper.title)) or paper.id
    lines = (
        f"**[{title}]({paper.url})**",
        _escape_block_start(", ".join(authors)),
        _escape(_facts(paper, extras)),
    )
    marker = f"{number}. "
    line_break = "  \n" + " " * len(marker)  # Two spaces end a line without ending the paragraph.
    return f"\n{marker}{line_break.join(filter(None, lines))}\n"


def _facts(paper: Paper, extras: Extras) -> str:
    date_format = "%Y-%m-%d" if paper.published else "%Y-%m"
    facts = [
        f"arXiv:{paper.id}",
        paper.submitted.strftime(date_format),
        ", ".join(paper.categories),
        extras.venue(paper),
    ]
    if doi := paper.doi or extras.doi(paper):
        facts.append(f"doi:{doi}")
    if (citations := extras.citations(paper)) is not None:
        facts.append(counted(citations, "citation"))
    return " · ".join(filter(None, facts))


def _escape(text: str) -> str:
    return _escape_block_start(_escape_inline(text))


def _escape_inline(text: str) -> str:
    return _INLINE.sub(r"\\\g<0>", wrapping.one_line(text))


def _escape_block_start(line: str) -> str:
    """The line with a backslash before a sign that would start a list or underline a heading."""
    match = _BLOCK_START.match(line)
    if not match:
        return line
    return f"{match[1]}\\{line[match.start(2) :]}"
