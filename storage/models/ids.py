"""A paper's integer key: YYYYMM followed by five digits. It is computed from the arXiv id, and sorts like it."""

import re
from datetime import UTC, date, datetime
from functools import lru_cache

PER_MONTH = 100_000
FIRST_NEW_STYLE_MONTH, FIRST_FIVE_DIGIT_MONTH = 200704, 201501

# Ids before April 2007 carry one of these archives. Stored keys depend on the order, so it must never change.
OLD_ARCHIVES = (
    *("acc-phys", "adap-org", "alg-geom", "ao-sci", "astro-ph", "atom-ph", "bayes-an", "chao-dyn", "chem-ph"),
    *("cmp-lg", "comp-gas", "cond-mat", "cs", "dg-ga", "funct-an", "gr-qc", "hep-ex", "hep-lat", "hep-ph", "hep-th"),
    *("math", "math-ph", "mtrl-th", "nlin", "nucl-ex", "nucl-th", "patt-sol", "physics", "plasm-ph", "q-alg"),
    *("q-bio", "quant-ph", "solv-int", "supr-con"),
)
_ID = re.compile(r"(?:([a-z-]+)/)?(\d\d)(0[1-9]|1[0-2])(?(1)(\d{3})|\.(\d{4,5}))", re.ASCII)


@lru_cache(maxsize=8192)  # a page's keys are needed again at every step
def key_of(paper_id: str) -> int:
    """The key of an id without a version. Raises ValueError for anything else."""
    if match := _ID.fullmatch(paper_id):
        archive, year, month, old_number, number = match.groups()
        when = int(("19" if year >= "91" else "20") + year + month)
        if archive in OLD_ARCHIVES and when < FIRST_NEW_STYLE_MONTH:
            return when * PER_MONTH + OLD_ARCHIVES.index(archive) * 1000 + int(old_number)
        if not archive and when >= FIRST_NEW_STYLE_MONTH:
            return when * PER_MONTH + int(number)
    raise ValueError(f"{paper_id[:40]!r} is not an arXiv id")


def canonical(paper_id: str) -> str:
    """The id as arXiv spells it. Raises ValueError if it is none, or has lost a digit."""
    spelled = id_of(key_of(paper_id))
    # 2401.0001 is what is left of 2401.00010 after a life as a number, but has the key of 2401.00001.
    if len(paper_id) < len(spelled):
        raise ValueError(f"the id {paper_id} lacks a digit")
    return spelled


def id_of(key: int) -> str:
    month, number = divmod(key, PER_MONTH)
    if month < FIRST_NEW_STYLE_MONTH:
        return f"{OLD_ARCHIVES[number // 1000]}/{month % 10_000:04}{number % 1000:03}"
    return f"{month % 10_000:04}.{number:0{5 if month >= FIRST_FIVE_DIGIT_MONTH else 4}}"


def month_of(key: int) -> datetime:
    """The start of the month in which the paper was announced."""
    year, month = divmod(key // PER_MONTH, 100)
    return datetime(year, month, 1, tzinfo=UTC)


def month_start(day: date, months_later: int = 0) -> int:
    """The key just below the first id of a month."""
    year, month = divmod(day.year * 12 + day.month - 1 + months_later, 12)
    return (year * 100 + month + 1) * PER_MONTH
