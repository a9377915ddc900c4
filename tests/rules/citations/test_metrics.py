from datetime import UTC, datetime

import pytest

from bot.rules.citations import metrics
from storage.models.citations import CitationStats

MONDAY = datetime(2027, 3, 8, tzinfo=UTC)
TUESDAY = datetime(2027, 3, 9, tzinfo=UTC)


@pytest.mark.parametrize(
    ("counts", "h"), [([], 0), ([0], 0), ([900], 1), ([1, 37, 412], 2), ([3, 3, 3, 3], 3)]
)
def test_the_h_index(counts, h):
    assert metrics.h_index(counts) == h


def test_an_unknown_count_is_not_zero():
    assert metrics.impact([CitationStats(None, MONDAY)]) is None
    assert metrics.impact(
        [CitationStats(None, MONDAY), CitationStats(0, TUESDAY)]
    ) == metrics.Impact(1, 0, 0, TUESDAY)


def test_two_papers_with_one_record_count_once():
    counts = [(19, "a"), (5, "b"), (5, "b"), (1, ""), (1, "")]
    impact = metrics.impact([CitationStats(n, MONDAY, record=record) for n, record in counts])
    assert (impact.papers, impact.citations, impact.h_index) == (4, 26, 2)
