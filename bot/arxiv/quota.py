"""A bound on the requests to arXiv that one user can have waiting."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from bot.errors import UserError

MAX_LOOKUPS = 10


class Quota:
    def __init__(self) -> None:
        self._pending = Counter[int]()

    @contextmanager
    def one(self, user: int) -> Iterator[None]:
        if self._pending[user] >= MAX_LOOKUPS:
            raise UserError(f"You have {MAX_LOOKUPS} look-ups waiting for arXiv, the limit. Let them finish first.")
        self._pending[user] += 1
        try:
            yield
        finally:
            self._pending -= Counter([user])
