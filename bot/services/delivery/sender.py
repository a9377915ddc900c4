"""What delivery needs from whatever shows its posts: Discord, or the terminal."""

from collections.abc import Mapping
from datetime import datetime
from typing import Protocol

from bot.errors import OperatorError
from bot.services.delivery.sent import ReadAnswers
from storage.models.destinations import Destination
from storage.models.messages import Message, Post

# Each link with Discord's id of the message that holds it, or None if that has been deleted.
Links = Mapping[str, int | None]


class SendError(OperatorError):
    """The message may or may not have arrived."""


class GoneError(SendError):
    """The destination no longer exists."""


class NotSentError(SendError):
    """The message has certainly not arrived, through no fault of its own."""


class ClosedError(NotSentError):
    """The destination refuses all messages. The text says why, for its users."""


class RateLimitedError(NotSentError):
    def __init__(self, seconds: float) -> None:
        super().__init__("Discord limits how often Byline may post there")
        self.seconds = seconds  # that Discord asks to wait


class RejectedError(SendError):
    """The destination refuses this message."""


class UnexplainedError(ClosedError):
    """The destination refuses this message or all of them, and does not say which."""


class Sender(Protocol):
    def fits(self, post: Post) -> bool:
        """Whether one message can hold this post."""

    async def open_dm(self, user: int) -> int:
        """The id of the channel for messages to this user."""

    async def send(self, destination: Destination, message: Message) -> int | None:
        """Post the message, and return its id there, unless it has been deleted since."""

    async def posted_links(self, destination: Destination, since: datetime) -> Links | None:
        """Each link in the bot's posts there since then, with the id of its message.

        Returns None if the history may not be read.
        """

    async def publish(self, destination: Destination, message: int) -> None:
        """Pass a post on to the servers that follow its channel."""

    async def redraw(self, destination: Destination, message: int, read: ReadAnswers) -> None:
        """Edit a post to show the answers to its questions, unless it is deleted or shows them."""
