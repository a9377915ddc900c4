"""How the citations that wait for a destination become one message, or two."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from hashlib import blake2b

from bot.rules.citations import citations
from bot.rules.citations.metrics import CREDIT_URL
from storage.models.alerts import (
    CITES,
    COUNTED,
    COUNTED_OLDER,
    Alert,
    AlertList,
    AlertPost,
    AlertQueue,
    Remainder,
    Tally,
)

MAX_NAMED = 60  # in one message; its text runs out sooner
MAX_TALLIES = 10
_CITING_LINK = re.compile(rf"(.+){CITES}(?:-(-?[0-9a-f]{{1,16}}))?")
_COUNTED_MARK = re.compile(rf"{COUNTED}-(\d+)-\w+$")
_OLDER_MARK = re.compile(rf"{COUNTED_OLDER}-(\d+)-\w+$")


def next_post(
    alerts: Sequence[Alert], queue: AlertQueue, fits: Callable[[AlertPost], bool]
) -> AlertPost:
    """A post that names as many of the alerts as fit.

    If they do not all fit, a second post follows. That one names as many more as fit, and only
    counts the rest.
    """
    recent = [alert for alert in alerts if not alert.is_older]

    def naming(length: int) -> AlertPost:
        named = tuple(recent[:length])
        rest = recent[length:]
        if rest and not queue.continues:
            listed = AlertList(named, named[-1].id, has_sequel=True)
        else:
            listed = AlertList(named, queue.due, _remainder(rest, COUNTED))
        return _post(listed, alerts, queue)

    if len(recent) <= MAX_NAMED and fits(whole := naming(len(recent))):
        return whole
    lengths = range(2, min(len(recent), MAX_NAMED + 1))
    return naming(1 + bisect_left(lengths, True, key=lambda length: not fits(naming(length))))


def brief_post(alerts: Sequence[Alert], queue: AlertQueue) -> AlertPost:
    """A post that names one alert and counts the rest, for when Discord has refused a link."""
    recent = [alert for alert in alerts if not alert.is_older]
    listed = AlertList(tuple(recent[:1]), queue.due, _remainder(recent[1:], COUNTED))
    return _post(listed, alerts, queue)


def named_marks(links: Collection[str]) -> set[int]:
    """The marks of the citing papers that messages with these links have named."""
    marks = set()
    for match in filter(None, map(_CITING_LINK.fullmatch, links)):
        url, title_mark = match.groups()
        marks.add(citations.link_mark(url))
        if title_mark:
            marks.add(int(title_mark, 16))
    return marks


def untold(alerts: Sequence[Alert], named: Collection[int], links: Collection[str]) -> list[Alert]:
    """The alerts that earlier posts, which had these links, have neither named nor counted.

    A post's "And 40 more" is recognised only if it stood for exactly the next 40 alerts in the
    queue. Otherwise those alerts are kept, because it is better to count a citation twice than
    never to tell it.
    """
    unnamed = [alert for alert in alerts if citations.link_mark(alert.citing.url) not in named]
    recent = [alert for alert in unnamed if not alert.is_older]
    marks = [(mark[0], int(mark[1])) for link in links if (mark := _COUNTED_MARK.search(link))]
    while counts := [count for mark, count in marks if mark == _mark(recent[:count], COUNTED)]:
        recent = recent[counts[0] :]
    left = {alert.id for alert in recent}
    return [alert for alert in unnamed if alert.is_older or alert.id in left]


def older_counts(links: Collection[str]) -> dict[str, int]:
    """How many older citing papers each of these links has counted."""
    return {link: int(mark[1]) for link in links if (mark := _OLDER_MARK.search(link))}


def _post(listed: AlertList, alerts: Sequence[Alert], queue: AlertQueue) -> AlertPost:
    """The post for the list. It also counts the older citations up to the list's last alert."""
    older = [alert for alert in alerts if alert.is_older]
    if counted := _remainder([each for each in older if each.id <= listed.through], COUNTED_OLDER):
        listed = replace(listed, older=counted, older_url=CREDIT_URL + counted.mark)
    return AlertPost(listed, total=len(alerts) - len(older), continued=queue.continues)


def _remainder(alerts: Sequence[Alert], kind: str) -> Remainder | None:
    if not alerts:
        return None
    counts = Counter(paper for alert in alerts for paper in alert.cited)
    tallies = tuple(Tally(paper, count) for paper, count in counts.most_common(MAX_TALLIES))
    return Remainder(len(alerts), tallies, len(counts), _mark(alerts, kind))


def _mark(alerts: Sequence[Alert], kind: str) -> str:
    urls = " ".join(sorted(f"{alert.citing.url}{CITES}" for alert in alerts))
    return f"{kind}-{len(alerts)}-{blake2b(urls.encode(), digest_size=6).hexdigest()}"
