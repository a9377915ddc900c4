"""The records that lead from a match to a message."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from storage.models.matches import Kind
from storage.models.paper import Paper


class EventStatus(StrEnum):
    WAITING = "waiting"
    SENT = "sent"
    REJECTED = "rejected"  # by Discord, even in plain form


class PostStyle(StrEnum):
    CARD = "card"
    LIST = "list"
    DIGEST = "digest"


@dataclass(frozen=True)
class Cause:
    """One subscription that asked for a post."""

    subscription: int
    subject: str  # the followed name, or the topic
    printed: str
    sure: bool
    reason: str
    ping: int | None


@dataclass(frozen=True)
class Notice:
    """One event, with all that is needed to word it."""

    event: int
    kind: Kind
    detail: str
    paper: Paper
    causes: tuple[Cause, ...]

    @property
    def sure(self) -> bool:
        return any(cause.sure for cause in self.causes)

    @property
    def url(self) -> str:
        """The paper's link, marked so that this event can be recognised in a channel's history."""
        if self.kind is Kind.NEW:
            return self.paper.url
        return f"{self.paper.url}#{self.kind}{self.detail and '-'}{self.detail}"


@dataclass(frozen=True)
class Post:
    """The contents of one message."""

    style: PostStyle
    notices: tuple[Notice, ...]
    pings: tuple[int, ...] = ()  # roles
    total: int = 1  # notices in the whole list or digest
    continued: bool = False  # a later message of one list or digest


@dataclass(frozen=True)
class Message:
    id: int
    nonce: str
    post: Post
    plain: bool
    attempted_at: datetime | None


@dataclass(frozen=True)
class Event:
    id: int
    destination: int
    kind: Kind
    status: EventStatus
    at: datetime
