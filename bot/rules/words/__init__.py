"""The query language of /topic, /search and `keyword`. docs/queries.md describes it.

`spelling.plain` gives a paper's text and a query's words the same spelling. Plurals and hyphens
cannot be settled that way, so the FTS5 query lists each form: "halo" becomes "halo" OR "halos".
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

    A topic of the first release required all its words. If the text still does, it is unchanged.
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
