"""The papers from which picks are chosen."""

from datetime import datetime, timedelta

from storage.models import ids
from storage.session import Session


async def arrivals(db: Session, start: datetime) -> dict[int, float]:
    """The papers that are new since then, each with when it arrived, in seconds since 1970.

    arXiv's datestamp must be recent too, because after downtime old papers arrive all at once.

    A paper from before the first start was never reported, so its submission counts. It must have
    come from the stream or from the operator: a look-up would show what somebody asked for.
    """
    rows = await db.all(
        """
        SELECT paper, at FROM reported
        WHERE paper > :first_key AND at > :start AND (day IS NULL OR day >= :first_day)
        UNION ALL
        SELECT key, submitted FROM papers INDEXED BY papers_listing
        WHERE key > :first_key AND submitted > :start AND (stream_hash IS NOT NULL OR pinned)
        AND key NOT IN (SELECT paper FROM reported)
        """,
        start=start,
        first_day=start.date().isoformat(),
        # An id has the month of its announcement, which in arXiv's time zone may be a day earlier.
        first_key=ids.month_start((start - timedelta(days=1)).date()),
    )
    return {row[0]: row[1] for row in rows}


async def announced(db: Session, destination: int, first_key: int) -> list[int]:
    """The papers from that key on that were posted there, or wait to be."""
    return await db.column(
        "SELECT paper FROM events WHERE destination = :destination AND paper >= :first_key",
        destination=destination,
        first_key=first_key,
    )
