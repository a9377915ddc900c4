"""`byline run` with a timer on its event loop.

SIGUSR1 resets it, and SIGUSR2 prints the longest stall in seconds.
"""

import asyncio
import signal
import time

from bot.cli import run, terminal
from config.settings import Settings

TICK = 0.002


async def run_timed(settings: Settings) -> None:
    stalls: list[float] = []
    loop = asyncio.get_running_loop()
    loop.add_signal_handler(signal.SIGUSR1, stalls.clear)
    loop.add_signal_handler(signal.SIGUSR2, lambda: print(max(stalls), flush=True))
    bot = asyncio.create_task(run.run(settings))
    while not bot.done():
        start = time.perf_counter()
        await asyncio.sleep(TICK)
        stalls.append(time.perf_counter() - start - TICK)
    await bot


if __name__ == "__main__":
    terminal.execute(run_timed)
