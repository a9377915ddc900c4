"""The first DM to a user. Only a real message shows whether their DMs are open."""

from collections.abc import Awaitable, Callable

from bot.services.subscriptions import removals, subscribing
from storage.database import Database
from storage.models.destinations import Place
from storage.subscriptions import destinations

GREETING = (
    "New papers by the authors you follow will arrive here. "
    "/settings here picks a digest, and /forget stops all."
)


class Greeter:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._greeting: set[int] = set()  # so that two commands at once greet a user once

    async def greet(self, user: int, tell: Callable[[int, str], Awaitable[int]]) -> None:
        """Send the greeting, unless the user's DMs are known to be open.

        `tell` sends a text to a user, and returns the id of the DM channel.
        """
        if user in self._greeting:
            return
        self._greeting.add(user)
        try:
            known = await destinations.at_place(self._db.read, user)
            if known and known.dm_channel and not known.paused:
                return
            removals.check_place(Place.dm(user))
            channel = await tell(user, GREETING)
            async with self._db.transaction() as tx:
                destination = await subscribing.destination_for(tx, Place.dm(user))
                await destinations.set_dm_channel(tx, destination.id, channel)
        finally:
            self._greeting.discard(user)
