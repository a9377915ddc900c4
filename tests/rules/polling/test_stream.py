"""Where the stream is read from, and which of its papers are new."""

from datetime import UTC, date, datetime, timedelta

import pytest

from bot.rules.polling import stream
from storage.models.cursors import Position
from storage.models.ids import key_of
from storage.models.reports import Report

NOW = datetime(2026, 1, 14, 12, tzinfo=UTC)
TODAY, YESTERDAY = NOW.date(), date(2026, 1, 13)
FLOOR = key_of("2601.00100")


@pytest.mark.parametrize(
    ("paper_id", "new"), [("2601.00101", True), ("2601.00100", False), ("cs/0503050", False)]
)
def test_only_an_id_above_the_floor_is_new(paper_id, new):
    assert stream.is_new(key_of(paper_id), FLOOR, None, by_stream=False) is new


@pytest.mark.parametrize("earlier_by_stream", [True, False])
@pytest.mark.parametrize("by_stream", [True, False])
def test_a_reported_paper_is_matched_again_only_when_the_stream_follows_a_feed(
    earlier_by_stream, by_stream
):
    again = stream.is_new(FLOOR + 1, FLOOR, Report(NOW, earlier_by_stream), by_stream=by_stream)
    assert again is ((earlier_by_stream, by_stream) == (False, True))


def test_the_floor_ignores_old_papers_and_future_months():
    old, last_month, future = map(key_of, ["2511.09000", "2512.00007", "2602.00001"])
    assert stream.highest_recent([old, last_month, future], TODAY) == last_month
    assert stream.highest_recent([old, future], TODAY) == 0


def test_the_cursor_moves_to_a_datestamp_seen_and_never_by_the_clock():
    assert stream.advance(Position(YESTERDAY), [YESTERDAY], "", TODAY) == Position(YESTERDAY)
    assert stream.advance(Position(YESTERDAY), [], "", TODAY) == Position(YESTERDAY)
    assert stream.advance(Position(YESTERDAY), [YESTERDAY, TODAY], "next", TODAY) == Position(
        TODAY, "next", 1
    )


def test_the_cursor_moves_neither_back_nor_into_the_future():
    assert stream.advance(Position(TODAY), [YESTERDAY], "", TODAY).day == TODAY
    assert stream.advance(Position(YESTERDAY), [TODAY + timedelta(days=9)], "", TODAY).day == TODAY


def one_pass(position, pages):
    """The pages that one poll reads of a day of that length. A token is the number of its page."""
    read = []
    while not read or position.token:
        read.append(page := int(position.token or 0))
        position = stream.advance(
            position, [TODAY], str(page + 1) if page + 1 < pages else "", TODAY
        )
    return position, read


def test_an_ordinary_day_is_read_again_whole():
    position, first = one_pass(Position(TODAY), 6)
    assert one_pass(position, 6)[1] == first == list(range(6))


def test_of_a_bulk_restamp_only_the_ends_are_read_again():
    position, first = one_pass(Position(TODAY), 100)
    position, second = one_pass(position, 102)
    assert (first, second) == (list(range(100)), [0, 98, 99, 100, 101])
    assert (
        stream.advance(
            position, [TODAY + timedelta(days=1)], "", TODAY + timedelta(days=1)
        ).bookmark
        == ""
    )


def test_a_gap_within_a_month_is_exact_and_one_across_months_probes_the_earlier_months_end():
    assert stream.missing_between(FLOOR, FLOOR + 3) == [range(FLOOR + 1, FLOOR + 3)]
    opening, probes = stream.missing_between(key_of("2512.24000"), key_of("2601.00002"))
    assert list(opening) == [key_of("2601.00001")]
    assert (probes[0], len(probes)) == (key_of("2512.24001"), stream.MONTH_END_PROBES)


def test_a_gap_is_asked_for_once_a_day_for_a_few_days():
    before = NOW - timedelta(days=1)
    asked = {1: (NOW, 1), 2: (before, stream.GAP_TRIES - 1), 3: (before, stream.GAP_TRIES)}
    assert stream.gaps_to_ask([range(7, 8), range(1, 5)], asked, TODAY) == [7, 2, 4]


@pytest.mark.parametrize(
    ("spent", "allowed"),
    [(0, stream.GAPS_AT_ONCE), (stream.GAPS_A_DAY - 3, 3), (stream.GAPS_A_DAY + 1, 0)],
)
def test_a_huge_gap_costs_a_bounded_number_of_requests(spent, allowed):
    asked = dict.fromkeys(range(spent), (NOW, 1))
    assert len(stream.gaps_to_ask([range(10**9)], asked, TODAY)) == allowed
