"""`byline status`."""

import sys
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from bot import wiring
from bot.arxiv.errors import advice_on
from bot.cli import terminal
from bot.rules.polling.timetable import QUIET_DAYS
from bot.services import clock
from bot.services.diagnostics import citations
from bot.services.diagnostics.backup import require_database
from bot.services.diagnostics.status import (
    Health,
    describe_picks,
    describe_search,
    describe_unreadable,
)
from config.settings import Settings
from storage.models.destinations import PlaceKind


async def run(settings: Settings) -> None:
    require_database(settings.database)
    async with wiring.open_services(settings) as services:
        health = await services.monitor.read_from_outside()
    for label, value in _lines(health, settings.database):
        print(f"{label + ':':19}{terminal.inert(value)}")
    if health.needs_operator:
        sys.exit(1)


def _lines(health: Health, database: Path) -> Iterator[tuple[str, str]]:
    """Each label with its value."""
    if health.running:
        yield "Bot", f"running. {health.summary}"
    else:
        yield "Bot", "not running"
    yield (
        "Database",
        f"{database} ({health.papers:,} papers, {health.subscriptions:,} subscriptions)",
    )
    yield "Last good poll", _moment(health.good_poll)
    if health.problem:
        yield "Last failure", f"{health.problem} {health.advice}".strip()
    if outage := health.search_outage:
        description = describe_search(outage, _moment(outage.since))
        yield "Search", f"{description} {advice_on(outage.cause)}".strip()
    if health.unreadable:
        yield "Skipped", describe_unreadable(health.unreadable)
    yield "Newest paper seen", _newest_paper(health)
    yield "Next announcement", f"{_moment(health.next_announcement)}. {QUIET_DAYS}"
    yield "Waiting posts", f"{sum(health.waiting.values()):,}"
    if health.citations:
        yield "Citations", citations.for_operator(health.citations, clock.now())
    if health.picks_failed:
        yield "Picks", describe_picks(_moment(health.picks_failed))
    for destination in health.paused:
        kind = "user" if destination.place.kind is PlaceKind.DM else "channel"
        yield "Paused", f"{kind} {destination.place.id}: {destination.paused}"


def _newest_paper(health: Health) -> str:
    if not health.newest:
        return "none yet"
    paper_id, reported_at = health.newest
    return f"{paper_id}, at {_moment(reported_at)}"


def _moment(when: datetime | None) -> str:
    if not when:
        return "none yet"
    return f"{when.astimezone():%a %d %b %Y %H:%M %Z}"
