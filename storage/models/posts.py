"""The records that lead from a match to a post about papers."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from storage.models import ids
from storage.models.matches import Kind
from storage.models.messages import Post
from storage.models.paper import Paper
from storage.models.people import AnchorFacts


class EventStatus(StrEnum):
    WAITING = "waiting"
    SENT = "sent"
    REJECTED = "rejected"  # by Discord, even in plain form


class PostStyle(StrEnum):
    CARD = "card"
    LIST = "list"
    DIGEST = "digest"
    DOUBTS = "doubts"  # a list of "Possibly" papers only


def event_url(paper_id: str, kind: Kind, detail: str) -> str:
    """The paper's link, marked so that this event can be recognised in a channel's history."""
    url = f"https://arxiv.org/abs/{paper_id}"
    if kind is Kind.NEW:
        return url
    if not detail:
        return f"{url}#{kind}"
    return f"{url}#{kind}-{detail}"


class EventKey(NamedTuple):
    """What tells an event from a destination's others."""

    paper: int
    kind: Kind
    detail: str


def read_event_url(url: str) -> EventKey | None:
    """What `event_url` put into a link, or None for any other link."""
    paper_id, _, mark = url.removeprefix("https://arxiv.org/abs/").partition("#")
    kind, _, detail = mark.partition("-")
    try:
        return EventKey(ids.key_of(paper_id), Kind(kind or Kind.NEW), detail)
    except ValueError:
        return None


@dataclass(frozen=True)
class Event:
    """Something that happened to a paper, of which one destination is to be told once."""

    id: int
    destination: int
    paper: int
    kind: Kind
    detail: str
    status: EventStatus
    at: datetime

    @property
    def key(self) -> EventKey:
        return EventKey(self.paper, self.kind, self.detail)

    @property
    def url(self) -> str:
        return event_url(ids.id_of(self.paper), self.kind, self.detail)


@dataclass(frozen=True)
class Cause:
    """One subscription that asked for a post."""

    subscription: int
    subject: str  # the followed name, or the topic; "" for a whole category
    printed: str  # the author as the paper spells them; "" for a topic
    sure: bool
    reason: str
    ping: int | None
    unchosen: bool = False  # nobody has said which person of this name is meant
    has_namesakes: bool = False  # the name's own papers show several people
    category: str = ""  # its filter
    answer: bool | None = None  # Yes or Not them, once given on the post
    has_member: bool = False  # a member is this author; their id is never frozen into a post
    anchor: int | None = None  # the paper by which the person was chosen
    anchor_facts: AnchorFacts | None = None

    @property
    def name(self) -> str:
        return self.subject

    @property
    def is_topic(self) -> bool:
        return not self.printed

    @property
    def is_doubtful(self) -> bool:
        return not self.sure and self.answer is None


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
        return event_url(self.paper.id, self.kind, self.detail)


@dataclass(frozen=True)
class PaperPost(Post):
    """A card about one paper, or a list of several."""

    style: PostStyle
    notices: tuple[Notice, ...]

    @property
    def events(self) -> list[int]:
        return [notice.event for notice in self.notices]

    @property
    def links(self) -> list[str]:
        return [notice.url for notice in self.notices]

    @property
    def categories(self) -> tuple[str, ...]:
        return self.notices[0].paper.categories


@dataclass(frozen=True)
class Series:
    """A list or digest whose first message is frozen, and whose last is not yet."""

    style: PostStyle
    last_event: int  # newer events do not belong to it


class Question(NamedTuple):
    """What a post's Yes and Not them ask: is this paper by the person of this subscription?"""

    subscription: int
    paper: int
