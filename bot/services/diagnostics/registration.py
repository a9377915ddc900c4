"""Remembering which slash commands Discord has been sent."""

from collections.abc import Awaitable, Callable

from storage import state
from storage.database import Database
from storage.fingerprints import fingerprint


class Registration:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def renew(
        self,
        definitions: str,
        is_registered: Callable[[], Awaitable[bool]],
        register: Callable[[], Awaitable[object]],
    ) -> None:
        """Register the commands if their definitions have changed, or Discord has lost any.

        Discord limits how many are created in a day, so they are not sent at every start:
        https://discord.com/developers/docs/interactions/application-commands
        """
        current = str(fingerprint(definitions))
        if await state.COMMANDS.get(self._db.read) == current and await is_registered():
            return
        await register()
        async with self._db.transaction() as tx:
            await state.COMMANDS.set(tx, current)
