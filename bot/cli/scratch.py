"""Services on a database that is thrown away, for the demo and the doctor."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bot import wiring
from bot.services.bundle import Services
from config.settings import Settings


@asynccontextmanager
async def scratch_services(settings: Settings) -> AsyncIterator[Services]:
    with TemporaryDirectory() as folder:
        elsewhere = settings.model_copy(update={"database": Path(folder) / "scratch.db"})
        async with wiring.open_services(elsewhere) as services:
            yield services
