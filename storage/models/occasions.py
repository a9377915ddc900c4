"""What has happened to a paper, as it waits to be judged."""

from dataclasses import dataclass
from datetime import date, datetime

from storage.models.matches import Kind
from storage.models.reports import Baseline


@dataclass(frozen=True)
class Occasion:
    """Something happened to a paper that its followers may want to hear of. Stored as JSON.

    It has the authors and categories of that moment, because a look-up may store a later version
    before it is judged.
    """

    paper: int
    kind: Kind
    authors: tuple[str, ...]
    categories: tuple[str, ...]
    detail: str = ""  # tells one version or addition from the next
    day: date | None = None  # when arXiv announced it, if known
    reported_at: datetime | None = None  # when Byline first heard of it, if that was earlier
    before: Baseline | None = None  # for ADDED: what was known of the paper
    former_categories: tuple[str, ...] | None = None  # for a cross-list, whose kind is NEW
    submitted: datetime | None = None  # the paper's first version

    @property
    def is_cross_list(self) -> bool:
        return self.former_categories is not None


@dataclass(frozen=True)
class PendingOccasion:
    id: int
    occasion: Occasion
    newest_subscription: int  # when it was noted; subscription ids only grow
