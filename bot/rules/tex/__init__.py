"""TeX in titles and abstracts as Unicode. What has no faithful plain form is left as typed."""

import re
from itertools import groupby
from operator import attrgetter

from bot.rules.tex.reader import Reader
from bot.rules.tex.style import Emphasis, Span
from bot.rules.text import wrapping

__all__ = ["Emphasis", "Span", "readable", "spans", "spans_with_formulas"]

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
    text = _unwrapped(text)
    if not text:
        return []
    as_typed = [Span(text)]
    if not any(sign in text for sign in _SIGNS_OF_TEX):
        return as_typed
    return _tidy(Reader(text).read()) or as_typed


def spans_with_formulas(text: str) -> list[Span]:
    """The readable text in spans. Each formula is a span of its own, which also holds its TeX."""
    return Reader(_unwrapped(text), keep_formulas=True).read()


def _unwrapped(text: str) -> str:
    return "\n".join(map(wrapping.one_line, wrapping.paragraphs(text)))


def _tidy(pieces: list[Span]) -> list[Span]:
    """Join neighbours of one style, and close the gaps that dropped commands leave."""
    bare = []
    for span in _joined(pieces):
        bare += _without_emphasised_blanks(span)
    runs = [Span(_close_gaps(run.text), run.style) for run in _joined(bare)]
    if runs:
        runs[0] = Span(runs[0].text.lstrip(), runs[0].style)
        runs[-1] = Span(runs[-1].text.rstrip(), runs[-1].style)
    return [run for run in runs if run.text]


def _without_emphasised_blanks(span: Span) -> list[Span]:
    """Split the span, so that the spaces at either end of each line lose their emphasis."""
    if span.style is Emphasis.PLAIN:
        return [span]
    parts = _WORDS.split(span.text)
    return [Span(part, span.style) if part.strip() else Span(part) for part in parts]


def _joined(pieces: list[Span]) -> list[Span]:
    runs = groupby((piece for piece in pieces if piece.text), key=attrgetter("style"))
    return [Span("".join(piece.text for piece in run), style) for style, run in runs]


def _close_gaps(text: str) -> str:
    if "  " not in text and "\n" not in text:
        return text
    return _BLANKS.sub(lambda gap: "\n" if "\n" in gap[0] else " ", text)
