"""`byline run`."""

import asyncio
import logging
import signal
from contextlib import suppress

from bot import app, runtime
from bot.chat.transport import TokenError
from bot.cli import terminal
from config.settings import Settings

log = logging.getLogger(__name__)


async def run(settings: Settings) -> None:
    if not settings.token:
        raise terminal.UsageError(terminal.NO_TOKEN)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", force=True)
    logging.getLogger("bot").setLevel(logging.INFO)
    bot = asyncio.create_task(app.run(settings, settings.token))
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # on Windows
            asyncio.get_running_loop().add_signal_handler(number, bot.cancel)
    runtime.tune()
    try:
        await bot
    except asyncio.CancelledError:
        log.info("Stopped.")
    except TokenError:
        raise terminal.UsageError(terminal.WRONG_TOKEN) from None
