"""What reading a file of records yields, and the limits on one record."""

from datetime import date
from typing import NamedTuple

from storage.models.paper import Paper

# A paper with 3,000 authors and their affiliations takes a tenth of this.
MAX_RECORD_CHARS = 4_000_000
# The joint papers of ATLAS and CMS have over 5,000: https://arxiv.org/abs/1503.07589
MAX_AUTHORS = 20_000

TOO_LONG = f"the record is over {MAX_RECORD_CHARS:,} characters long"
NOT_UTF8 = "the text is not valid UTF-8"


class SnapshotRecord(NamedTuple):
    paper: Paper
    stamp: date | None  # the day on which arXiv last changed the record, if the file says


class BadRecord(NamedTuple):
    place: str  # "line 3", or "record 3" in an array
    reason: str
