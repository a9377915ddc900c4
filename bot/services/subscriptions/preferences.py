"""How each channel or user wants its papers delivered."""

import asyncio
from dataclasses import replace
from datetime import datetime
from typing import Any

from bot.rules.delivery import digests
from bot.services import clock
from bot.services.subscriptions import reminders, subscribing
from storage.database import Database
from storage.delivery import outbox
from storage.models.destinations import Place, Preferences
from storage.subscriptions import destinations


class PlacePreferences:
    def __init__(self, db: Database, wake_delivery: asyncio.Event) -> None:
        self._db = db
        self._wake_delivery = wake_delivery

    async def configure(self, place: Place, **changes: Any) -> tuple[Preferences, datetime | None]:
        """Change some of a place's `Preferences`. Return them all, and when the next digest is due.

        Waiting posts stay, and go out by the new preferences. Without changes, nothing is stored.
        """
        if changes:
            await self._change(place, changes)
            self._wake_delivery.set()
        destination = await destinations.at_place(self._db.read, place.id)
        if not destination:
            return Preferences(), None
        return destination.preferences, destination.digest_due

    async def pinged_roles(self, server: int) -> dict[Place, set[int]]:
        return await destinations.pinged_roles(self._db.read, server)

    async def _change(self, place: Place, changes: dict[str, Any]) -> None:
        now = clock.now()
        async with self._db.transaction() as tx:
            destination = await subscribing.destination_for(tx, place)
            old = destination.preferences
            new = replace(old, **changes)
            due = destination.digest_due
            if new.schedule != old.schedule:
                await outbox.unbatch(tx, destination.id, now)
                due = digests.next_due(new, now)
            await destinations.configure(tx, destination.id, new, due)
            if new.for_picks.schedule != old.for_picks.schedule:
                picks_due = digests.next_due(new.for_picks, now)
                await destinations.set_picks_due(tx, destination.id, picks_due)
            if (new.at, new.timezone) != (old.at, old.timezone):
                await reminders.retime(tx, destination)
            if new.doubtful != old.doubtful:
                await outbox.withdraw_unwanted(tx, destination.id)
