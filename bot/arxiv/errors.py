"""The ways in which a request to arXiv fails."""

from bot.errors import UserError


class ArxivError(UserError):
    """arXiv gave no usable answer. Asking again later may work."""

    def __init__(self, cause: str, retry_after: float = 0) -> None:
        super().__init__(f"arXiv is not answering ({cause}).")
        self.cause, self.retry_after = cause, retry_after


class BlockedError(ArxivError):
    """A 403. arXiv treats carrying on as an attack."""


class RefusedError(ArxivError):
    """arXiv works, but will not serve this one request."""


class NoRecordsError(RefusedError):
    """OAI-PMH says that there is nothing, which its cache may repeat all day, true or not."""


class BadTokenError(RefusedError):
    """OAI-PMH will not resume a list."""


class UnknownError(RefusedError):
    """A 400 or 404: there is nothing of that name."""
