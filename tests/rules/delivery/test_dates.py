from datetime import UTC, date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import UserError
from bot.rules.delivery import dates

NOW = datetime(2027, 1, 12, 11, tzinfo=UTC)  # a Tuesday, noon in Berlin
DAY = date(2027, 2, 3)
AT_TWO = datetime(2027, 2, 3, 13, tzinfo=UTC)


def parse(typed, now=NOW, zone="Europe/Berlin"):
    return dates.parse(typed, now, zone)


def january(day, hour):
    return datetime(2027, 1, day, hour, tzinfo=UTC)


@pytest.mark.parametrize(
    "typed",
    [
        "Feb 3",
        "3 Feb",
        "3rd of February",
        "February 3rd, 2027",
        "2027-02-03",
        "2027/2/3",
        "3.2.2027",
        "03.02.27",
        "3.2.",
        "3. 2. 2027",
        "Wed 3 Feb 2027",
        "on Wednesday, Feb. 3",
        "3-Feb-2027",
        "wed 03/02",
        "３ Feb",
        "3/Feb/2027",
        "2027 Feb 3",
        "Feb 3 (Wed)",
        "the 3rd",
        "wed 3rd",
    ],
)
def test_a_day(typed):
    assert parse(typed) == DAY


@pytest.mark.parametrize(
    "typed",
    [
        "3 Feb 2pm",
        "Feb 3, 2 p.m.",
        "2027-02-03 14:00",
        "2027-02-03T14:00:00",
        "3.2.2027 14.00",
        "3 Feb at 14",
        "3 feb 14h",
        "2pm on Feb 3",
        "14:00 3.2.",
        "Feb 3 @2pm",
        "Feb 3 – 14:00",
        "2027-02-03 Wed 14:00",
        "2027-02-03T13:00Z",
        "Feb 3 8am (EST)",
        "Feb 3 13:00 GMT",
        "Feb 3 22:00 Asia/Tokyo",
    ],
)
def test_a_day_with_its_time(typed):
    assert parse(typed) == AT_TWO


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("today", date(2027, 1, 12)),
        ("Tomorrow", date(2027, 1, 13)),
        ("friday 14:00", january(15, 13)),
        ("thurs 06:00", january(14, 5)),
        ("monday", date(2027, 1, 18)),
        ("next monday", date(2027, 1, 18)),
        ("tuesday 15:00", january(12, 14)),
        ("tuesday 10:00", january(19, 9)),
        ("next tuesday", date(2027, 1, 19)),
        ("this tuesday", date(2027, 1, 12)),
        ("tuesday", date(2027, 1, 19)),
        ("this coming friday", date(2027, 1, 15)),
        ("friday next week at noon", january(22, 11)),
        ("this week friday", date(2027, 1, 15)),
        ("in two weeks", date(2027, 1, 26)),
        ("in 3 days at 10", january(15, 9)),
        ("friday 14.10", january(15, 13).replace(minute=10)),
        ("today at 3", january(12, 14)),
        ("tomorrow 9am NZDT", january(13, 20)),
        ("1 July 8am EST", datetime(2027, 7, 1, 12, tzinfo=UTC)),
        ("15.01 14:00", january(15, 13)),
        ("25/02", date(2027, 2, 25)),
        ("2/25/2027", date(2027, 2, 25)),
        ("3/3", date(2027, 3, 3)),
        ("29 Feb", date(2028, 2, 29)),
        ("1 July 14:00", datetime(2027, 7, 1, 12, tzinfo=UTC)),
    ],
)
def test_a_day_is_the_next_that_fits(typed, meant):
    assert parse(typed) == meant


def test_the_zone_decides_which_day_today_is():
    assert parse("tomorrow", zone="Pacific/Auckland") == date(2027, 1, 14)


def test_in_december_january_is_next_years():
    assert parse("5 Jan", datetime(2027, 12, 20, tzinfo=UTC)) == date(2028, 1, 5)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("03/02", "Wed 3 Feb 2027 or Tue 2 Mar 2027"),
        ("02/01", "Sat 2 Jan 2027 or Mon 1 Feb 2027"),
        ("03/02/2026", "is past"),
        ("3.2", "Wed 3 Feb 2027 or Tue 2 Mar 2027"),
        ("03-02-2027 14:00", "Wed 3 Feb 2027 14:00 or Tue 2 Mar 2027 14:00"),
        ("next friday", "Fri 15 Jan 2027 or Fri 22 Jan 2027"),
        ("fri 22.01", "Fri 15 Jan 2027 22:01 or Fri 22 Jan 2027"),
        ("friday 2pm CST", "14:00 America/Chicago or Fri 15 Jan 2027 14:00 Asia/Shanghai"),
        ("monday this week", "is past"),
        ("friday 2:30", "02:30 or Fri 15 Jan 2027 14:30"),
        ("Fri 3 Feb", "Wed 3 Feb 2027 is not a Friday"),
        ("2026-02-03", "is past"),
        ("30 Dec", "Wed 30 Dec 2026 is past"),
        ("today 11:30", "is past: in Europe/Berlin it is Tue 12 Jan 2027 12:00"),
        ("28 March 02:30", "does not exist in Europe/Berlin"),
        ("31 Oct 02:30", "comes twice"),
        ("9999-12-31 23:00", "more than two years"),
        ("30 Feb", "not a date"),
        ("friday 25:00", "not a date"),
        ("friday 15", "not a date"),
        ("friday 14:00-15:00", "not a date"),
        ("14:00", "not a date"),
        (" ", "not a date"),
    ],
)
def test_a_refusal_names_its_cause(typed, reason):
    with pytest.raises(UserError, match=reason):
        parse(typed)


WORDS = [
    "next",
    "week",
    "31st",
    "ist",
    "fri",
    "today",
    "feb",
    "of",
    "at",
    "on",
    "pm",
    "0",
    "3",
    "29",
    "14:00",
    "2pm",
    "0000",
    "2027",
    "0001-01-01",
    "3.2.",
    "03/02",
    "t",
    ".",
    ",",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=4).map(" ".join) | st.text(max_size=20))
def test_any_text_is_a_time_to_come_or_is_refused(typed):
    try:
        when = parse(typed)
    except UserError:
        return
    assert when > NOW if isinstance(when, datetime) else when >= NOW.date()
