"""A removal wins over the commands that were under way when it happened.

A command may wait for arXiv or Discord between reading and writing. So every command that is under
way is told of each removal, and checks inside its transaction that it brings nothing back.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from weakref import WeakSet

from bot.errors import UserError
from bot.rules import names
from storage.models.destinations import Place
from storage.models.subscriptions import Removed


class RemovedError(UserError):
    """What a command is about is no longer there."""


@dataclass(eq=False)
class _Command:
    removed_since: set[Removed] = field(default_factory=set)


_current = ContextVar[_Command]("command")
_under_way = WeakSet[_Command]()  # a command leaves this set when its tasks are gone


def begin_command() -> None:
    """From now on, tell the calling task, and any that it starts, of removals."""
    command = _Command()
    _current.set(command)
    _under_way.add(command)


@contextmanager
def resuming(removed_since: set[Removed]) -> Iterator[None]:
    """Run the block as the rest of an interrupted command, which these removals have overtaken."""
    token = _current.set(_Command(removed_since))
    try:
        yield
    finally:
        _current.reset(token)


def note(*removed: Removed) -> None:
    """Tell every other command that is under way."""
    for command in _under_way:
        if command is not _current.get(None):
            command.removed_since.update(removed)


def has_happened(*removed: Removed) -> bool:
    """Whether any of these was removed after the calling command began."""
    command = _current.get(None)
    return command is not None and not command.removed_since.isdisjoint(removed)


def check(what: str, *removed: Removed) -> None:
    """Raise RemovedError if any of these was removed after the calling command began."""
    if has_happened(*removed):
        raise RemovedError(f"{what} was removed while this was under way, and stays removed.")


def check_user(user: int) -> None:
    check("Everything that Byline stored about you", user)


def check_place(place: Place) -> None:
    check("Everything that Byline stored for that place", place.owner, place.id)


def of_name(place: Place, name: str) -> Removed:
    return place.id, names.key(name)


def of_topic(place: Place, expression: str, category: str | None) -> Removed:
    """A category of None is any."""
    return place.id, expression, category
