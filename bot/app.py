"""Opens resources, wires the services, schedules the jobs and shuts down."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager
from typing import Any

from bot import healthz, runtime
from bot.arxiv.client import Arxiv
from bot.arxiv.feeds import Feeds
from bot.arxiv.gate import Pace, open_gate
from bot.arxiv.oai import Oai
from bot.arxiv.quota import Quota
from bot.arxiv.search import Search
from bot.rules import announcements
from bot.rules.backoff import Backoff
from bot.services.authors.backfill import Backfill
from bot.services.authors.namesakes import Namesakes
from bot.services.authors.publications import Publications
from bot.services.bundle import Services
from bot.services.delivery.dispatcher import Dispatcher
from bot.services.diagnostics import status
from bot.services.papers import pruning, store
from bot.services.papers.lookup import Lookup
from bot.services.polling.poller import Poller
from bot.services.subscriptions.tracking import Tracking
from bot.services.subscriptions.watchlists import Watchlists
from config.settings import Settings
from storage.database import open_database, sole_bot
from storage.errors import StorageError

log = logging.getLogger(__name__)


@asynccontextmanager
async def open_services(settings: Settings) -> AsyncIterator[Services]:
    backoff, quota, wake = Backoff(settings.retry_seconds), Quota(), asyncio.Event()
    pace = Pace(settings.arxiv_delay_seconds, settings.arxiv_timeout_seconds, backoff)
    path = settings.database
    async with open_database(path) as db, open_gate(path.with_name(f"{path.name}.gate"), pace) as gate:
        await store.prepare(db)
        search = Search(gate, settings.arxiv_api_url, settings.arxiv_author_url)
        arxiv = Arxiv(gate, search, Oai(gate, settings.arxiv_oai_url), Feeds(gate, settings.arxiv_rss_url))
        lookup = Lookup(db, search, quota, settings.keep_days)
        namesakes = Namesakes(db, search, lookup, quota)
        async with aclosing(Backfill(db, arxiv, quota, backoff)) as backfill:
            publications, tracking = Publications(db, backfill, namesakes), Tracking(db, namesakes, wake)
            watchlists = Watchlists(db, backfill, namesakes)
            yield Services(db, arxiv, backoff, wake, backfill, lookup, namesakes, publications, tracking, watchlists)


async def run(settings: Settings, token: str) -> None:
    """The bot, until it is cancelled."""
    from bot.chat import client, transport

    transport.configure(settings.discord_api_url, settings.discord_gateway_url)
    with sole_bot(settings.database):
        async with open_services(settings) as services:
            poller = Poller(services.db, services.arxiv, services.backoff)
            await poller.mark_start()
            async with (
                client.logged_in(services, token) as bot,
                healthz.serving(services.db, settings.health_host, settings.health_port, bot.is_ready),
            ):

                async def after_attempt() -> None:
                    services.wake_delivery.set()
                    await status.warn_owner(services.db, bot.tell_owner)

                await _until_one_ends(
                    bot.serve(),
                    Dispatcher(services.db, bot.sender, services.backoff, services.wake_delivery).run(),
                    services.backfill.run_backlog(),
                    _recurring(poll_trigger(settings.poll_seconds), lambda: poller.poll(after_attempt)),
                    _recurring(_daily(), lambda: pruning.prune(services.db, settings.keep_days)),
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
