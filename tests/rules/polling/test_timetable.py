"""arXiv's timetable."""

from datetime import UTC, datetime

import pytest
from apscheduler.triggers.cron import CronTrigger

from bot.rules.polling.timetable import EASTERN, POLL_TIMES, is_current, next_announcement


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("now", "expected"),
    [
        pytest.param("2026-07-14 12:00", "2026-07-15 00:00", id="summer"),
        pytest.param("2026-01-13 12:00", "2026-01-14 01:00", id="winter"),
        pytest.param("2026-01-14 00:59", "2026-01-14 01:00", id="still yesterday in New York"),
        pytest.param("2026-01-14 01:00", "2026-01-15 01:00", id="at the very moment"),
        pytest.param(
            "2026-03-06 12:00", "2026-03-09 00:00", id="over a weekend and a clock change"
        ),
    ],
)
def test_the_next_announcement_is_at_eight_in_new_york_from_sunday_to_thursday(now, expected):
    assert next_announcement(utc(now)) == utc(expected)


@pytest.mark.parametrize(
    ("read_at", "now", "current"),
    [
        pytest.param("2026-01-14 06:00", "2026-01-15 00:59", True, id="all day"),
        pytest.param("2026-01-15 00:59", "2026-01-15 01:01", False, id="until the announcement"),
        pytest.param("2026-01-16 06:00", "2026-01-18 23:00", True, id="all weekend"),
        pytest.param(
            "2026-01-14 01:30", "2026-01-14 02:00", True, id="briefly while arXiv indexes"
        ),
        pytest.param("2026-01-14 01:30", "2026-01-14 03:00", False, id="but only for an hour"),
    ],
)
def test_a_list_stays_current(read_at, now, current):
    assert is_current(utc(read_at), utc(now)) is current


@pytest.mark.parametrize("day", range(11, 16))
def test_a_poll_follows_each_announcement_by_an_hour(day):
    announced = next_announcement(utc(f"2026-01-{day} 12:00"))
    triggers = [
        CronTrigger(day_of_week=days, hour=hours, timezone=EASTERN) for days, hours in POLL_TIMES
    ]
    first = min(trigger.get_next_fire_time(None, announced) for trigger in triggers)
    assert (first - announced).total_seconds() == 3600
