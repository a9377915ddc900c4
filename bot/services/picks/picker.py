"""The job that writes each place's post of picks when it is due.

Scoring takes seconds, so it is done here and not by a delivery worker, which only finds the
finished post in its queue.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime, timedelta

from bot.errors import BylineError
from bot.rules.backoff import Backoff
from bot.rules.delivery import digests
from bot.services import clock
from bot.services.picks.choosing import Chooser
from bot.services.picks.interests import InterestsReader
from bot.services.viewer import OPERATOR
from storage import state
from storage.database import Database
from storage.delivery import prepared
from storage.errors import StorageError
from storage.models.destinations import Destination, PicksMode
from storage.models.picks import PickedPaper, PicksPost
from storage.picks import candidates
from storage.subscriptions import destinations

log = logging.getLogger(__name__)

MAX_POSTED = 5
LOOK_BACK = timedelta(days=8)  # at most: a week, and a day in case its post is late
# How long a post may wait for a channel that refuses it. By then there are newer picks.
SHELF_LIFE = {PicksMode.DAILY: timedelta(days=1), PicksMode.WEEKLY: timedelta(days=7)}
PREPARE_EVERY = timedelta(hours=1)  # which costs little unless the day's papers have come
LONGEST_SLEEP_SECONDS = 60.0  # a setting may have changed, or the machine been suspended


class Picker:
    def __init__(
        self,
        db: Database,
        interests: InterestsReader,
        chooser: Chooser,
        backoff: Backoff,
        wake_delivery: asyncio.Event,
    ) -> None:
        self._db = db
        self._interests = interests
        self._chooser = chooser
        self._backoff = backoff
        self._wake_delivery = wake_delivery
        self._failures = Counter[int]()  # in a row, by destination
        self._retry_at: dict[int, datetime] = {}
        self._prepared_at = clock.now()

    async def run(self, polled: asyncio.Event) -> None:
        """Pick for ever. It waits for the first poll, so that late picks miss no paper."""
        await polled.wait()
        while True:
            polled.clear()
            try:
                await self.prepare_if_due()
                seconds = await self.pick_due()
            except StorageError as error:
                log.error("%s", error)
                seconds = self._backoff.first
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await polled.wait()

    async def prepare_if_due(self) -> None:
        """Keep the scorer's cache fresh, if any place has picks turned on."""
        if clock.now() - self._prepared_at < PREPARE_EVERY:
            return
        self._prepared_at = clock.now()
        if await destinations.with_picks(self._db.read):
            try:
                await self._chooser.prepare()
            except BylineError as error:
                log.error("Preparing picks failed: %s", error)

    async def pick_due(self) -> float:
        """Queue the posts that are due. Return the seconds until it is worth looking again."""
        scheduled = {
            destination: destination.picks_due
            for destination in await destinations.with_picks(self._db.read)
            if destination.picks_due
        }
        due_times = {
            each: max(at, self._retry_at.get(each.id, at)) for each, at in scheduled.items()
        }
        now = clock.now()
        if due := [destination for destination, at in due_times.items() if at <= now]:
            await self._pick_for_all(due)
            # Last, and for those that still wait too, since any success clears the note.
            if any(each.id in self._retry_at for each in scheduled if scheduled[each] <= now):
                await self._chooser.note_failure()
            return 0
        waits = [(at - now).total_seconds() for at in due_times.values()]
        return min([*waits, LONGEST_SLEEP_SECONDS])

    async def _pick_for_all(self, due: list[Destination]) -> None:
        """A place that fails is tried again later, and does not hold up the others."""
        # A poll that is under way has yet to judge its papers, so they are left for the next time.
        until = await state.POLL_ENDED.get(self._db.read) or clock.now()
        arrivals = await candidates.arrivals(self._db.read, clock.now() - LOOK_BACK)
        for destination in due:
            try:
                picks = await self._choose(destination, arrivals, until)
                await self._queue(destination, picks, until)
            except Exception as error:
                is_a_bug = not isinstance(error, BylineError)
                log.error("Picks for %s failed: %s", destination.place.id, error, exc_info=is_a_bug)
                self._postpone(destination)
            else:
                del self._failures[destination.id]
                self._retry_at.pop(destination.id, None)

    def _postpone(self, destination: Destination) -> None:
        self._failures[destination.id] += 1
        wait = self._backoff.wait(self._failures[destination.id])
        self._retry_at[destination.id] = clock.now() + timedelta(seconds=wait)

    async def _choose(
        self, destination: Destination, arrivals: Mapping[int, float], until: datetime
    ) -> list[PickedPaper]:
        """Each paper has one chance, so a quiet day is not filled with earlier days' runners-up."""
        start = destination.picked_until.timestamp() if destination.picked_until else 0
        end = until.timestamp()
        new = [key for key, arrived in arrivals.items() if start < arrived <= end]
        if not new:
            return []
        viewer = OPERATOR.within(destination.place.owner)
        interests = await self._interests.settled(destination.place, destination, viewer)
        return await self._chooser.best(
            viewer, destination, interests, new, MAX_POSTED, must_pass=True
        )

    async def _queue(
        self, destination: Destination, picks: list[PickedPaper], until: datetime
    ) -> None:
        """Queue the post and move on to the next time, unless the setting has changed meanwhile."""
        now = clock.now()
        async with self._db.transaction() as tx:
            current = await destinations.get(tx, destination.id)
            if not current or current.picks_due != destination.picks_due:
                return
            schedule = current.preferences.for_picks
            await destinations.set_picks_due(tx, current.id, digests.next_due(schedule, now))
            await destinations.set_picked_until(tx, current.id, until)
            if not picks:
                return
            due = digests.last_due(schedule, now)
            expires = now + SHELF_LIFE[current.preferences.picks]
            post = PicksPost(tuple(picks), current.place, due=due, expires=expires)
            await prepared.add(tx, current.id, post)
        self._wake_delivery.set()
