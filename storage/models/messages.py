"""What the outbox knows of a post, whatever its kind."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar, NamedTuple


@dataclass(frozen=True, kw_only=True)
class Post(ABC):
    """The contents of one message. Each kind of post is a subclass.

    It is stored as JSON in `messages.contents`, so a new field of it, or of anything in it, needs a
    default.
    """

    may_be_published: ClassVar[bool] = True  # to the servers that follow its channel

    total: int = 1  # entries in the whole list, when this is its first message
    continued: bool = False  # a later message of one list
    pings: tuple[int, ...] = ()  # roles
    members: tuple[int, ...] = ()  # users to mention; never stored, so that /forget holds

    @property
    @abstractmethod
    def links(self) -> list[str]:
        """The links by which the post is recognised in a channel's history."""

    @property
    def categories(self) -> tuple[str, ...]:
        """The arXiv categories by which a forum's tag is chosen."""
        return ()


@dataclass(frozen=True, kw_only=True)
class PreparedPost(Post):
    """A post that is written ahead, and then waits in `prepared_posts`."""

    mark: ClassVar[str]  # what its links carry and no other kind's do, such as "#pick"

    due: datetime
    expires: datetime  # if it has not been sent by then, it never is


@dataclass(frozen=True)
class Message:
    """A frozen post on its way to Discord."""

    id: int
    nonce: str
    post: Post
    plain: bool  # Discord refused the rich form
    attempted_at: datetime | None  # None: no attempt can have reached Discord


class Due(NamedTuple):
    """A destination has something to send."""

    destination: int
    at: float  # in seconds since 1970; 0: at once
