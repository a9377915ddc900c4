"""What a message of citations holds. It is stored as JSON, so a new field needs a default."""

from dataclasses import dataclass

from storage.models.citations import CitingPaper
from storage.models.messages import Post

# These marks on a link tell an alert, in a channel's history, from the paper's own announcement.
CITES = "#cites"
COUNTED = "#counted"
COUNTED_OLDER = f"{COUNTED}-older"


@dataclass(frozen=True, slots=True)
class CitedPaper:
    key: int
    title: str
    people: tuple[str, ...]  # its authors whose citations are followed there


@dataclass(frozen=True, slots=True)
class Alert:
    """One citing paper, of which one destination is to be told once."""

    id: int
    citing: CitingPaper
    cited: tuple[CitedPaper, ...]  # those that are still followed; none: the alert is withdrawn
    is_self_citation: bool
    is_older: bool = False  # it is counted, and never named

    @property
    def url(self) -> str:
        """The citing paper's link. It carries the title's mark, which outlasts a change of ids."""
        if self.citing.title_mark is None:
            return f"{self.citing.url}{CITES}"
        return f"{self.citing.url}{CITES}-{self.citing.title_mark:x}"


@dataclass(frozen=True)
class Tally:
    paper: CitedPaper
    citations: int


@dataclass(frozen=True)
class Remainder:
    """Alerts that are counted, and not named."""

    count: int
    tallies: tuple[Tally, ...]  # of the most cited papers
    cited_count: int  # papers cited in all
    mark: str  # for a link, by which these very alerts can be recognised


@dataclass(frozen=True)
class AlertList:
    named: tuple[Alert, ...]
    through: int  # sending it settles the destination's alerts up to this id
    remainder: Remainder | None = None  # the recent alerts for which two messages have no room
    has_sequel: bool = False  # a second message takes the rest
    older: Remainder | None = None
    older_url: str = ""  # the link beside that count, which may be all that a message says


@dataclass(frozen=True)
class AlertPost(Post):
    alerts: AlertList

    @property
    def links(self) -> list[str]:
        named = [alert.url for alert in self.alerts.named]
        return [*named, self.alerts.older_url] if self.alerts.older else named


@dataclass(frozen=True)
class AlertQueue:
    """Where a destination's alerts stand. Those that are due have ids in (settled, due]."""

    settled: int
    due: int
    continues: bool  # the first of two messages has been sent
