"""What an export says about its papers beyond arXiv's own records."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from bot.formats import citing
from bot.rules.citations import metrics
from bot.rules.tex import readable
from storage.models.citations import CitationStats
from storage.models.paper import Paper


@dataclass(frozen=True)
class Extras:
    """The mappings are by paper key."""

    stats: Mapping[int, CitationStats] | None = None  # None: citations are off
    own_names: Mapping[int, Sequence[str]] = field(default_factory=dict)  # to set in bold
    years: Sequence[int] = ()  # the years that have papers, for a web page to link to

    def stats_of(self, paper: Paper) -> CitationStats | None:
        if not self.stats:
            return None
        return self.stats.get(paper.key)

    def citations(self, paper: Paper) -> int | None:
        """The paper's count, or None if that is unknown."""
        stats = self.stats_of(paper)
        return stats.citations if stats else None

    def counted_at(self, paper: Paper) -> datetime | None:
        stats = self.stats_of(paper)
        if not stats or stats.citations is None:
            return None
        return stats.read_at

    def venue(self, paper: Paper) -> str:
        """arXiv's journal reference made readable, or else Semantic Scholar's venue."""
        stats = self.stats_of(paper)
        if paper.journal_ref or not stats:
            return readable(paper.journal_ref)
        return stats.venue

    def doi(self, paper: Paper) -> str:
        """The DOI that arXiv has, or else Semantic Scholar's."""
        stats = self.stats_of(paper)
        if paper.doi or not stats:
            return citing.first_doi(paper)
        return stats.doi

    @property
    def as_of(self) -> str:
        """The date of the oldest figures, or "" if there are none to credit."""
        oldest = metrics.as_of((self.stats or {}).values())
        return f"{oldest:%Y-%m-%d}" if oldest else ""


NO_EXTRAS = Extras()
