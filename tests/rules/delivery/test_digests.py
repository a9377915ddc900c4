"""When a digest is due."""

from datetime import UTC, datetime, time, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from bot.errors import UserError
from bot.rules.delivery.digests import next_due, parse_time
from storage.models.destinations import DeliveryMode, Preferences


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def schedule(preferences, after, count):
    return [after := next_due(preferences, after) for _ in range(count)]


def test_instant_delivery_has_no_digest():
    assert next_due(Preferences(), utc("2026-01-01")) is None


def test_a_skipped_time_moves_on_by_the_length_of_the_skip():
    due = schedule(
        Preferences(DeliveryMode.DAILY, time(2, 30), timezone="Europe/Berlin"), utc("2026-03-28"), 3
    )
    assert due == [utc("2026-03-28 01:30"), utc("2026-03-29 01:30"), utc("2026-03-30 00:30")]


def test_a_time_that_occurs_twice_counts_once():
    preferences = Preferences(DeliveryMode.DAILY, time(1, 30), timezone="America/New_York")
    assert schedule(preferences, utc("2026-11-01"), 2) == [
        utc("2026-11-01 05:30"),
        utc("2026-11-02 06:30"),
    ]
    assert next_due(preferences, utc("2026-11-01 06:15")) == utc("2026-11-02 06:30")


def test_a_weekly_digest_goes_by_the_local_weekday():
    preferences = Preferences(DeliveryMode.WEEKLY, time(9), weekday=0, timezone="Pacific/Auckland")
    assert schedule(preferences, utc("2026-03-28"), 2) == [
        utc("2026-03-29 20:00"),
        utc("2026-04-05 21:00"),
    ]


@pytest.mark.parametrize(
    "zone", ["America/New_York", "America/Santiago", "America/Nuuk", "Australia/Lord_Howe"]
)
@pytest.mark.parametrize("at", [time(0), time(1, 45), time(2, 15), time(23, 30)])
@pytest.mark.parametrize(("delivery", "days"), [(DeliveryMode.DAILY, 1), (DeliveryMode.WEEKLY, 7)])
def test_a_year_has_one_digest_per_period(zone, at, delivery, days):
    due = schedule(
        Preferences(delivery, at, weekday=6, timezone=zone), utc("2026-01-01"), 366 // days
    )
    assert all(
        abs(later - earlier - timedelta(days)) <= timedelta(hours=1)
        for earlier, later in pairwise(due)
    )
    assert sum(moment.astimezone(ZoneInfo(zone)).time() != at for moment in due) <= 1


@pytest.mark.parametrize(
    "typed",
    ["17:00", " 17.00 ", "17", "1700", "17h", "17:00:00", "5pm", "5:00\u202fP.M.", "１７：００"],
)
def test_a_time_is_read_as_people_write_it(typed):
    assert parse_time(typed) == time(17)


def test_twelve_is_midnight_or_noon():
    assert (parse_time("12:30 am"), parse_time("12:30 pm")) == (time(0, 30), time(12, 30))


@pytest.mark.parametrize("typed", ["", "24:00", "9:60", "9:5", "13pm", "noon", "-1"])
def test_a_wrong_time_is_answered_with_the_form(typed):
    with pytest.raises(UserError, match="HH:MM"):
        parse_time(typed)


def test_a_stored_abbreviation_keeps_summer_time():
    preferences = Preferences(DeliveryMode.DAILY, time(9), timezone="EST")
    assert next_due(preferences, utc("2026-07-01")) == utc("2026-07-01 13:00")
