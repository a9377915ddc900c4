"""The query language of arXiv's API."""

import calendar
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from typing import Any

from tests.standins.arxiv.catalog import Catalog, searchable_names, words
from tests.standins.arxiv.text import fold, fold_name, full_name, name_words, split_name

TOKEN = r'"[^"]*"|[()]|(?:abs|all|au|cat|ti|submittedDate):|[^"()\s]+'
OPERATORS = {"AND": set.intersection, "OR": set.union, "ANDNOT": set.difference}


class QuerySyntaxError(Exception):
    """The query cannot be parsed."""


def search(catalog: Catalog, query: str) -> set[str]:
    """The ids that match. Operators have no precedence and group to the right; a missing one means OR."""
    tokens = re.findall(
        TOKEN,
        re.sub(r"(?:submitted|lastUpdated)Date:\[(\d+ TO \d+)\]", r'submittedDate:"\1"', query),
    )
    try:
        if (
            tokens[:1] == ["au:"] and "_" in tokens[1]
        ):  # Last_F is rewritten only at the very start of a query.
            tokens[1] = '"' + tokens[1].strip('"').replace("_", " ") + '"'
        hits = _expression(catalog, tokens, "all")
    except IndexError:
        raise QuerySyntaxError("the query ends too early") from None
    if tokens:
        raise QuerySyntaxError(f"unexpected {tokens[0]}")
    return hits


def _expression(catalog: Catalog, tokens: list[str], outer: str) -> set[str]:
    prefix = tokens.pop(0)[:-1] if tokens[0].endswith(":") else outer
    token = tokens.pop(0)
    if token in (*OPERATORS, ")"):
        raise QuerySyntaxError(f"unexpected {token}")
    if token == "(":
        left = _expression(catalog, tokens, prefix)
        tokens.pop(0)
    else:
        left = _term(catalog, prefix, token)
    if not tokens or tokens[0] == ")":
        return left
    operator = tokens.pop(0) if tokens[0] in OPERATORS else "OR"
    return OPERATORS[operator](left, _expression(catalog, tokens, outer))


def _term(catalog: Catalog, prefix: str, token: str) -> set[str]:
    text, quoted = token.strip('"').strip(), token.startswith('"')
    if not text:
        return set(catalog.papers)  # An empty term matches all of arXiv.
    if prefix == "submittedDate":
        low, high = (
            _date_bound(part, end)
            for part, end in zip(text.split(" TO "), (False, True), strict=True)
        )
        return {i for i, paper in catalog.papers.items() if low <= paper.versions[0] <= high}
    if prefix == "all":
        return set[str]().union(
            *(_term(catalog, name, token) for name in ("au", "ti", "abs", "cat"))
        )
    if prefix == "cat":
        return catalog.lookup(prefix, [text])
    if prefix == "au" and "," in token and not quoted:
        return _by_surname(catalog, *text.split(",", 1))
    terms = name_words(text) if prefix == "au" else re.findall(r"[\w*?]+", fold(text))
    hits = catalog.lookup(prefix, terms)
    return (
        {i for i in hits if _has_together(catalog.papers[i].data, prefix, terms)}
        if quoted
        else hits
    )


def _has_together(data: Mapping[str, Any], prefix: str, terms: list[str]) -> bool:
    """Quoted words are a phrase, except in a name: there one author has them all, in any order and among others."""
    if prefix != "au":
        return f" {' '.join(terms)} " in f" {' '.join(words(data, prefix))} "
    return any(_has_all(name_words(full_name(author)), terms) for author in searchable_names(data))


def _has_all(name: list[str], terms: list[str]) -> bool:
    return all(any(fnmatchcase(word, term) for word in name) for term in terms)


def _by_surname(catalog: Catalog, surname: str, start: str) -> set[str]:
    """au:Yu,C is one author with the surname Yu and a forename that starts with C."""
    family, pattern = name_words(surname), f"{fold_name(start)}*"

    def matches(author: str) -> bool:
        forenames, keyname = map(name_words, split_name(author)[:2])
        return _has_all(keyname, family) and _has_all([*forenames, ""], [pattern])

    return {
        i
        for i in catalog.lookup("au", family)
        if any(map(matches, catalog.papers[i].data["authors"]))
    }


def _date_bound(digits: str, end: bool) -> str:
    """As on arXiv, seconds are cut off: a range that ends at 12:30:45 ends at 12:30:00."""
    if len(digits) == 4:
        digits += "12" if end else "01"
    if len(digits) == 6:
        digits += f"{calendar.monthrange(int(digits[:4]), int(digits[4:]))[1] if end else 1:02}"
    digits += "2359" if end else "0000"
    return f"{datetime.strptime(digits[:12], '%Y%m%d%H%M').replace(tzinfo=UTC):%FT%TZ}"
