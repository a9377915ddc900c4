"""Whether Byline is working."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.arxiv.cooldowns import Outage
from bot.arxiv.errors import advice_on
from bot.arxiv.gate import Gate, Service
from bot.rules.polling import timetable
from bot.rules.text.wording import counted
from bot.services import clock
from bot.services.papers.stats import StatsLookup
from storage import state
from storage.database import Database
from storage.errors import StorageError
from storage.locks import bot_is_running
from storage.models import ids
from storage.models.citations import FetchStatus
from storage.models.destinations import Destination
from storage.papers import papers
from storage.polling import reports
from storage.session import Session
from storage.subscriptions import destinations, subscriptions

PATIENCE = timedelta(days=1)

# Sends a text to the bot's owner, and returns False if it is worth trying again.
TellOwner = Callable[[str], Awaitable[bool]]
# Counts the posts that wait, by destination. Only delivery knows which kinds of post there are.
CountWaiting = Callable[[Session], Awaitable[Mapping[int, int]]]


@dataclass(frozen=True)
class Health:
    good_poll: datetime | None
    problem: str  # why the latest poll failed, or ""
    overdue: bool  # no good poll for a day
    writes_failing: bool
    newest: tuple[str, datetime] | None  # the highest id reported, and when
    next_announcement: datetime
    papers: int
    subscriptions: int
    waiting: dict[Destination, int]  # every destination in use, with its number of waiting posts
    running: bool = True
    citations: FetchStatus | None = None  # None: they are off
    search_outage: Outage | None = None
    unreadable: int = 0  # records that arXiv sent in the last week, and Byline skipped
    picks_failed: datetime | None = None  # the latest failure, unless picks have worked since

    @property
    def summary(self) -> str:
        if self.writes_failing:
            return (
                "Byline cannot write to its database, so nothing is saved or posted. "
                "Its log tells its operator why. Papers are delayed, not lost."
            )
        if self.overdue:
            return "No poll has succeeded for over a day. Papers are delayed, not lost."
        if self.problem:
            return "The last poll failed, and Byline is retrying. Papers are delayed, not lost."
        if not self.good_poll:
            return "The first poll has not finished yet."
        return "Byline is up to date with arXiv."

    @property
    def needs_operator(self) -> bool:
        return self.overdue or self.writes_failing

    @property
    def advice(self) -> str:
        """What the operator should do about `problem`, if waiting may not mend it."""
        return advice_on(self.problem)

    @property
    def paused(self) -> list[Destination]:
        with_posts = [destination for destination, count in self.waiting.items() if count]
        return [destination for destination in with_posts if destination.paused]


def describe_search(outage: Outage, when: str) -> str:
    """What a failing search means for users. `when` is the outage's start, in words."""
    return (
        f"arXiv's search is failing ({outage.cause}). First failure: {when}. "
        "New papers are still posted, but lists of earlier papers may be incomplete."
    )


def describe_picks(when: str) -> str:
    """What a failure of picks means for users. `when` is its time, in words."""
    return (
        f"Choosing picks or similar papers is failing. Last failure: {when}. "
        "Byline's log has the cause. Due picks are tried again, and other posts are not affected."
    )


def describe_unreadable(count: int) -> str:
    return (
        f"Byline skipped {counted(count, 'unreadable record')} from arXiv in the last week. "
        "It asks again for any new paper among them. Its log has the details."
    )


async def note_unreadable(db: Database, paper_ids: Collection[str]) -> None:
    """Count these records in the status for a week."""
    if paper_ids:
        async with db.transaction() as tx:
            await reports.note_unreadable(tx, paper_ids, clock.now())


class OwnerWarning:
    """Tells the owner once that a fault has begun and once that it is over, across restarts."""

    def __init__(self, db: Database, stored: state.Slot[bool], recovery: str) -> None:
        self._db = db
        self._stored = stored
        self._recovery = recovery
        self._is_given: bool | None = None  # also kept here, in case it cannot be stored

    async def update(self, warning: str, tell: TellOwner) -> None:
        """`warning` describes the fault, or is "" while there is none."""
        stored = bool(await self._stored.get(self._db.read))
        if self._is_given is None:
            self._is_given = stored
        if bool(warning) != self._is_given and await tell(warning or self._recovery):
            self._is_given = bool(warning)
        if self._is_given != stored:
            async with self._db.transaction() as tx:
                await self._stored.set(tx, self._is_given)


class Monitor:
    """The health of the bot, for /status, /healthz, the terminal and its owner."""

    def __init__(
        self, db: Database, gate: Gate, stats: StatsLookup, count_waiting: CountWaiting
    ) -> None:
        self._count_waiting = count_waiting
        self._db = db
        self._gate = gate
        self._stats = stats
        self._poll_warning = OwnerWarning(
            db,
            state.OWNER_WARNED,
            recovery="Byline is reading arXiv again, and is posting what it missed.",
        )
        self._search_warning = OwnerWarning(
            db,
            state.OWNER_WARNED_OF_SEARCH,
            recovery="arXiv's search works again, and Byline is completing its lists.",
        )

    async def read(self, owner: int | None) -> Health:
        """The status as one server or user may see it; for None, as the operator may."""
        db = self._db.read
        counts = await self._count_waiting(db)
        in_use = await destinations.in_use(db, owner)
        return Health(
            good_poll=await state.GOOD_POLL.get(db),
            problem=await state.POLL_PROBLEM.get(db) or "",
            overdue=await self.is_overdue(),
            writes_failing=bool(self._db.alarm.problem),
            newest=await self._newest_paper(),
            next_announcement=timetable.next_announcement(clock.now()),
            papers=await papers.count(db),
            subscriptions=await subscriptions.count(db, owner),
            waiting={destination: counts.get(destination.id, 0) for destination in in_use},
            citations=await self._stats.status(),
            search_outage=self._gate.outage(Service.SEARCH),
            picks_failed=await state.PICKS_FAILED.get(db),
            unreadable=len(await reports.unreadable(db, clock.now())),
        )

    async def read_from_outside(self) -> Health:
        """The operator's status, as far as a process other than the bot can know it."""
        return replace(
            await self.read(None),
            running=bot_is_running(self._db.path),
            writes_failing=self._db.alarm.is_set_elsewhere(),
        )

    async def checks(self) -> dict[str, bool]:
        """Whether polling and the database are well, under their names in /healthz."""
        try:
            overdue = await self.is_overdue()
        except StorageError:
            return {"polling": False, "database": False}
        return {"polling": not overdue, "database": not self._db.alarm.problem}

    async def is_overdue(self) -> bool:
        db = self._db.read
        since = await state.GOOD_POLL.get(db) or await state.FIRST_START.get(db)
        return since is not None and clock.now() - since > PATIENCE

    async def warn_owner(self, tell: TellOwner) -> None:
        """Say once that polls, or the search, have failed for a day, and once that they work."""
        await self._poll_warning.update(await self._describe_failing_polls(), tell)
        if await state.POLL_PROBLEM.get(self._db.read):
            return  # while arXiv fails altogether, one warning is enough
        outage = self._gate.outage(Service.SEARCH)
        if not outage:
            await self._search_warning.update("", tell)
        elif clock.now() - outage.since > PATIENCE:
            description = describe_search(outage, f"{outage.since:%d %b %H:%M} UTC")
            await self._search_warning.update(f"{description} {advice_on(outage.cause)}", tell)

    async def watch_writes(self, tell: TellOwner, seconds: float) -> None:
        """Run for ever. After a write has failed, try another at this interval until one works.

        The owner is told once if the trial fails too, and once on recovery.
        """
        alarm = self._db.alarm
        warned = False
        while True:
            await asyncio.sleep(seconds)
            if alarm.problem:
                with suppress(StorageError):
                    await self._db.try_writing()
            if alarm.problem and not warned:
                warned = await tell(f"Byline can neither save nor post. {alarm.problem}")
            elif warned and not alarm.problem:
                warned = not await tell("Byline can write to its database again.")

    async def _newest_paper(self) -> tuple[str, datetime] | None:
        newest = await reports.newest(self._db.read)
        if not newest:
            return None
        key, reported_at = newest
        return ids.id_of(key), reported_at

    async def _describe_failing_polls(self) -> str:
        if not await self.is_overdue():
            return ""
        problem = self._db.alarm.problem or await state.POLL_PROBLEM.get(self._db.read) or ""
        lines = [
            f"Byline has had no good poll for over a day. {problem}",
            advice_on(problem),
            "It keeps trying, and will post the missed papers afterwards. "
            "“byline doctor” checks each part.",
        ]
        return "\n".join(filter(None, lines))
