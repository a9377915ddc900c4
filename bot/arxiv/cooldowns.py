"""How long a service of arXiv's is left alone after a failure."""

import random
from dataclasses import dataclass, replace
from datetime import datetime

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
    quick_retries: int = 0  # how many of QUICK_RETRIES all people together have used
    since: float = 0  # when the first of these failures happened

    def end_for(self, priority: Priority) -> float:
        if priority.is_awaited and self.people_until is not None:
            return self.people_until
        return self.until


@dataclass(frozen=True)
class Outage:
    """A service has failed every request from `since` on. `cause` is that of the latest one."""

    since: datetime
    cause: str


def after_failure(
    before: Cooldown,
    error: ArxivError,
    priority: Priority,
    backoff: Backoff,
    now: float,
) -> Cooldown:
    """The cooldown that follows one more failure.

    After a failure that may be brief, such as a 503, background work backs off, but a person's
    request may try again at once. Once people have used up their quick retries, they wait too.
    Quick retries do not lengthen the back-off.
    """
    failures = before.failures + 1
    since = before.since or now
    if isinstance(error, BlockedError):
        return Cooldown(failures, now + backoff.longest, error.cause, since=since)
    until = now + backoff.wait(failures, jitter=random.random(), asked=error.retry_after)
    for_everyone = Cooldown(failures, until, error.cause, since=since)
    if not _may_be_passing(error):
        return for_everyone
    soon = min(now + max(error.retry_after, 0), until)
    if not priority.is_awaited:
        return replace(for_everyone, people_until=soon, quick_retries=before.quick_retries)
    if before.quick_retries >= QUICK_RETRIES:
        return for_everyone
    return replace(
        before,
        until=max(before.until, soon),
        cause=error.cause,
        people_until=soon,
        quick_retries=before.quick_retries + 1,
        since=since,
    )


def _may_be_passing(error: ArxivError) -> bool:
    return not isinstance(error, OverloadedError) and error.retry_after <= PATIENCE_SECONDS
