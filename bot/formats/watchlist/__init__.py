"""Lists of authors, read as people save them and written so that they read back exactly.

`reader` is the way in. Bytes become text in `decoding`, or rows in `workbook`. `layouts` decides
whether they are a table (`tables`) or a plain list (`freetext`), and both ask `shapes` whether a
text looks like a name. See docs/watchlists.md.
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
from bot.formats.watchlist.reader import read

__all__ = [
    "MAX_BYTES",
    "MAX_ROWS",
    "MAX_UNPACKED_BYTES",
    "Entry",
    "Problem",
    "Watchlist",
    "read",
    "write",
]
