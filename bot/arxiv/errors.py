"""The ways in which a request to arXiv fails."""

from bot import connections
from bot.errors import UserError

_ADVICE = {
    "HTTP 403": (
        "arXiv has blocked this address. "
        "Stop other programs that use arXiv from it, and write to arXiv's help desk."
    ),
    # One report of many: https://github.com/blazickjp/arxiv-mcp-server/issues/277
    "HTTP 406": (
        "A 406 means that arXiv is turning this client or address away, which may be meant and may "
        "last. If it does, write to arXiv's help desk with this machine's address and the time. "
        "Do not disguise the client to get past it."
    ),
}


class ArxivError(UserError):
    """arXiv gave no usable answer. Asking again later may work."""

    def __init__(self, cause: str, retry_after: float = 0) -> None:
        super().__init__(f"arXiv is not answering ({cause}).")
        self.cause = cause
        self.retry_after = retry_after


class OverloadedError(ArxivError):
    """A 429, no reply in time, or a huge one. Asking again soon would only add to the load."""


class BlockedError(ArxivError):
    """A 403. arXiv treats carrying on as an attack: https://info.arxiv.org/help/robots.html"""


class RefusedError(ArxivError):
    """arXiv works, but will not serve this one request."""


class NoRecordsError(RefusedError):
    """OAI-PMH says that there are no records. Its cache may repeat that all day, even if false."""


class BadTokenError(RefusedError):
    """OAI-PMH will not resume a list."""


class UnknownError(RefusedError):
    """A 400 or 404: there is nothing of that name."""


def advice_on(failure: str) -> str:
    """What the operator should do about a failure that waiting may not mend, or ""."""
    for cause, advice in _ADVICE.items():
        if cause in failure:
            return advice
    return connections.advice_on(failure)
