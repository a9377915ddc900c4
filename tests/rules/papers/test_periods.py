from datetime import UTC, date, datetime, timedelta

import pytest

from bot.errors import UserError
from bot.rules.papers.periods import Period


@pytest.mark.parametrize(
    ("typed", "start", "end"),
    [
        ("2025", "2025-01-01", "2026-01-01"),
        ("2024-2", "2024-02-01", "2024-03-01"),
        ("2025-12", "2025-12-01", "2026-01-01"),
        (" 2025/03/31 ", "2025-03-31", "2025-04-01"),
        ("25.3.2025", "2025-03-25", "2025-03-26"),
        ("03/25/2025", "2025-03-25", "2025-03-26"),
        ("4/4/2025", "2025-04-04", "2025-04-05"),
    ],
)
def test_both_ends_count(typed, start, end):
    period = Period.parse(typed, typed)
    assert period.start == datetime.fromisoformat(start).replace(tzinfo=UTC)
    assert period.end == datetime.fromisoformat(end).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("since", "until", "message"),
    [
        ("03/04/2025", None, "since: “03/04/2025” could mean 2025-03-04 or 2025-04-03"),
        (None, "1.2.2025", "until: “1.2.2025” could mean"),
        ("03/04/25", None, "since: “03/04/25” is not a date"),
        ("2025-02-30", None, "not a date"),
        ("2025-00", None, "not a date"),
        ("2503", None, "not a date from 1986"),
        ("0000", None, "not a date"),
        ("last year", None, "such as 2025"),
        ("2025-03-02", "2025-03-01", "later than until"),
    ],
)
def test_what_is_unclear_is_refused_by_name(since, until, message):
    with pytest.raises(UserError, match=message):
        Period.parse(since, until)


def test_every_day_is_read_as_itself_or_refused():
    for day in (date(2024, 1, 1) + timedelta(days) for days in range(366)):
        for typed in (f"{day:%d/%m/%Y}", f"{day:%m/%d/%Y}"):
            if day.day <= 12 and day.day != day.month:
                with pytest.raises(UserError, match=str(day)):
                    Period.parse(typed, None)
            else:
                assert Period.parse(typed, None).since == str(day)
