"""A numbered reading list in CommonMark."""

import re
from collections.abc import Sequence

from bot.rules.tex import readable
from storage.models.paper import Paper

# Includes the signs of GitHub's extensions: tables, strike-through and formulas.
_INLINE = re.compile(r"[\\`*_\[\]<>|~$#]|&(?=#?\w+;)")
_BLOCK_START = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+=])")


def render(papers: Sequence[Paper], *, title: str, note: str = "") -> str:
    blocks = [f"# {_escape(title)}", *([f"> {_escape(note)}"] if note else [])]
    blocks += [_item(number, paper) for number, paper in enumerate(papers, start=1)]
    return "\n\n".join(blocks) + "\n"


def _item(number: int, paper: Paper) -> str:
    date = f"{paper.submitted:%Y-%m-%d}" if paper.published else f"{paper.submitted:%Y-%m}"
    facts = (
        f"arXiv:{paper.id}",
        date,
        ", ".join(paper.categories),
        readable(paper.journal_ref),
        paper.doi and f"doi:{paper.doi}",
    )
    lines = (
        f"**[{_escape(readable(paper.title)) or paper.id}]({paper.url})**",
        _escape(", ".join(paper.authors)),
        _escape(" · ".join(filter(None, facts))),
    )
    marker = f"{number}. "
    # Two spaces end a line without ending the paragraph.
    return marker + f"  \n{' ' * len(marker)}".join(filter(None, lines))


def _escape(text: str) -> str:
    return _BLOCK_START.sub(r"\1\\\2", _INLINE.sub(r"\\\g<0>", " ".join(text.split())))
