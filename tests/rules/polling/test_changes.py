"""Which changes to a known paper are news."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from bot.rules.polling import changes
from storage.models.paper import Paper, Source
from storage.models.reports import Baseline, Facts, Stage


def day(number):
    return datetime(2026, 1, 1, 12, tzinfo=UTC) + timedelta(days=number)


FIRST = Paper("2601.00001", "Title", ("Li Na",), updated=day(0), version=1)
SECOND = replace(FIRST, authors=("Li Na", "Nora Quist"), updated=day(10), version=2)


@pytest.mark.parametrize(
    ("change", "news"),
    [
        ({"authors": SECOND.authors}, True),
        ({"version": 2}, True),
        ({"version": None, "updated": day(1)}, True),
        ({"doi": "10.1000/x"}, True),
        ({"journal_ref": "J. Lens 1"}, True),
        ({"title": "Mended", "comment": "3 pages", "categories": ("cs.LG",)}, False),
        ({"version": None, "updated": day(0.25)}, False),
    ],
)
def test_only_authors_versions_and_publication_are_news(change, news):
    assert (
        changes.is_news(changes.facts_of(FIRST), changes.facts_of(replace(FIRST, **change))) is news
    )


def test_a_journal_reference_is_news_after_a_doi_too():
    printed = replace(FIRST, doi="10.1000/x")
    assert changes.is_news(
        changes.facts_of(printed), changes.facts_of(replace(printed, journal_ref="J. Lens 1"))
    )
    assert not changes.is_news(changes.facts_of(printed), changes.facts_of(FIRST))


def test_a_revision_is_recent_for_a_month():
    assert changes.is_recent_revision(SECOND, day(39))
    assert not changes.is_recent_revision(SECOND, day(41))
    assert not changes.is_recent_revision(FIRST, day(1))


@pytest.mark.parametrize(
    ("earlier_authors", "followed", "added"),
    [(("Li Na",), 5, True), (("Li Na",), 11, False), (("Li Na", "N. Quist"), 5, False)],
    ids=["added", "before they were followed", "only respelled"],
)
def test_an_author_is_added_by_the_first_version_that_names_them(earlier_authors, followed, added):
    before = Baseline(changes.facts_of(replace(FIRST, authors=earlier_authors)), day(12))
    assert changes.was_added("Nora Quist", SECOND, before, day(followed), None) is added


@pytest.mark.parametrize(("listed", "added"), [(day(6), True), (day(13), False), (None, False)])
def test_without_an_earlier_record_the_catalogue_is_the_evidence(listed, added):
    assert changes.was_added("Nora Quist", SECOND, Baseline(None, day(12)), day(5), listed) is added


def test_a_record_is_worth_checking_if_it_is_later_or_recent():
    undated = changes.facts_of(replace(FIRST, version=None))
    assert changes.may_be_revised(undated, replace(SECOND, version=None), day(400).date())
    assert changes.may_be_revised(undated, FIRST, day(3).date())
    assert not changes.may_be_revised(undated, FIRST, day(400).date())


@pytest.mark.parametrize(
    ("version", "updated", "days", "revised"),
    [
        (1, day(0), [0, 10], True),
        (2, day(10), [0, 10], False),
        (None, day(0), [0, 10], True),
        (None, day(10), [0, 10], False),
        (None, day(0), [0, 0.25], True),
        (None, None, [0, 10], False),
    ],
)
def test_a_revision_is_told_by_number_or_else_by_date(version, updated, days, revised):
    assert (
        changes.is_revised(Facts(FIRST.authors, updated, version, False), [day(n) for n in days])
        is revised
    )


@pytest.mark.parametrize("source", [Source.FEED, Source.FILE])
def test_a_comment_that_a_poorer_record_lacked_is_no_acceptance(source):
    accepted = changes.facts_of(replace(FIRST, comment="Accepted at ACL 2024"))
    assert changes.progress(changes.facts_of(FIRST), accepted) is Stage.ACCEPTED
    assert changes.progress(changes.facts_of(replace(FIRST, source=source)), accepted) is None


def test_a_cross_list_to_computing_is_no_acceptance():
    talk = replace(FIRST, comment="Presented at ICHEP 2026", categories=("hep-ex",))
    listed = replace(talk, categories=("hep-ex", "cs.LG"))
    assert changes.progress(changes.facts_of(talk), changes.facts_of(listed)) is None
