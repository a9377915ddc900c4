"""Opening the database and the gate, and building the services on them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass
from functools import partial

from bot.arxiv.client import Arxiv
from bot.arxiv.feeds import Feeds
from bot.arxiv.gate import Pace, open_gate
from bot.arxiv.oai import Oai
from bot.arxiv.quota import Quota
from bot.arxiv.search import Search
from bot.rules.backoff import Backoff
from bot.scholar.client import Scholar, open_scholar
from bot.services.authors.backfill import Backfill
from bot.services.authors.browsing import Browsing
from bot.services.authors.exporting import Exporter
from bot.services.authors.group import GroupLists
from bot.services.authors.namesakes import Namesakes
from bot.services.authors.own_papers import OwnPapersReader
from bot.services.authors.publications import Publications
from bot.services.authors.resolving import Resolver
from bot.services.authors.suggestions import Suggestions
from bot.services.authors.summary import Summaries
from bot.services.authors.workload import Workload
from bot.services.bundle import Services
from bot.services.citations.cited_by import CitedBy
from bot.services.citations.retrying import Retrier
from bot.services.delivery.dispatcher import waiting_counts
from bot.services.delivery.replay import Replay
from bot.services.delivery.sent import SentPosts
from bot.services.diagnostics.doctor import Doctor
from bot.services.diagnostics.registration import Registration
from bot.services.diagnostics.status import Monitor, note_unreadable
from bot.services.diagnostics.why import Explainer
from bot.services.papers import store
from bot.services.papers.lookup import Lookup
from bot.services.papers.mirror import Mirror
from bot.services.papers.searching import PaperSearch
from bot.services.papers.snapshot import Loader
from bot.services.papers.stats import StatsLookup
from bot.services.picks.choosing import Chooser
from bot.services.picks.interests import InterestsReader
from bot.services.picks.picker import Picker
from bot.services.picks.picks import Picks
from bot.services.picks.scorer import Scorer
from bot.services.picks.why import PickExplainer
from bot.services.subscriptions.autocomplete import Autocomplete
from bot.services.subscriptions.choices import Choices
from bot.services.subscriptions.confirmations import Confirmations
from bot.services.subscriptions.erasure import Erasure
from bot.services.subscriptions.feedback import Feedback
from bot.services.subscriptions.greeting import Greeter
from bot.services.subscriptions.meetings import Meetings
from bot.services.subscriptions.other_names import OtherNames
from bot.services.subscriptions.preferences import PlacePreferences
from bot.services.subscriptions.reading import Reading
from bot.services.subscriptions.records import Records
from bot.services.subscriptions.review import Review
from bot.services.subscriptions.servers import Servers
from bot.services.subscriptions.topics import Topics
from bot.services.subscriptions.tracking import Tracking
from bot.services.subscriptions.undoing import Undoing
from bot.services.subscriptions.watchlists import Watchlists
from config.settings import Settings
from storage.database import Database, open_database


@dataclass(frozen=True)
class Core:
    """The services, with the resources that only background jobs use directly."""

    services: Services
    db: Database
    arxiv: Arxiv
    scholar: Scholar
    retrier: Retrier  # spaces all requests to Semantic Scholar
    backoff: Backoff
    backfill: Backfill
    wake_delivery: asyncio.Event
    picker: Picker


@asynccontextmanager
async def open_services(settings: Settings) -> AsyncIterator[Services]:
    """The use cases alone, for a terminal command."""
    async with open_core(settings) as core:
        yield core.services


@asynccontextmanager
async def open_core(settings: Settings, *, as_bot: bool = False) -> AsyncIterator[Core]:
    backoff = Backoff(settings.retry_seconds)
    quota = Quota()
    wake_delivery = asyncio.Event()
    async with (
        open_database(settings.database, as_bot=as_bot) as db,
        _open_arxiv(settings, backoff, db) as arxiv,
        open_scholar(settings.semantic_scholar_url, settings.scholar_key) as scholar,
        aclosing(Backfill(db, arxiv, quota, backoff)) as backfill,
        aclosing(Scorer(settings.database)) as scorer,
    ):
        await store.prepare(db)
        lookup = Lookup(db, arxiv, quota)
        stats = StatsLookup(db, enabled=settings.citations)
        retrier = Retrier(db, settings.scholar_delay, backoff)
        workload = Workload()
        search = PaperSearch(db, arxiv.search, quota, settings.keep_days)
        resolver = Resolver(db, arxiv.search, lookup, quota)
        namesakes = Namesakes(db, workload)
        suggestions = Suggestions(db, settings.keep_days)
        own_papers = OwnPapersReader(db, namesakes, workload)
        publications = Publications(db, backfill, own_papers, suggestions)
        tracking = Tracking(db, resolver, namesakes, wake_delivery)
        other_names = OtherNames(db, tracking, resolver, namesakes, backfill)
        choices = Choices(db, namesakes, tracking)
        feedback = Feedback(db, wake_delivery)
        interests = InterestsReader(db.read, own_papers)
        chooser = Chooser(db, scorer, workload)
        services = Services(
            lookup=lookup,
            search=search,
            stats=stats,
            loader=Loader(db),
            mirror=Mirror(db, arxiv),
            monitor=Monitor(db, arxiv.gate, stats, waiting_counts),
            doctor=Doctor(db, arxiv, stats),
            registration=Registration(db),
            explainer=Explainer(db, lookup),
            resolver=resolver,
            namesakes=namesakes,
            own_papers=own_papers,
            publications=publications,
            suggestions=suggestions,
            browsing=Browsing(publications, namesakes, lookup, stats),
            summaries=Summaries(publications, namesakes, lookup, workload, stats),
            exporter=Exporter(lookup, stats, workload),
            group_lists=GroupLists(db, own_papers, stats),
            tracking=tracking,
            records=Records(
                db, tracking, other_names, own_papers, lookup, backfill.wake, wake_delivery
            ),
            undoing=Undoing(db, backfill.wake, wake_delivery),
            watchlists=Watchlists(db, backfill, resolver, namesakes, publications, choices, stats),
            autocomplete=Autocomplete(db, suggestions),
            erasure=Erasure(db),
            servers=Servers(db, settings.servers),
            confirmations=Confirmations(
                tracking, choices, resolver, namesakes, publications, lookup, stats
            ),
            topics=Topics(db, search),
            choices=choices,
            feedback=feedback,
            review=Review(db, choices, feedback),
            reading=Reading(db, lookup, stats, wake_delivery),
            meetings=Meetings(db, lookup, wake_delivery),
            greeter=Greeter(db),
            preferences=PlacePreferences(db, wake_delivery),
            sent_posts=SentPosts(db),
            replay=Replay(db, backoff),
            cited_by=CitedBy(db, lookup, stats, scholar, retrier),
            picks=Picks(db, lookup, interests, chooser),
            pick_explainer=PickExplainer(db, interests, chooser),
        )
        picker = Picker(db, interests, chooser, backoff, wake_delivery)
        yield Core(services, db, arxiv, scholar, retrier, backoff, backfill, wake_delivery, picker)


@asynccontextmanager
async def _open_arxiv(settings: Settings, backoff: Backoff, db: Database) -> AsyncIterator[Arxiv]:
    pace = Pace(settings.arxiv_delay_seconds, settings.arxiv_timeout_seconds, backoff)
    ledger = settings.database.with_name(f"{settings.database.name}.gate")
    async with open_gate(ledger, pace) as gate:
        yield Arxiv(
            gate,
            Search(
                gate,
                settings.arxiv_api_url,
                settings.arxiv_author_url,
                partial(note_unreadable, db),
            ),
            Oai(gate, settings.arxiv_oai_url),
            Feeds(gate, settings.arxiv_rss_url),
        )
