"""The services that commands call, from Discord or from the terminal."""

import asyncio
from dataclasses import dataclass

from bot.arxiv.client import Arxiv
from bot.rules.backoff import Backoff
from bot.services.authors.backfill import Backfill
from bot.services.authors.namesakes import Namesakes
from bot.services.authors.publications import Publications
from bot.services.papers.lookup import Lookup
from bot.services.subscriptions.tracking import Tracking
from bot.services.subscriptions.watchlists import Watchlists
from storage.database import Database


@dataclass(frozen=True)
class Services:
    db: Database
    arxiv: Arxiv
    backoff: Backoff
    wake_delivery: asyncio.Event
    backfill: Backfill
    lookup: Lookup
    namesakes: Namesakes
    publications: Publications
    tracking: Tracking
    watchlists: Watchlists
