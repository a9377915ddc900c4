"""Saying in words how a query was read."""

from bot.rules.words import spelling
from bot.rules.words.model import AnyOf, Condition, Term


def describe(condition: Condition) -> str:
    """Such as: (“magnon” or “phonon”) and “gas”, but not the phrase “spin ice”."""
    if isinstance(condition, Term):
        return _term(condition)
    if isinstance(condition, AnyOf):
        return " or ".join(map(_part, condition.options))
    text = " and ".join(map(_part, condition.required))
    if condition.excluded:
        text += ", but not " + " and not ".join(map(_part, condition.excluded))
    return text


def _part(condition: Condition) -> str:
    if isinstance(condition, Term):
        return _term(condition)
    return f"({describe(condition)})"


def _term(term: Term) -> str:
    if term.prefix:
        text = f"anything that starts with “{term.typed.rstrip('*')}”"
    elif term.is_exact or (len(term.words) == 1 and spelling.is_abbreviation(term.typed)):
        text = f"exactly “{term.typed}”"
    elif term.quoted:
        text = f"the phrase “{term.typed}”"
    else:
        text = f"“{term.typed}”"
    if term.field:
        text += f" in the {term.field}"
    return text
