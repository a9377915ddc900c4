"""The query language of /topic, /search and `keyword`. docs/queries.md describes it.

A paper's text and a query's words are both spelled by `spelling.plain`. What cannot be settled by
spelling, such as plurals, is listed in the query, so that matching is left to FTS5 alone.
"""

from bot.errors import UserError
from bot.rules.words import describing, for_arxiv, for_index, parsing
from bot.rules.words.spelling import RULE_VERSION, indexed

__all__ = [
    "RULE_VERSION",
    "arxiv_query",
    "describe",
    "expression",
    "indexed",
    "is_query",
    "is_read_literally",
    "lenient_expression",
]


def expression(text: str) -> str:
    """The FTS5 query for the papers that match. Raises UserError if the text is no query."""
    return for_index.expression(parsing.parse(text))


def lenient_expression(text: str) -> str:
    """The FTS5 query for a topic that was stored or exported, perhaps before there were operators.

    One that is no query now, such as "-lensing", keeps its meaning: all of its words are required.
    """
    try:
        return expression(text)
    except UserError:
        return for_index.expression(parsing.parse_literally(text))


def is_query(text: str) -> bool:
    try:
        parsing.parse(text)
    except UserError:
        return False
    return True


def is_read_literally(text: str) -> bool:
    return not is_query(text)


def arxiv_query(text: str) -> str:
    """The query in the language of arXiv's API."""
    return for_arxiv.query(parsing.parse(text))


def describe(text: str) -> str:
    """A sentence that says how the query is read. It holds the user's words, unescaped."""
    return f"Read as: {describing.describe(parsing.parse(text))}."
