"""Whoever gives a command, and what they may do in each place."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from copy import copy
from enum import IntEnum

from bot.arxiv.quota import BYLINE
from bot.errors import UserError
from storage.models.destinations import Place


class Right(IntEnum):
    """Each includes those before it."""

    NONE = 0
    SEE = 1  # what the place follows, and what it was sent
    CHANGE = 2  # its settings, and remove what it follows
    POST = 3  # make papers appear there


_REFUSALS = {
    Right.NONE: "You cannot see {channel}: you lack the View Channel permission in it.",
    Right.SEE: "You cannot change {channel}: you lack the Manage Channels permission in it.",
    Right.CHANGE: "You cannot post in {channel}: you lack the Send Messages permission in it.",
}


class Viewer(ABC):
    """A use case asks this about every place that it would show or change."""

    def __init__(self, user: int, owner: int, *, manages_server: bool) -> None:
        self.user = user
        self.owner = owner  # the server that they are in, or in a DM themselves
        self.manages_server = manages_server  # so their answers may reach channels added later

    @abstractmethod
    async def right_in(self, place: Place) -> Right:
        """The most that they may do there."""

    def within(self, owner: int) -> "Viewer":
        """The same viewer, acting for that server or user, whose answers then count."""
        acting = copy(self)
        acting.owner = owner
        return acting

    def refusal(self, place: Place, held: Right) -> str:
        """What to tell someone who holds only that right there."""
        return _REFUSALS[held].format(channel=self.channel_words(place.id))

    def channel_words(self, place: int) -> str:
        """What to call a channel when speaking to them."""
        return "that channel"

    def followed_in(self, place: int) -> str:
        """The end of a sentence such as "Ada Brandt is not tracked in this channel"."""
        return "followed by DM" if place == self.user else f"tracked in {self.channel_words(place)}"

    def nothing_followed(self, place: int, what: str = "Nothing") -> UserError:
        """The refusal of a command that needs something to be followed there."""
        start = "/follow" if place == self.user else "/track"
        return UserError(
            f"{what} is {self.followed_in(place)}. Start with {start} or /watchlist import, "
            "or see /tracked."
        )

    async def may_see(self, place: Place) -> bool:
        return await self.right_in(place) >= Right.SEE

    async def require(self, place: Place, needed: Right) -> None:
        held = await self.right_in(place)
        if held < needed:
            raise UserError(self.refusal(place, held))

    async def allowed(self, places: Iterable[Place], needed: Right) -> set[Place]:
        """Those of the places in which they hold the right."""
        return {place for place in set(places) if await self.right_in(place) >= needed}


class Operator(Viewer):
    """Whoever has the terminal has the database, and so every right. So do the bot's own jobs."""

    def __init__(self) -> None:
        super().__init__(user=BYLINE, owner=BYLINE, manages_server=True)

    async def right_in(self, place: Place) -> Right:
        return Right.POST


OPERATOR = Operator()
