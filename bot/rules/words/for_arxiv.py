"""A query in the language of arXiv's API.

arXiv's operators have no precedence, so every group gets brackets. arXiv takes a star for a
wildcard even inside quotes.
See search/domain/classic_api/ in https://github.com/arXiv/arxiv-search.
"""

import re

from anyascii import anyascii

from bot.errors import UserError
from bot.rules.words.model import AnyOf, Condition, Term, TextField
from bot.rules.words.spelling import SYMBOL_WORDS

_FIELDS = {None: ("ti", "abs"), TextField.TITLE: ("ti",), TextField.ABSTRACT: ("abs",)}


def query(condition: Condition) -> str:
    if isinstance(condition, Term):
        return _term(condition)
    if isinstance(condition, AnyOf):
        return _combined("OR", [query(option) for option in condition.options])
    wanted = _combined("AND", [query(part) for part in condition.required])
    if not condition.excluded:
        return wanted
    unwanted = _combined("OR", [query(part) for part in condition.excluded])
    return _combined("ANDNOT", [wanted, unwanted])


def _combined(operator: str, parts: list[str]) -> str:
    if len(parts) == 1:
        return parts[0]
    return "(" + f" {operator} ".join(parts) + ")"


def _term(term: Term) -> str:
    text = anyascii(" ".join(term.words)).lower()
    text = " ".join(re.findall("[a-z0-9]+", text))
    for symbol, word in SYMBOL_WORDS.items():
        text = text.replace(f" {word}", symbol.replace("*", ""))
    if not text:
        raise UserError("arXiv's search needs Latin letters or digits.")
    if term.prefix:
        text += "*"
    return _combined("OR", [f'{field}:"{text}"' for field in _FIELDS[term.field]])
