"""Channels and users that receive posts."""

from dataclasses import dataclass, replace
from datetime import datetime, time
from enum import StrEnum

from storage.models.posts import Series


class PlaceKind(StrEnum):
    CHANNEL = "channel"  # a text or announcement channel, or a thread
    FORUM = "forum"
    DM = "dm"


class DeliveryMode(StrEnum):
    INSTANT = "instant"
    DAILY = "daily"
    WEEKLY = "weekly"


class PicksMode(StrEnum):
    OFF = "off"
    DAILY = "daily"
    WEEKLY = "weekly"


class DoubtfulMode(StrEnum):
    POST = "post"
    REVIEW = "review"


@dataclass(frozen=True)
class Place:
    """Discord's ids of a server and its channel. For a DM, both are the user's."""

    owner: int
    id: int
    kind: PlaceKind = PlaceKind.CHANNEL

    @classmethod
    def dm(cls, user: int) -> "Place":
        return cls(user, user, PlaceKind.DM)


@dataclass(frozen=True)
class Preferences:
    delivery: DeliveryMode = DeliveryMode.INSTANT
    at: time = time(9)
    weekday: int = 0  # Monday
    timezone: str = "UTC"
    updates: bool = False
    doubtful: DoubtfulMode = DoubtfulMode.POST
    publish: bool = False
    picks: PicksMode = PicksMode.OFF
    citations: bool = False  # alerts for each person whose own option is unset

    @property
    def schedule(self) -> tuple[DeliveryMode, time, int, str]:
        """The fields that decide when a digest is due."""
        return self.delivery, self.at, self.weekday, self.timezone

    @property
    def for_picks(self) -> "Preferences":
        """The preferences of a digest that is due whenever picks are."""
        if self.picks is PicksMode.OFF:
            return Preferences()
        return replace(self, delivery=DeliveryMode(self.picks))


@dataclass(frozen=True)
class Destination:
    id: int
    place: Place
    preferences: Preferences
    dm_channel: int | None
    digest_due: datetime | None
    paused: str  # why Discord refuses, or ""
    failures: int
    retry_at: datetime | None
    series: Series | None = None
    picks_due: datetime | None = None  # None: picks are off
    picked_until: datetime | None = None  # the papers that arrived until then have had their chance
