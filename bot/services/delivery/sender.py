"""What delivery needs from whatever shows its posts: Discord, or the terminal."""

from datetime import datetime
from typing import Protocol

from bot.errors import OperatorError
from storage.models.destinations import Destination
from storage.models.posts import Message, Post


class SendError(OperatorError):
    """The message may or may not have arrived."""


class GoneError(SendError):
    """The destination no longer exists."""


class ClosedError(SendError):
    """The destination refuses all messages. The text says why, for its users."""


class RejectedError(SendError):
    """The destination refuses this message."""


class UnexplainedError(ClosedError):
    """The destination refuses this message or all of them, and does not say which."""


class Sender(Protocol):
    def fits(self, post: Post) -> bool:
        """Whether one message can hold this list or digest."""

    async def open_dm(self, user: int) -> int:
        """The id of the channel for messages to this user."""

    async def send(self, destination: Destination, message: Message) -> int | None:
        """Post the message, and return its id there, unless it has been deleted since."""

    async def posted_links(self, destination: Destination, since: datetime) -> dict[str, int]:
        """Each link that marks a post there since then, with the id of its message.

        It is empty if the history may not be read.
        """

    async def publish(self, destination: Destination, message: int) -> None:
        """Pass a post on to the servers that follow its channel. This may wait for an hour."""
