"""On whose behalf a request goes to arXiv, and how much work one user may have under way."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from bot.errors import UserError

MAX_LOOKUPS = 10
BYLINE = 0  # in place of a user's id, for Byline's own jobs and its terminal

# The gate reads this to let users take turns.
asking_user = ContextVar("asking_user", default=BYLINE)


@contextmanager
def on_behalf_of(user: int) -> Iterator[None]:
    """Let the requests made inside wait in the turn of this user or server."""
    previous = asking_user.set(user)
    try:
        yield
    finally:
        asking_user.reset(previous)


class UserLimit:
    """How much work of one kind each user may have under way."""

    def __init__(self, limit: int, work: str) -> None:
        self._limit = limit
        self._work = work  # in the plural, for the refusal
        self._under_way = Counter[int]()

    @contextmanager
    def one(self, user: int) -> Iterator[None]:
        """Count the block against the user, or raise UserError. Byline itself has no limit."""
        if user != BYLINE and self._under_way[user] >= self._limit:
            raise UserError(
                f"You have {self._limit} {self._work}, which is the limit. "
                "Let them finish, and try again."
            )
        self._under_way[user] += 1
        try:
            yield
        finally:
            self._under_way -= Counter([user])


class Quota:
    def __init__(self) -> None:
        self._lookups = UserLimit(MAX_LOOKUPS, "look-ups waiting for arXiv")

    @contextmanager
    def one(self, user: int) -> Iterator[None]:
        """Count a look-up against the user. The requests made inside wait in that user's turn."""
        with self._lookups.one(user), on_behalf_of(user):
            yield
