"""Combining two records of one paper."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from bot.rules.papers.merging import merge
from storage.models.paper import Paper, Source

FIRST, SECOND = datetime(2026, 1, 5, 14, tzinfo=UTC), datetime(2026, 2, 9, 16, tzinfo=UTC)
API = Paper(
    "2601.00001", "Title", ("Inés Peña",), "Text", ("cs.LG",), FIRST, FIRST, 1, doi="10.1000/x"
)
STREAM = replace(API, published=None, updated=FIRST.replace(hour=0), version=None, doi="")


@pytest.mark.parametrize("source", [Source.SEED, Source.FEED, Source.FILE, Source.RAW])
def test_a_poorer_source_never_overwrites_the_same_version(source):
    poorer = replace(API, title="Poor", authors=("I. Pena",), published=SECOND, source=source)
    assert merge(API, poorer) == merge(poorer, API) == API


def test_the_stream_keeps_what_only_the_query_api_knows():
    assert merge(API, STREAM) == merge(STREAM, API) == API


def test_a_correction_from_an_equal_source_is_taken():
    assert merge(API, replace(STREAM, title="Mended")) == replace(API, title="Mended")


def test_a_later_version_wins_in_either_order_and_keeps_the_first_date():
    later = replace(STREAM, title="Revised", updated=SECOND)
    assert merge(API, later) == merge(later, API) == replace(later, published=FIRST, doi=API.doi)


def test_two_versions_of_one_day_are_told_apart_by_number():
    later = replace(API, title="Revised", version=2)
    assert merge(later, API) == later


def test_a_poorer_source_fills_blanks():
    bare = replace(API, abstract="", categories=(), published=None)
    assert merge(bare, replace(API, source=Source.FILE)) == API


def test_a_feed_neither_overwrites_a_better_record_nor_numbers_it():
    feed = Paper(API.id, "Poor", ("I. Pena",), version=2, source=Source.FEED)
    assert merge(API, feed) == merge(feed, API) == API
    assert merge(STREAM, feed) == merge(feed, STREAM) == STREAM
