"""What the worker asks of each kind of post."""

from abc import ABC, abstractmethod
from datetime import datetime
from typing import Generic, TypeVar

from bot.services.delivery.sender import Links, Sender, SendError
from storage.database import Database
from storage.models.destinations import Destination
from storage.models.messages import Due, Post
from storage.session import Session

P = TypeVar("P", bound=Post)


class PostKind(ABC, Generic[P]):
    """The queue of one kind of post. An instance serves one run of posts to one destination.

    The worker stores, sends and removes each message. A method that takes `tx` is called in the
    same transaction that changes the message, so that both changes commit together.
    """

    post_type: type[P]

    def __init__(self, db: Database, sender: Sender) -> None:
        self._db = db
        self._sender = sender

    @staticmethod
    @abstractmethod
    async def due_times(db: Session) -> list[Due]:
        """The destinations that have posts of this kind to come."""

    @staticmethod
    @abstractmethod
    async def waiting_counts(db: Session) -> dict[int, int]:
        """How many of this kind wait for each destination, for /status."""

    @abstractmethod
    async def freeze_next(self, destination: Destination) -> bool:
        """Store the next message, or take a step towards it. Return False if nothing is due."""

    @abstractmethod
    async def refreshed(self, tx: Session, destination: Destination, post: P) -> P | None:
        """The frozen post as it is to be sent now, or None if what it says no longer holds."""

    @abstractmethod
    async def settle(self, tx: Session, destination: Destination, post: P, links: Links) -> None:
        """Mark as sent those parts of the post whose links have arrived."""

    @abstractmethod
    async def requeue(self, tx: Session, destination: Destination, post: P) -> None:
        """Let the contents of a message that was removed unsent be planned again."""

    @abstractmethod
    async def stays_frozen(self, tx: Session, destination: Destination, post: P) -> bool:
        """Whether to keep the message as it is while the destination is closed."""

    @abstractmethod
    async def handle_rejection(
        self,
        tx: Session,
        destination: Destination,
        post: P,
        error: SendError,
        *,
        others_got_through: bool,
    ) -> bool:
        """Give up or requeue a post whose plain form Discord rejected too.

        Return False if the destination, and not the post, seems to be at fault.
        """

    # A maybe-sent post is set aside: it waits outside the queue until the history has been read.

    @abstractmethod
    async def set_aside(
        self, tx: Session, destination: Destination, post: P, since: datetime
    ) -> None:
        """Keep a removed message's contents out of the queue, as maybe sent since that time."""

    @abstractmethod
    async def set_aside_since(self, destination: Destination) -> datetime | None:
        """The earliest time at which something that is set aside may have been sent."""

    @abstractmethod
    async def resolve(self, destination: Destination, links: Links) -> None:
        """Take note of all that the history's links show as sent, and requeue the rest."""
