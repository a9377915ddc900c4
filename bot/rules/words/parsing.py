"""Reading a query. NOT binds tightest, then OR, and then the space between two conditions."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.errors import UserError
from bot.rules.words.model import FILLERS, AllOf, AnyOf, Condition, Term, TextField
from bot.rules.words.tokens import QueryToken, Syntax, tokens, without_operators

MAX_WORDS = 50
MAX_DEPTH = 6  # of brackets; FTS5's own parser fails at about twice this

_NO_WORD = "There is no word to look for in that. Use letters or digits."
_ONLY_EXCLUDES = (
    "That query only excludes. Add a word to look for, as in quasar -lensing. "
    "If NOT is a word to look for, put it in quotes."
)
_EXCLUDED_OPTION = "One side of OR is only excluded. To exclude both, write -(one OR other)."


def parse(text: str) -> Condition:
    """The condition that a paper must meet. Raises UserError if the text is no query."""
    condition = _sequence(deque(tokens(text)), 0)
    if not condition:  # An operator with nothing to join is a word, as in a search for OR alone.
        condition = _sequence(deque(tokens(without_operators(text))), 0)
    if not condition:
        raise UserError(_NO_WORD)
    if _only_excludes(condition):
        raise UserError(_ONLY_EXCLUDES)
    if sum(len(term.words) for term in _terms(condition)) > MAX_WORDS:
        raise UserError(f"That query is too long: the limit is {MAX_WORDS} words.")
    return condition


def _sequence(rest: deque[QueryToken], depth: int) -> Condition | None:
    """Read up to a closing bracket or the end."""
    if depth > MAX_DEPTH:
        raise UserError(f"That query has brackets more than {MAX_DEPTH} deep.")
    conditions = []
    while rest and rest[0] is not Syntax.CLOSE:
        if condition := _alternatives(rest, depth):
            conditions.append(condition)
    return _all_of(conditions)


def _alternatives(rest: deque[QueryToken], depth: int) -> Condition | None:
    operands = [_operand(rest, depth)]
    while rest and rest[0] is Syntax.OR:
        rest.popleft()
        operands.append(_operand(rest, depth))
    options: list[Condition] = []
    for operand in operands:
        if isinstance(operand, AnyOf):
            options += operand.options
        elif operand:
            options.append(operand)
    if len(options) <= 1:
        return next(iter(options), None)
    if any(map(_only_excludes, options)):
        raise UserError(_EXCLUDED_OPTION)
    return AnyOf(tuple(options))


def _operand(rest: deque[QueryToken], depth: int) -> Condition | None:
    """Read a term or a bracket, with any NOT and field before it. None if none comes next."""
    is_excluded = False
    field = None
    condition = None
    while rest and rest[0] not in (Syntax.OR, Syntax.CLOSE):
        token = rest.popleft()
        if token is Syntax.NOT:
            is_excluded = True
        elif isinstance(token, TextField):
            field = token
        elif isinstance(token, Syntax):
            condition = _sequence(rest, depth + 1)
            rest.popleft()
            break
        else:
            condition = token
            break
    if condition and field:
        condition = _in_field(condition, field)
    if not condition or not is_excluded:
        return condition
    if _only_excludes(condition):
        raise UserError("That query excludes an exclusion. Say what to look for instead.")
    return AllOf((), (condition,))


def _all_of(conditions: Iterable[Condition]) -> Condition | None:
    """The conditions as one. Words such as "the" count only if nothing else is required."""
    required: list[Condition] = []
    excluded: list[Condition] = []
    for condition in conditions:
        if isinstance(condition, AllOf):
            required += condition.required
            excluded += condition.excluded
        else:
            required.append(condition)
    required = [condition for condition in required if not _is_filler(condition)] or required
    if len(required) <= 1 and not excluded:
        return next(iter(required), None)
    return AllOf(tuple(dict.fromkeys(required)), tuple(dict.fromkeys(excluded)))


def _is_filler(condition: Condition) -> bool:
    """True of "the" and "it". False of "IT", which is an abbreviation, and of a quoted word."""
    if not isinstance(condition, Term) or condition.quoted:
        return False
    word = condition.typed
    return word.lower() in FILLERS and (not word.isupper() or word in ("A", "AND", "OR", "THE"))


def _only_excludes(condition: Condition) -> bool:
    return isinstance(condition, AllOf) and not condition.required


def _in_field(condition: Condition, field: TextField) -> Condition:
    if isinstance(condition, Term):
        return replace(condition, field=condition.field or field)
    if isinstance(condition, AnyOf):
        return AnyOf(tuple(_in_field(option, field) for option in condition.options))
    required = tuple(_in_field(part, field) for part in condition.required)
    excluded = tuple(_in_field(part, field) for part in condition.excluded)
    return AllOf(required, excluded)


def _terms(condition: Condition) -> Iterator[Term]:
    if isinstance(condition, Term):
        yield condition
    elif isinstance(condition, AnyOf):
        for option in condition.options:
            yield from _terms(option)
    else:
        for part in condition.required + condition.excluded:
            yield from _terms(part)
