"""A query in the language of FTS5: https://www.sqlite.org/fts5.html#full_text_query_syntax"""

from collections.abc import Iterable

from bot.rules.words import hyphens, plurals, spelling
from bot.rules.words.hyphens import Words
from bot.rules.words.model import FILLERS, AllOf, AnyOf, Condition, Term


def expression(condition: Condition) -> str:
    """The FTS5 query. Its parts are sorted, so that "a b" and "b a" count as the same topic."""
    match condition:
        case Term(field=None):
            return _term(condition)
        case Term():
            return f"({condition.field} : {_term(condition)})"
        case AnyOf(options):
            return _combined("OR", map(expression, options))
        case AllOf(required, ()):
            return _combined("AND", map(expression, required))
        case _:
            wanted = _combined("AND", map(expression, condition.required))
            unwanted = _combined("OR", map(expression, condition.excluded))
            return f"({wanted} NOT {unwanted})"


def _combined(operator: str, parts: Iterable[str]) -> str:
    distinct = sorted(set(parts))
    if len(distinct) == 1:
        return distinct[0]
    return "(" + f" {operator} ".join(distinct) + ")"


def _term(term: Term) -> str:
    compounds = [tuple(word.lower() for word in compound) for compound in term.compounds]
    if term.prefix:
        written = hyphens.spellings(compounds, prefix=True)
        return _combined("OR", (f"{_phrase(words)}*" for words in written))
    if term.is_exact:
        return _phrase(compounds[0])

    typed = term.words[-1]
    *start, last = compounds
    phrases = []
    forms = _forms(typed)
    if len(last) > 1 and len(typed) == 2 and typed.islower():  # "set-up" also finds "set-ups"
        forms.add(f"{typed}s")
    for form in forms:
        for words in hyphens.spellings([*start, (*last[:-1], form)], prefix=False):
            is_plural = words[-1] == form and form.endswith("s") and form[:-1] in forms
            # "SAR" finds its plural "SARs", but not a paper that has the abbreviation "SARS".
            if is_plural and len(form) <= spelling.LONGEST_MARKED:
                phrases.append(f'({_phrase(words)} NOT "{spelling.abbreviation_mark(form)}")')
            else:
                phrases.append(_phrase(words))
    return _combined("OR", phrases)


def _forms(typed: str) -> set[str]:
    """The singular and plural forms of a term's last word, in lower case."""
    word = typed.lower()
    if spelling.is_abbreviation(typed):
        return {word}
    if typed.isupper() and len(typed) == 2:
        return {word, f"{word}s"}
    if (
        typed[:-1].isupper() and typed.endswith("s") and len(typed) > 2
    ):  # GPs is a plural, Cs is not
        return {word, word[:-1]}
    if len(word) <= 2 or not word.isalpha() or word in FILLERS:
        return {word}
    return plurals.forms(word)


def _phrase(words: Words) -> str:
    return '"' + " ".join(words) + '"'
