"""A paper's integer key: YYYYMM followed by five digits.

It is computed from the arXiv id, and sorts like it. The forms of an id are described at
https://info.arxiv.org/help/arxiv_identifier.html.
"""

import re
from datetime import UTC, date, datetime

from bot.caches import cached_until_idle

PER_MONTH = 100_000
FIRST_NEW_STYLE_MONTH = 200704
FIRST_FIVE_DIGIT_MONTH = 201501
_PER_ARCHIVE = 1000  # an old id's number has three digits

# Ids before April 2007 carry one of these archives. Stored keys depend on their order.
_OLD_ARCHIVE_NAMES = (
    "acc-phys adap-org alg-geom ao-sci astro-ph atom-ph bayes-an chao-dyn chem-ph cmp-lg comp-gas "
    "cond-mat cs dg-ga funct-an gr-qc hep-ex hep-lat hep-ph hep-th math math-ph mtrl-th nlin "
    "nucl-ex nucl-th patt-sol physics plasm-ph q-alg q-bio quant-ph solv-int supr-con "
)
OLD_ARCHIVES = tuple(_OLD_ARCHIVE_NAMES.split())

_YEAR_AND_MONTH = r"\d\d(?:0[1-9]|1[0-2])"
_NEW_STYLE = re.compile(rf"({_YEAR_AND_MONTH})\.(\d{{4,5}})", re.ASCII)
_OLD_STYLE = re.compile(rf"([a-z-]+)/({_YEAR_AND_MONTH})(\d{{3}})", re.ASCII)


@cached_until_idle(maxsize=8192)  # a page's keys are needed again at every step
def key_of(paper_id: str) -> int:
    """The key of an id without a version. Raises ValueError for anything else."""
    if match := _NEW_STYLE.fullmatch(paper_id):
        month = _with_century(match[1])
        if month >= FIRST_NEW_STYLE_MONTH:
            return month * PER_MONTH + int(match[2])
    elif match := _OLD_STYLE.fullmatch(paper_id):
        archive = match[1]
        month = _with_century(match[2])
        if archive in OLD_ARCHIVES and month < FIRST_NEW_STYLE_MONTH:
            return month * PER_MONTH + OLD_ARCHIVES.index(archive) * _PER_ARCHIVE + int(match[3])
    raise ValueError(f"{paper_id[:40]!r} is not an arXiv id")


def _with_century(year_and_month: str) -> int:
    """199711 for "9711". arXiv began in 1991."""
    century = "19" if year_and_month >= "91" else "20"
    return int(century + year_and_month)


def canonical(paper_id: str) -> str:
    """The id as arXiv spells it. Raises ValueError if it is none, or has lost a digit."""
    spelled = id_of(key_of(paper_id))
    # A spreadsheet turns 2401.00010 into 2401.0001, which has the key of 2401.00001.
    if len(paper_id) < len(spelled):
        raise ValueError(f"the id {paper_id} lacks a digit")
    return spelled


def id_of(key: int) -> str:
    month, number = divmod(key, PER_MONTH)
    year_and_month = f"{month % 10_000:04}"
    if month < FIRST_NEW_STYLE_MONTH:
        archive, number = divmod(number, _PER_ARCHIVE)
        return f"{OLD_ARCHIVES[archive]}/{year_and_month}{number:03}"
    digits = 5 if month >= FIRST_FIVE_DIGIT_MONTH else 4
    return f"{year_and_month}.{number:0{digits}}"


def month_of(key: int) -> datetime:
    """The start of the month in which the paper was announced."""
    year, month = divmod(key // PER_MONTH, 100)
    return datetime(year, month, 1, tzinfo=UTC)


def month_start(day: date, months_later: int = 0) -> int:
    """The key just below the first id of a month."""
    year, month = divmod(day.year * 12 + day.month - 1 + months_later, 12)
    return (year * 100 + month + 1) * PER_MONTH
