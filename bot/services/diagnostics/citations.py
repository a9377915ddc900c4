"""The state of the citation stats, in words."""

from collections.abc import Callable
from datetime import datetime, timedelta

from bot import connections
from bot.rules.text.wording import counted
from storage.models.citations import FetchStatus

_ADVICE_ON_FORBIDDEN = (
    "Check BYLINE_SEMANTIC_SCHOLAR_KEY, or unset it: a key that lies idle is withdrawn. "
    "Without a key, it is this address that is refused."
)


def describe(status: FetchStatus, when: Callable[[datetime], str]) -> str:
    """The age of the stats, and why they are no newer. `when` words a time as "2 hours ago"."""
    sentences = ["No figures yet."]
    if status.read_at:
        papers = counted(status.known, "paper")
        sentences = [f"Figures for {papers}, the latest read {when(status.read_at)}."]
    if status.waiting:
        sentences.append(f"{counted(status.waiting, 'paper')} still to refresh.")
    if status.problem:
        sentences.append(f"{status.problem} Byline keeps trying, and all else works meanwhile.")
    return " ".join(sentences)


def for_operator(status: FetchStatus, now: datetime) -> str:
    """The description for the terminal, with the remedy if waiting will not do."""
    text = describe(status, lambda then: _ago(now - then))
    return f"{text} {advice(status)}".rstrip()


def advice(status: FetchStatus) -> str:
    """What the operator must do before stats can come again, or ""."""
    return _ADVICE_ON_FORBIDDEN if status.is_forbidden else connections.advice_on(status.problem)


def _ago(age: timedelta) -> str:
    if age.days >= 1:
        return f"{counted(age.days, 'day')} ago"
    hours = age // timedelta(hours=1)
    if hours >= 1:
        return f"{counted(hours, 'hour')} ago"
    return "within the last hour"
