"""The time zone that a user means."""

from datetime import datetime
from zoneinfo import available_timezones

import pytest

from bot.errors import UserError
from bot.rules.delivery import cities, zones


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("europe/berlin", "Europe/Berlin"),
        ("utc", "UTC"),
        (" New  York", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("Zürich", "Europe/Zurich"),
        ("Pacific", "US/Pacific"),
        ("EST", "America/New_York"),
        ("pdt", "America/Los_Angeles"),
        ("CEST", "Europe/Berlin"),
        ("JST", "Asia/Tokyo"),
        ("Beijing", "Asia/Shanghai"),
        ("北京", "Asia/Shanghai"),
        ("mumbai", "Asia/Kolkata"),
        ("Boston", "America/New_York"),
        ("Munich", "Europe/Berlin"),
        ("München", "Europe/Berlin"),
        ("Bangalore", "Asia/Kolkata"),
        ("Xi'an", "Asia/Shanghai"),
        ("St Louis", "America/Chicago"),
        ("San Francisco", "America/Los_Angeles"),
    ],
)
def test_a_zone_is_found_by_its_name_city_or_abbreviation(typed, zone):
    assert zones.parse(typed) == zone


@pytest.mark.parametrize(
    ("typed", "choices"),
    [
        ("MST", "America/Denver or America/Phoenix"),
        ("cst", "America/Chicago or Asia/Shanghai"),
        ("GMT", "Europe/London or UTC"),
        ("IST", "Asia/Kolkata"),
    ],
)
def test_an_ambiguous_abbreviation_is_answered_with_the_zones_to_give(typed, choices):
    with pytest.raises(UserError, match=choices):
        zones.parse(typed)


@pytest.mark.parametrize(
    "typed",
    ["", "Atlantis", "GMT+2", "UTC -05:00", "West", "localtime", "Europe", "../UTC"],
)
def test_an_unknown_or_misleading_zone_is_refused(typed):
    with pytest.raises(UserError, match="not a time zone"):
        zones.parse(typed)


def test_every_abbreviation_stands_for_real_zones():
    assert set(zones._ABBREVIATIONS) <= available_timezones()


def test_a_stored_zone_with_several_meanings_keeps_its_offset():
    assert zones.load("MST").tzname(datetime.fromisoformat("2026-07-01")) == "MST"


def test_completion_offers_first_the_zones_whose_city_starts_so():
    offered = list(zones.complete("ber"))
    assert offered.index("Europe/Berlin") < offered.index("Australia/Canberra")


def test_completion_offers_what_an_abbreviation_means_and_only_what_is_accepted():
    assert next(iter(zones.complete("est"))) == "America/New_York"
    offered = list(zones.complete(""))
    assert [zones.parse(zone) for zone in offered] == offered


def test_a_fixed_offset_is_taken_under_its_full_name():
    assert zones.parse("etc/gmt+2") == "Etc/GMT+2"


def test_of_cities_with_one_name_the_largest_is_taken_and_all_are_offered():
    assert zones.parse("Cambridge") == "Europe/London"
    assert list(zones.complete("Cambridge").values())[:3] == [
        "Cambridge, GB (Europe/London)",
        "Cambridge, CA (America/Toronto)",
        "Cambridge, US (America/New_York)",
    ]


def test_every_city_has_a_zone_that_is_accepted():
    assert {city.zone for city in cities._cities()} <= available_timezones()
