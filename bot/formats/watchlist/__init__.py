"""Lists of authors, read as people save them and written so that they read back exactly."""

from bot.formats.watchlist.export import write
from bot.formats.watchlist.model import MAX_BYTES, MAX_ROWS, MAX_UNPACKED_BYTES, Entry, Problem, Watchlist
from bot.formats.watchlist.reader import read

__all__ = ["MAX_BYTES", "MAX_ROWS", "MAX_UNPACKED_BYTES", "Entry", "Problem", "Watchlist", "read", "write"]
