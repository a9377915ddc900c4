"""The query language of /topic, /search and `keyword`. docs/queries.md describes it.

A paper's text and a query's words are both spelled by `spelling.plain`. What cannot be settled by
spelling, such as plurals, is listed in the query, so that matching is left to FTS5 alone.
"""

from bot.errors import UserError
from bot.rules.words import describing, for_arxiv, for_index, parsing, tokens
from bot.rules.words.spelling import RULE_VERSION, indexed

__all__ = [
    "RULE_VERSION",
    "arxiv_query",
    "describe",
    "expression",
    "indexed",
    "is_query",
    "without_operators",
]


def expression(text: str) -> str:
    """The FTS5 query for the papers that match. Raises UserError if the text is no query."""
    return for_index.expression(parsing.parse(text))


def is_query(text: str) -> bool:
    try:
        parsing.parse(text)
    except UserError:
        return False
    return True


def without_operators(text: str) -> str:
    """A query that requires all the words of the text: "quasar lensing" for "quasar -lensing".

    That is what a topic meant in the first release. A text that still means it stays as it is.
    """
    reworded = tokens.without_operators(text)
    if not is_query(reworded) or (is_query(text) and expression(text) == expression(reworded)):
        return text
    return reworded


def arxiv_query(text: str) -> str:
    """The query in the language of arXiv's API."""
    return for_arxiv.query(parsing.parse(text))


def describe(text: str) -> str:
    """A sentence that says how the query is read. It holds the user's words, unescaped."""
    return f"Read as: {describing.describe(parsing.parse(text))}."
