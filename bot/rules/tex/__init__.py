"""TeX in titles and abstracts as readable Unicode. What has no faithful plain form is left as typed."""

import re
from itertools import groupby
from operator import itemgetter

from bot.rules.tex.reader import Reader
from bot.rules.tex.style import Emphasis, Span

__all__ = ["Emphasis", "Span", "readable", "spans"]

_PARAGRAPH_BREAK = re.compile(r"\n(?=\s)")
_SIGNS_OF_TEX = ("\\", "$", "^", "_{", "~", "--", "``")
_BLANKS = re.compile(r" *\n[ \n]*|  +")
_WORDS = re.compile(r"(\S(?:.*\S)?)")


def readable(text: str) -> str:
    """Plain text, with a single newline between paragraphs."""
    return "".join(span.text for span in spans(text))


def spans(text: str) -> list[Span]:
    """`readable(text)` in runs of one style.

    An emphasised run lies within one line and has no blank at either end, as Markdown requires.
    """
    text = _unwrap(text)
    if any(sign in text for sign in _SIGNS_OF_TEX) and (converted := _tidy(Reader(text).read())):
        return converted
    return [Span(text, Emphasis.PLAIN)] if text else []


def _unwrap(text: str) -> str:
    """arXiv wraps lines hard, and marks a paragraph by indenting its first line."""
    paragraphs = (" ".join(paragraph.split()) for paragraph in _PARAGRAPH_BREAK.split(text))
    return "\n".join(filter(None, paragraphs))


def _tidy(pieces: list[Span]) -> list[Span]:
    """Join neighbours of one style, and close the gaps that dropped commands leave."""
    bare = []
    for text, style in _joined(pieces):
        parts = [text] if style is Emphasis.PLAIN else _WORDS.split(text)
        bare += [Span(part, style if index % 2 else Emphasis.PLAIN) for index, part in enumerate(parts)]
    runs = [Span(_close_gaps(text), style) for text, style in _joined(bare)]
    if runs:
        runs[0] = Span(runs[0].text.lstrip(), runs[0].style)
        runs[-1] = Span(runs[-1].text.rstrip(), runs[-1].style)
    return [run for run in runs if run.text]


def _joined(pieces: list[Span]) -> list[Span]:
    runs = groupby((piece for piece in pieces if piece.text), key=itemgetter(1))
    return [Span("".join(piece.text for piece in run), style) for style, run in runs]


def _close_gaps(text: str) -> str:
    if "  " not in text and "\n" not in text:
        return text
    return _BLANKS.sub(lambda gap: "\n" if "\n" in gap[0] else " ", text)
