"""The running bot: its jobs, their schedule, and shutting down."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from apscheduler.executors.debug import DebugExecutor
from apscheduler.schedulers.asyncio import AsyncIOScheduler
from apscheduler.triggers.base import BaseTrigger
from apscheduler.triggers.combining import OrTrigger
from apscheduler.triggers.cron import CronTrigger
from apscheduler.triggers.interval import IntervalTrigger

from bot import healthz, runtime, wiring
from bot.chat import client, transport
from bot.rules.polling import timetable
from bot.services.citations import pruning as citation_pruning
from bot.services.citations.planning import Planner
from bot.services.citations.refresher import Refresher
from bot.services.delivery.dispatcher import Dispatcher
from bot.services.papers import pruning
from bot.services.polling.poller import Poller
from config.settings import Settings
from storage.errors import StorageError

log = logging.getLogger(__name__)

PRUNING_HOUR = 12  # Eastern, far from the announcement


async def run(settings: Settings, token: str) -> None:
    """Run the bot until it is cancelled."""
    transport.configure(settings.discord_api_url, settings.discord_gateway_url)
    async with wiring.open_core(settings, as_bot=True) as core:
        poller = Poller(core.db, core.arxiv, core.backoff)
        await poller.mark_start()
        monitor = core.services.monitor
        async with (
            client.logged_in(core.services, token, core.backoff) as bot,
            healthz.serving(monitor, settings.health_host, settings.health_port, bot.is_ready),
        ):
            await _run_jobs(settings, core, poller, bot)


async def _run_jobs(settings: Settings, core: wiring.Core, poller: Poller, bot: client.Bot) -> None:
    monitor = core.services.monitor
    polled = asyncio.Event()

    async def after_attempt() -> None:
        core.wake_delivery.set()
        polled.set()
        await monitor.warn_owner(bot.tell_owner)

    async def poll() -> None:
        # First, so that the poll finds the new papers of the import's authors.
        await core.services.watchlists.importer.finish_interrupted()
        await poller.poll(after_attempt)
        await core.db.empty_caches()

    daily = CronTrigger(hour=PRUNING_HOUR, timezone=timetable.EASTERN)
    jobs = [
        bot.serve(),
        Dispatcher(core.db, bot.sender, core.backoff, core.wake_delivery).run(),
        core.backfill.backlog.run(),
        core.picker.run(polled),
        monitor.watch_writes(bot.tell_owner, core.backoff.first),
        _recurring(poll_trigger(settings.poll_seconds), poll),
        _recurring(daily, partial(_prune, settings, core)),
    ]
    if settings.citations:
        jobs.append(new_refresher(core).run(after_refresh=runtime.release_memory))
    await _until_one_ends(*jobs)


async def _prune(settings: Settings, core: wiring.Core) -> None:
    await core.services.erasure.finish()
    await pruning.prune(core.db, settings.keep_days)
    await citation_pruning.prune(core.db)


def new_refresher(core: wiring.Core) -> Refresher:
    planner = Planner(
        core.db, core.services.namesakes, core.services.own_papers, core.services.stats
    )
    return Refresher(core.db, core.scholar, planner, core.retrier, core.backoff, core.wake_delivery)


def poll_trigger(seconds: float | None) -> BaseTrigger:
    """A fixed interval, or for None arXiv's timetable."""
    if seconds:
        return IntervalTrigger(seconds=seconds, timezone="UTC")
    triggers = [
        CronTrigger(day_of_week=days, hour=hours, timezone=timetable.EASTERN)
        for days, hours in timetable.POLL_TIMES
    ]
    return OrTrigger(triggers)


async def _recurring(trigger: BaseTrigger, work: Callable[[], Awaitable[None]]) -> None:
    """Do the work now, and again whenever the trigger fires, unless it is still running then.

    The scheduler only signals, so the work runs in this task and ends before the database closes.
    """
    due = asyncio.Event()
    in_place = {"default": DebugExecutor()}
    scheduler = AsyncIOScheduler(timezone="UTC", executors=in_place)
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
