"""What the stand-in raises at a test, and what it answers a refused request with."""

from collections.abc import Iterable
from typing import Any


class NoReply(AssertionError):  # noqa: N818 - reads as the outcome in pytest.raises
    """The bot did not do in time what was waited for."""


class NotPossible(ValueError):  # noqa: N818 - reads as the outcome in pytest.raises
    """Discord's client would not let the user do this."""


class ApiError(Exception):
    """A refused request. ``violation`` is set when only a faulty bot could have sent it."""

    def __init__(
        self, status: int, code: int, message: str, violation: str = "", **extra: Any
    ) -> None:
        super().__init__(message)
        self.status, self.violation, self.body = (
            status,
            violation,
            {"code": code, "message": message, **extra},
        )


def invalid_form(problems: list[str]) -> ApiError:
    errors = {
        "_errors": [{"code": "BASE_TYPE_INVALID", "message": problem} for problem in problems]
    }
    return ApiError(400, 50035, "Invalid Form Body", "; ".join(problems), errors=errors)


def validate(problems: Iterable[str]) -> None:
    if found := list(problems):
        raise invalid_form(found)
