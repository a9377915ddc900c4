"""The running bot: its jobs, their schedule, and shutting down."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from bot import healthz, runtime, wiring
from bot.rules import announcements
from bot.services.delivery.dispatcher import Dispatcher
from bot.services.papers import pruning
from bot.services.polling.poller import Poller
from config.settings import Settings
from storage.database import sole_bot
from storage.errors import StorageError

log = logging.getLogger(__name__)


async def run(settings: Settings, token: str) -> None:
    """The bot, until it is cancelled."""
    from bot.chat import client, transport

    transport.configure(settings.discord_api_url, settings.discord_gateway_url)
    with sole_bot(settings.database):
        async with wiring.open_core(settings) as core:
            poller = Poller(core.db, core.arxiv, core.backoff)
            await poller.mark_start()
            async with (
                client.logged_in(core.services, token, core.backoff) as bot,
                healthz.serving(core.services.monitor, settings.health_host, settings.health_port, bot.is_ready),
            ):

                async def after_attempt() -> None:
                    core.wake_delivery.set()
                    await core.services.monitor.warn_owner(bot.tell_owner)

                await _until_one_ends(
                    bot.serve(),
                    Dispatcher(core.db, bot.sender, core.backoff, core.wake_delivery).run(),
                    core.backfill.run_backlog(),
                    _recurring(poll_trigger(settings.poll_seconds), lambda: poller.poll(after_attempt)),
                    _recurring(_daily(), lambda: pruning.prune(core.db, settings.keep_days)),
                )


def poll_trigger(seconds: float | None) -> Any:
    from apscheduler.triggers.combining import OrTrigger
    from apscheduler.triggers.cron import CronTrigger
    from apscheduler.triggers.interval import IntervalTrigger

    if seconds:
        return IntervalTrigger(seconds=seconds, timezone="UTC")
    zone = announcements.EASTERN
    return OrTrigger([CronTrigger(day_of_week=d, hour=h, timezone=zone) for d, h in announcements.POLL_TIMES])


def _daily() -> Any:
    from apscheduler.triggers.cron import CronTrigger

    return CronTrigger(hour=12, timezone=announcements.EASTERN)  # far from the announcement


async def _recurring(trigger: Any, work: Callable[[], Awaitable[None]]) -> None:
    """Do the work now, and whenever the trigger fires while it is idle.

    The job only signals, so that the work runs in this task and has ended before the database closes.
    """
    from apscheduler.executors.debug import DebugExecutor
    from apscheduler.schedulers.asyncio import AsyncIOScheduler

    due = asyncio.Event()
    scheduler = AsyncIOScheduler(timezone="UTC", executors={"default": DebugExecutor()})  # calls a job in place
    scheduler.add_job(due.set, trigger, misfire_grace_time=None)
    scheduler.start()
    try:
        while True:
            try:
                await work()
            except StorageError as error:
                log.error("%s", error)
            runtime.release_memory()
            due.clear()
            await due.wait()
    finally:
        scheduler.shutdown(wait=False)


async def _until_one_ends(*jobs: Awaitable[None]) -> None:
    tasks = [asyncio.ensure_future(job) for job in jobs]
    try:
        await next(asyncio.as_completed(tasks))
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
