"""The use cases that commands call, from Discord or from the terminal."""

import asyncio
from dataclasses import dataclass

from bot.services.authors.namesakes import Namesakes
from bot.services.authors.publications import Publications
from bot.services.diagnostics.status import Monitor
from bot.services.papers.lookup import Lookup
from bot.services.papers.snapshot import Loader
from bot.services.subscriptions.autocomplete import Autocomplete
from bot.services.subscriptions.erasure import Erasure
from bot.services.subscriptions.tracking import Tracking
from bot.services.subscriptions.watchlists import Watchlists
from storage.database import Database


@dataclass(frozen=True)
class Services:
    db: Database
    wake_delivery: asyncio.Event

    # papers
    lookup: Lookup
    loader: Loader

    # diagnostics
    monitor: Monitor

    # authors
    namesakes: Namesakes
    publications: Publications

    # subscriptions
    tracking: Tracking
    watchlists: Watchlists
    autocomplete: Autocomplete
    erasure: Erasure
