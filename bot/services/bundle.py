"""The use cases that commands call, from Discord or from the terminal."""

from dataclasses import dataclass

from bot.services.authors.browsing import Browsing
from bot.services.authors.exporting import Exporter
from bot.services.authors.group import GroupLists
from bot.services.authors.namesakes import Namesakes
from bot.services.authors.own_papers import OwnPapersReader
from bot.services.authors.publications import Publications
from bot.services.authors.resolving import Resolver
from bot.services.authors.suggestions import Suggestions
from bot.services.authors.summary import Summaries
from bot.services.citations.cited_by import CitedBy
from bot.services.delivery.replay import Replay
from bot.services.delivery.sent import SentPosts
from bot.services.diagnostics.doctor import Doctor
from bot.services.diagnostics.registration import Registration
from bot.services.diagnostics.status import Monitor
from bot.services.diagnostics.why import Explainer
from bot.services.papers.lookup import Lookup
from bot.services.papers.mirror import Mirror
from bot.services.papers.searching import PaperSearch
from bot.services.papers.snapshot import Loader
from bot.services.papers.stats import StatsLookup
from bot.services.picks.picks import Picks
from bot.services.picks.why import PickExplainer
from bot.services.subscriptions.autocomplete import Autocomplete
from bot.services.subscriptions.choices import Choices
from bot.services.subscriptions.confirmations import Confirmations
from bot.services.subscriptions.erasure import Erasure
from bot.services.subscriptions.feedback import Feedback
from bot.services.subscriptions.greeting import Greeter
from bot.services.subscriptions.meetings import Meetings
from bot.services.subscriptions.preferences import PlacePreferences
from bot.services.subscriptions.reading import Reading
from bot.services.subscriptions.records import Records
from bot.services.subscriptions.review import Review
from bot.services.subscriptions.servers import Servers
from bot.services.subscriptions.topics import Topics
from bot.services.subscriptions.tracking import Tracking
from bot.services.subscriptions.undoing import Undoing
from bot.services.subscriptions.watchlists import Watchlists


@dataclass(frozen=True)
class Services:
    """All that a handler can reach. The database is not among it."""

    # papers
    lookup: Lookup
    search: PaperSearch
    stats: StatsLookup
    loader: Loader
    mirror: Mirror

    # diagnostics
    monitor: Monitor
    doctor: Doctor
    registration: Registration
    explainer: Explainer

    # authors
    resolver: Resolver
    namesakes: Namesakes
    own_papers: OwnPapersReader
    publications: Publications
    suggestions: Suggestions
    browsing: Browsing
    summaries: Summaries
    exporter: Exporter
    group_lists: GroupLists

    # subscriptions
    tracking: Tracking
    records: Records
    undoing: Undoing
    watchlists: Watchlists
    autocomplete: Autocomplete
    erasure: Erasure
    servers: Servers
    confirmations: Confirmations
    topics: Topics
    choices: Choices
    feedback: Feedback
    review: Review
    reading: Reading
    meetings: Meetings
    greeter: Greeter
    preferences: PlacePreferences

    # delivery
    sent_posts: SentPosts
    replay: Replay

    # citations
    cited_by: CitedBy

    # picks
    picks: Picks
    pick_explainer: PickExplainer
