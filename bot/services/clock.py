"""The time, which rules and storage only ever receive as an argument."""

from datetime import UTC, datetime


def now() -> datetime:
    return datetime.now(UTC)
