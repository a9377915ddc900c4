"""Whether Byline is working."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.rules import announcements
from bot.services import clock
from storage import destinations, outbox, papers, reports, state, subscriptions
from storage.database import Database
from storage.models import ids
from storage.models.destinations import Destination

PATIENCE = timedelta(days=1)


@dataclass(frozen=True)
class Health:
    good_poll: datetime | None
    problem: str  # why the latest poll failed, or ""
    overdue: bool  # no good poll for a day
    newest: tuple[str, datetime] | None  # the highest id reported, and when
    next_announcement: datetime
    papers: int
    subscriptions: int
    waiting: dict[Destination, int]  # every destination in use, with the number of its waiting posts

    @property
    def summary(self) -> str:
        if self.overdue:
            return "No poll has succeeded for over a day. Papers are delayed, not lost."
        if self.problem:
            return "The last poll failed, and Byline is retrying. Papers are delayed, not lost."
        return "Byline is up to date with arXiv." if self.good_poll else "The first poll has not finished yet."

    @property
    def paused(self) -> list[Destination]:
        return [destination for destination, count in self.waiting.items() if count and destination.paused]


class Monitor:
    """The health of the bot, for /status, /healthz and its owner."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def read(self, owner: int | None) -> Health:
        """The status as one server or user may see it; for None, as the operator may."""
        newest, counts = await reports.newest(self._db.read), await outbox.waiting_counts(self._db.read)
        return Health(
            good_poll=await state.GOOD_POLL.get(self._db.read),
            problem=await state.POLL_PROBLEM.get(self._db.read) or "",
            overdue=await self.is_overdue(),
            newest=newest and (ids.id_of(newest[0]), newest[1]),
            next_announcement=announcements.next_announcement(clock.now()),
            papers=await papers.count(self._db.read),
            subscriptions=await subscriptions.count(self._db.read, owner),
            waiting={found: counts.get(found.id, 0) for found in await destinations.in_use(self._db.read, owner)},
        )

    async def is_overdue(self) -> bool:
        since = await state.GOOD_POLL.get(self._db.read) or await state.FIRST_START.get(self._db.read)
        return since is not None and clock.now() - since > PATIENCE

    async def warn_owner(self, tell: Callable[[str], Awaitable[bool]]) -> None:
        """Say once that polls have been failing for a day, and once that they work again. `tell` says if it is done."""
        overdue = await self.is_overdue()
        if overdue == bool(await state.OWNER_WARNED.get(self._db.read)):
            return
        text = "Byline is reading arXiv again, and is posting what it missed."
        if overdue:
            text = (
                f"Byline has had no good poll for over a day. {await state.POLL_PROBLEM.get(self._db.read) or ''}\n"
                "It keeps trying, and will post the missed papers afterwards. “byline doctor” checks each part."
            )
        if await tell(text):
            async with self._db.transaction() as tx:
                await state.OWNER_WARNED.set(tx, overdue)
