"""Undoing the hard line breaks in arXiv's text."""

import re

# How a stored abstract starts a new paragraph.
PARAGRAPH_BREAK = "\n  "

_INDENTED_LINE = re.compile(r"\n\s+")


def one_line(text: str | None) -> str:
    """The text with single spaces between its words."""
    if not text:
        return ""
    return " ".join(text.split())


def unwrap(abstract: str | None) -> str:
    """The abstract with each paragraph on one line. An indent or a blank line starts one."""
    text = (abstract or "").strip()
    if "\n" not in text:
        return text
    return PARAGRAPH_BREAK.join(paragraphs(text))


def paragraphs(text: str) -> list[str]:
    """The paragraphs of an abstract, whether it is wrapped or not, each on one line."""
    return [_joined_lines(paragraph) for paragraph in _INDENTED_LINE.split(text.strip())]


def _joined_lines(paragraph: str) -> str:
    line = paragraph.replace("\n", " ")
    # Splitting into words is slow for millions of abstracts, and few of them need it.
    if "  " in line or "\t" in line or "\r" in line:
        return one_line(line)
    return line.rstrip()
