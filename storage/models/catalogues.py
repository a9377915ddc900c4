"""An author search that has been read to its end."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Catalogue:
    first_read_at: datetime
    read_at: datetime
