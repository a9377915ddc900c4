"""A numbered reading list in CommonMark."""

import re

from bot.formats import citing
from bot.formats.layout import FileLayout
from bot.rules import wrapping
from bot.rules.tex import readable
from storage.models.paper import Paper

# Includes the signs of GitHub's extensions: tables, strike-through and formulas.
_INLINE = re.compile(r"[\\`*_\[\]<>|~$#]|&(?=#?\w+;)")
_BLOCK_START = re.compile(r"(\d*)((?<=\d)[.)]|(?<!\d)[-+=])")


def layout(title: str, note: str) -> FileLayout:
    """A list under the title as a heading, and the note as a quotation."""
    head = f"# {_escape(title)}\n"
    if note:
        head += f"\n> {_escape(note)}\n"
    writer = citing.AuthorWriter(_escape_inline)
    return FileLayout(
        head=head,
        entry=lambda number, paper: _item(number, paper, writer.write(paper.authors)),
    )


def _item(number: int, paper: Paper, authors: list[str]) -> str:
    title = _escape(readable(paper.title)) or paper.id
    lines = (
        f"**[{title}]({paper.url})**",
        _escape_block_start(", ".join(authors)),
        _escape(_facts(paper)),
    )
    marker = f"{number}. "
    line_break = "  \n" + " " * len(marker)  # Two spaces end a line without ending the paragraph.
    return f"\n{marker}{line_break.join(filter(None, lines))}\n"


def _facts(paper: Paper) -> str:
    date_format = "%Y-%m-%d" if paper.published else "%Y-%m"
    facts = [
        f"arXiv:{paper.id}",
        paper.submitted.strftime(date_format),
        ", ".join(paper.categories),
        readable(paper.journal_ref),
    ]
    if paper.doi:
        facts.append(f"doi:{paper.doi}")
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
