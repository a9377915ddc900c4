"""Remembering which slash commands Discord has been sent."""

from collections.abc import Awaitable, Callable
from hashlib import sha256

from storage import state
from storage.database import Database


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
        digest = sha256(definitions.encode()).hexdigest()
        if await state.COMMANDS.get(self._db.read) == digest and await is_registered():
            return
        await register()
        async with self._db.transaction() as tx:
            await state.COMMANDS.set(tx, digest)
