"""How the citations that wait for a destination become one message, or two."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from hashlib import blake2b

from storage.models.alerts import COUNTED, Alert, AlertList, AlertPost, AlertQueue, Remainder, Tally

MAX_NAMED = 60  # in one message; its text runs out sooner
MAX_TALLIES = 10
_COUNTED_MARK = re.compile(rf"{COUNTED}-(\d+)-\w+$")


def next_post(
    alerts: Sequence[Alert], queue: AlertQueue, fits: Callable[[AlertPost], bool]
) -> AlertPost:
    """The first of the alerts, as many as fit. A second message also counts all the rest."""

    def naming(length: int) -> AlertPost:
        named = tuple(alerts[:length])
        rest = alerts[length:]
        if not rest:
            listed = AlertList(named, queue.due)
        elif queue.continues:
            listed = AlertList(named, queue.due, _remainder(rest))
        else:
            listed = AlertList(named, named[-1].id, has_sequel=True)
        return AlertPost(listed, total=len(alerts), continued=queue.continues)

    if len(alerts) <= MAX_NAMED and fits(whole := naming(len(alerts))):
        return whole
    lengths = range(2, min(len(alerts), MAX_NAMED + 1))
    return naming(1 + bisect_left(lengths, True, key=lambda length: not fits(naming(length))))


def brief_post(alerts: Sequence[Alert], queue: AlertQueue) -> AlertPost:
    """The first of the alerts and a count of the rest, for when some link was refused."""
    first, *rest = alerts
    listed = AlertList((first,), queue.due, _remainder(rest) if rest else None)
    return AlertPost(listed, total=len(alerts), continued=queue.continues)


def untold(alerts: Sequence[Alert], links: Collection[str]) -> list[Alert]:
    """The alerts that messages with these links have neither named nor counted.

    A count is recognised only if it stood for exactly the next alerts in the queue. Otherwise they
    are kept, because a citation had better be counted twice than never told.
    """
    left = [alert for alert in alerts if alert.url not in links]
    marks = [mark for link in links if (mark := _COUNTED_MARK.search(link))]
    while counts := [int(mark[1]) for mark in marks if mark[0] == _mark(left[: int(mark[1])])]:
        left = left[counts[0] :]
    return left


def _remainder(alerts: Sequence[Alert]) -> Remainder:
    counts = Counter(paper for alert in alerts for paper in alert.cited)
    tallies = tuple(Tally(paper, count) for paper, count in counts.most_common(MAX_TALLIES))
    return Remainder(len(alerts), tallies, len(counts), _mark(alerts))


def _mark(alerts: Sequence[Alert]) -> str:
    urls = " ".join(sorted(alert.url for alert in alerts))
    return f"{COUNTED}-{len(alerts)}-{blake2b(urls.encode(), digest_size=6).hexdigest()}"
