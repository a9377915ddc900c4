"""The ways in which a request to Semantic Scholar fails."""

from bot.errors import UserError


class ScholarError(UserError):
    """No usable answer came. The message never quotes the request or the reply."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"Semantic Scholar is not answering ({cause}).")


class BusyError(ScholarError):
    """A 429, which is the usual answer without a key, and has no Retry-After."""


class ForbiddenError(ScholarError):
    """A 403: the key is wrong or withdrawn, or this address is turned away."""


class UnservableError(ScholarError):
    """This request fails, but a part of it may not: it is too large, or has a bad record."""


class UnknownError(UnservableError):
    """A 404: the service has no such paper."""
