"""Picks as they are shown. Posts and reasons are stored as JSON, so a new field needs a default."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, NamedTuple

from storage.models import ids
from storage.models.destinations import Place
from storage.models.messages import PreparedPost
from storage.models.paper import Paper

PICK = "#pick"


def pick_url(key: int) -> str:
    """The paper's link, marked so that a pick is never taken for its announcement."""
    return f"https://arxiv.org/abs/{ids.id_of(key)}{PICK}"


class Origin(StrEnum):
    """How a place came to know a paper."""

    WRITTEN = "written"  # by someone who is followed there
    SAVED = "saved"
    LIKED = "liked"  # a reader asked for more like it


@dataclass(frozen=True)
class Reason:
    """The known paper that a pick is most like. It never names a reader."""

    title: str
    phrases: tuple[str, ...]  # that the two share
    origin: Origin
    author: str = ""  # the followed person who wrote it
    subscription: int | None = None  # to that person


@dataclass(frozen=True)
class PickedPaper:
    paper: Paper
    reason: Reason


@dataclass(frozen=True)
class PicksPost(PreparedPost):
    mark: ClassVar[str] = PICK
    may_be_published: ClassVar[bool] = False  # its reasons tell what the server has saved or liked

    picks: tuple[PickedPaper, ...]
    place: Place  # whose readers answer. In a forum, they do so from the post's own thread.

    @property
    def links(self) -> list[str]:
        return [pick_url(pick.paper.key) for pick in self.picks]

    @property
    def categories(self) -> tuple[str, ...]:
        return self.picks[0].paper.categories


class PickAnswer(NamedTuple):
    user: int
    paper: int
    wanted: bool  # "More like this", or else "Not for us"
