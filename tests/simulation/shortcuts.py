"""What lets a small, quick run meet what a large, slow one would."""

import asyncio
import sys
from contextlib import contextmanager
from unittest.mock import patch

from bot.rules.picks.model import Pick
from bot.services.picks.scorer import Scorer
from bot.services.polling import announcing, ingest

SHORTEST_SKIPPED_SECONDS = 0.5


@contextmanager
def skipped_waits(move_clock):
    """Have the bot's waits move the clock, so that it can run with the waits that are shipped."""
    real_sleep = asyncio.sleep

    def sleep(seconds, *arguments):
        caller = sys._getframe(1).f_globals["__name__"]
        if caller.startswith(("bot.arxiv", "bot.services")) and seconds >= SHORTEST_SKIPPED_SECONDS:
            move_clock(seconds)
            seconds = 0
        return real_sleep(seconds, *arguments)

    with patch.object(asyncio, "sleep", sleep):
        yield


@contextmanager
def small_transactions():
    """Have a few papers take several transactions, so that a crash can fall between two."""
    with (
        patch.object(ingest, "RECORDS_AT_ONCE", 5),
        patch.multiple(announcing, OCCASIONS_AT_ONCE=12, MATCHES_AT_ONCE=4),
    ):
        yield


def picking_anything():
    """Have every paper pass as a pick, so that there are some each day although the papers say nothing."""

    async def pick(_, interests, candidates, limit):
        return [Pick(key, 1, True, interests.known[0].key, ()) for key in candidates[:limit]]

    return patch.object(Scorer, "pick", pick)
