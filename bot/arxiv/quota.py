"""Whose requests to arXiv these are, and a bound on how many one user can have waiting."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from bot.errors import UserError

MAX_LOOKUPS = 10

# The gate reads this to let users take turns. 0 is Byline itself, or the terminal.
asking_user = ContextVar("asking_user", default=0)


@contextmanager
def on_behalf_of(user: int) -> Iterator[None]:
    """Let the requests made inside wait in the turn of this user or server."""
    previous = asking_user.set(user)
    try:
        yield
    finally:
        asking_user.reset(previous)


class Quota:
    def __init__(self) -> None:
        self._pending = Counter[int]()

    @contextmanager
    def one(self, user: int) -> Iterator[None]:
        """Count a look-up against the user. The requests made inside wait in that user's turn."""
        if self._pending[user] >= MAX_LOOKUPS:
            raise UserError(
                f"You have {MAX_LOOKUPS} look-ups waiting for arXiv, the limit. "
                "Let them finish first.",
            )
        self._pending[user] += 1
        try:
            with on_behalf_of(user):
                yield
        finally:
            self._pending -= Counter([user])
