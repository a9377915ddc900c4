"""What delivery needs from whatever shows its posts: Discord, or the terminal."""

from collections.abc import Collection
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


class Sender(Protocol):
    def fits(self, post: Post) -> bool:
        """Whether one message can hold this list or digest."""

    async def open_dm(self, user: int) -> int:
        """The id of the channel for messages to this user."""

    async def send(self, destination: Destination, message: Message) -> None: ...

    async def posted_links(self, destination: Destination, since: datetime) -> Collection[str]:
        """The `Notice.url` of everything posted there since then. Empty if the history may not be read."""
