"""`byline doctor`."""

import asyncio
import shutil
import sys
from collections.abc import AsyncIterator, Awaitable
from pathlib import Path
from tempfile import TemporaryDirectory

import seeds
from bot import wiring
from bot.arxiv.client import Arxiv
from bot.arxiv.errors import ArxivError, BlockedError, NoRecordsError
from bot.arxiv.turns import Priority
from bot.chat import checkup, transport
from bot.chat.client import TokenError
from bot.cli import terminal
from bot.errors import OperatorError
from bot.rules.wording import counted
from config.settings import Settings
from storage import destinations, schema
from storage.errors import StorageError
from storage.models.destinations import Place

LOW_DISK_BYTES = 200 << 20

Finding = tuple[bool, str, str]  # whether it is well, the part, and what was found


async def run(settings: Settings) -> None:
    healthy = True
    async for well, part, text in _findings(settings):
        print(f"{'ok  ' if well else 'FAIL'}  {part}: {terminal.inert(text)}", flush=True)
        healthy &= well
    sys.exit(0 if healthy else 1)


async def _findings(settings: Settings) -> AsyncIterator[Finding]:
    with TemporaryDirectory() as folder:
        yield (database := await _database(settings))
        if not database[0]:  # the other checks still need one
            settings = settings.model_copy(update={"database": Path(folder) / "stand-in.db"})
        async with wiring.open_core(settings) as core:
            places = [destination.place for destination in await destinations.in_use(core.db.read, None)]
            async for finding in _arxiv(core.arxiv):
                yield finding
    for finding in await _discord(settings, places):
        yield finding


async def _database(settings: Settings) -> Finding:
    path = settings.database
    try:
        async with wiring.open_core(settings) as core, core.db.transaction():
            pass
        await asyncio.to_thread(schema.verify, path)
    except StorageError as error:
        return False, "Database", str(error)
    if (free := shutil.disk_usage(path).free) < LOW_DISK_BYTES:
        return False, "Database", f"the disk of {path} has only {free >> 20} MB free. Free some space."
    return True, "Database", f"{path} is sound."


async def _arxiv(arxiv: Arxiv) -> AsyncIterator[Finding]:
    known = seeds.read()[-1]["id"]
    yield await _service("arXiv's stream", "OAI", arxiv.oai.raw_record(known))
    yield await _service("arXiv's search", "API", arxiv.search.by_ids([known], Priority.POLL))
    yield await _service("arXiv's feeds", "RSS", arxiv.feeds.read(["econ"]))


async def _service(part: str, setting: str, request: Awaitable[object]) -> Finding:
    try:
        await request
    except NoRecordsError:
        pass
    except ArxivError as error:
        advice = f"If it lasts, check the network and BYLINE_ARXIV_{setting}_URL. Byline catches up by itself."
        if isinstance(error, BlockedError):
            advice = "arXiv has blocked this address. Stop other programs that use it, and write to arXiv's help desk."
        return False, part, f"{error} {advice}"
    return True, part, "answers."


async def _discord(settings: Settings, places: list[Place]) -> list[Finding]:
    if not (token := terminal.token_of(settings)):
        return [(False, "Token", f"DISCORD_TOKEN is not set. To get one:\n{terminal.TOKEN_STEPS}")]
    transport.configure(settings.discord_api_url, settings.discord_gateway_url)
    try:
        name, problems = await checkup.check(token, places)
    except TokenError as error:
        return [(False, "Token", f"{error} To get a new one:\n{terminal.TOKEN_STEPS}")]
    except OperatorError as error:
        return [(False, "Discord", str(error))]
    channels = [(False, "Channels", problem) for problem in problems]
    return [
        (True, "Token", f"belongs to {name}."),
        *(channels or [(True, "Channels", f"{counted(len(places), 'place')} checked.")]),
    ]
