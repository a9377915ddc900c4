"""How long a service of arXiv's is left alone after a failure."""

import random
from dataclasses import dataclass, replace

from bot.arxiv.errors import ArxivError, BlockedError, OverloadedError
from bot.arxiv.turns import Priority
from bot.rules.backoff import Backoff

QUICK_RETRIES = 2
PATIENCE_SECONDS = 15  # the longest cooldown that a person's request sits out


@dataclass(frozen=True)
class Cooldown:
    """A service's failures in a row, and the wait that they earned."""

    failures: int = 0
    until: float = 0
    cause: str = ""
    people_until: float | None = None  # when a person may try again, if that is before `until`
    quick_retries: int = 0  # that people have used between them

    def end_for(self, priority: Priority) -> float:
        if priority.is_awaited and self.people_until is not None:
            return self.people_until
        return self.until


def after_failure(
    before: Cooldown,
    error: ArxivError,
    priority: Priority,
    backoff: Backoff,
    now: float,
) -> Cooldown:
    """The cooldown that follows one more failure.

    A failure that may be a passing one does not keep people out, whoever met it, until they have
    used up their quick retries. Those do not count towards the back-off.
    """
    failures = before.failures + 1
    if isinstance(error, BlockedError):
        return Cooldown(failures, now + backoff.longest, error.cause)
    until = now + backoff.wait(failures, jitter=random.random(), asked=error.retry_after)
    if not _may_be_passing(error):
        return Cooldown(failures, until, error.cause)
    soon = min(now + max(error.retry_after, 0), until)
    if not priority.is_awaited:
        return Cooldown(failures, until, error.cause, soon, before.quick_retries)
    if before.quick_retries >= QUICK_RETRIES:
        return Cooldown(failures, until, error.cause)
    return replace(
        before,
        until=max(before.until, soon),
        cause=error.cause,
        people_until=soon,
        quick_retries=before.quick_retries + 1,
    )


def _may_be_passing(error: ArxivError) -> bool:
    return not isinstance(error, OverloadedError) and error.retry_after <= PATIENCE_SECONDS
