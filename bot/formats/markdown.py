"""A numbered reading list in CommonMark."""

import re

from bot.formats import citing
from bot.formats.layout import FileLayout
from bot.formats.works import INCOMPLETE, Header, Work
from bot.rules.citations import metrics
from bot.rules.tex import readable
from bot.rules.text import wrapping
from bot.rules.text.wording import counted

# Includes the signs of GitHub's extensions: tables, strike-through and formulas.
_INLINE = re.compile(r"[\\`*_\[\]<>|~$#]|&(?=#?\w+;)")
_BLOCK_START = re.compile(r"(\d*)((?<=\d)[.)]|(?<!\d)[-+=])")


def layout(header: Header) -> FileLayout:
    """A list under the title as a heading, and the note as a quotation."""
    head = f"# {_escape(header.title)}\n"
    if header.note:
        head += f"\n> {_escape(header.note)}\n"
    if not header.is_complete:
        head += f"\n> {INCOMPLETE}\n"
    if date := header.stats_date:
        credit = f"[{metrics.CREDIT}]({metrics.CREDIT_URL})"
        head += f"\nCitation counts and further venues are from {credit}, as of {date}.\n"
    writer = citing.AuthorWriter(_escape_inline)
    return FileLayout(
        head=head,
        empty=f"{head}\nNo papers are listed.\n",
        entry=lambda number, work: _item(number, work, writer.write(work.authors)),
    )


def _item(number: int, work: Work, authors: list[str]) -> str:
    title = _escape(readable(work.title) or work.id)
    lines = (
        f"**[{title}]({work.url})**" if work.url else f"**{title}**",
        _escape_block_start(", ".join(authors)),
        _escape(_facts(work)),
    )
    marker = f"{number}. "
    line_break = "  \n" + " " * len(marker)  # Two spaces end a line without ending the paragraph.
    return f"\n{marker}{line_break.join(filter(None, lines))}\n"


def _facts(work: Work) -> str:
    facts = [
        work.arxiv_id and f"arXiv:{work.arxiv_id}",
        work.date,
        ", ".join(work.categories),
        work.reference,
    ]
    if work.doi:
        facts.append(f"doi:{work.doi}")
    if (citations := work.citations) is not None:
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
