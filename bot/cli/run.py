"""`byline run`."""

import asyncio
import logging
import signal
from contextlib import suppress

from bot import app, runtime
from bot.cli import terminal
from config.settings import Settings


async def run(settings: Settings) -> None:
    if not (token := terminal.token_of(settings)):
        raise terminal.UsageError(f"DISCORD_TOKEN is not set. To get one:\n{terminal.TOKEN_STEPS}")
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", force=True)
    logging.getLogger("bot").setLevel(logging.INFO)
    bot = asyncio.create_task(app.run(settings, token))
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # on Windows
            asyncio.get_running_loop().add_signal_handler(number, bot.cancel)
    from bot.chat.client import TokenError

    runtime.tune()
    try:
        await bot
    except asyncio.CancelledError:
        logging.getLogger(__name__).info("Stopped.")
    except TokenError as error:
        raise terminal.UsageError(f"{error} To get a new one:\n{terminal.TOKEN_STEPS}") from None
