"""Lists of authors, read as people save them and written so that they read back exactly.

`reader` is the way in. Bytes become text in `decoding`, or rows in `workbook`. `layouts` decides
whether they are a table (`tables`) or a plain list (`freetext`). Both only cut the file into texts,
and `rules.names` reads each of those. See docs/watchlists.md.
"""

from bot.formats.watchlist.export import write
from bot.formats.watchlist.model import (
    MAX_BYTES,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    Entry,
    Problem,
    Watchlist,
)
from bot.formats.watchlist.reader import read, settled

__all__ = [
    "MAX_BYTES",
    "MAX_ROWS",
    "MAX_UNPACKED_BYTES",
    "Entry",
    "Problem",
    "Watchlist",
    "read",
    "settled",
    "write",
]
