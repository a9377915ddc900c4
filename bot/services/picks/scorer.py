"""Scoring papers for picks and Similar. The work is done by `scoring.py`, in a child process."""

from collections.abc import Collection
from pathlib import Path
from typing import Any, cast

from bot.child import Child
from bot.rules.picks.model import Interests, Pick
from bot.services import clock

IDLE_SECONDS = 5  # long enough that places which are due together share one process


class Scorer:
    """Calls wait for each other. Each reads the papers as they are stored at that moment.

    A key whose paper is not stored is passed over. A failure is an OperatorError.
    """

    def __init__(self, database: Path) -> None:
        self._database = database
        self._child = Child(IDLE_SECONDS)

    async def pick(
        self,
        interests: Interests,
        candidates: Collection[int],
        limit: int,
    ) -> list[Pick]:
        """The best candidates, in the order to show them: the interests take turns.

        Those that pass come first. Known and unwanted papers are never picked.
        """
        return cast("list[Pick]", await self._call("pick", interests, list(candidates), limit))

    async def explain(self, interests: Interests, key: int) -> Pick | None:
        """How one paper scores, however badly. None if it, or every known paper, is not stored."""
        return cast("Pick | None", await self._call("explain", interests, key))

    async def similar(self, key: int, limit: int) -> list[Pick]:
        """The stored papers that are most like this one, the most alike first."""
        return cast("list[Pick]", await self._call("similar", key, limit))

    async def prepare(self) -> None:
        """Do ahead the work that all places share. Without this, the next call does it."""
        await self._call("prepare")

    async def aclose(self) -> None:
        await self._child.aclose()

    async def _call(self, function: str, *arguments: object) -> Any:
        name = f"bot.services.picks.scoring:{function}"
        return await self._child.call(name, self._database, clock.now(), *arguments)
