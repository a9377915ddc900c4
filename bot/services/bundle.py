"""The services that commands call, from Discord or from the terminal."""

import asyncio
from dataclasses import dataclass

from bot.arxiv.client import Arxiv
from bot.rules.backoff import Backoff
from bot.services.catalog import Catalog
from bot.services.fetching import Fetcher
from bot.services.library import Library
from bot.services.namesakes import Namesakes
from bot.services.tracking import Tracking
from bot.services.watchlists import Watchlists
from storage.database import Database


@dataclass(frozen=True)
class Services:
    db: Database
    arxiv: Arxiv
    backoff: Backoff
    wake_delivery: asyncio.Event
    fetcher: Fetcher
    library: Library
    namesakes: Namesakes
    catalog: Catalog
    tracking: Tracking
    watchlists: Watchlists
