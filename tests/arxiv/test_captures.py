"""Responses recorded from arXiv."""

import gzip
from collections import Counter
from datetime import UTC, date, datetime

import pytest

from bot.arxiv import feeds, oai, search
from bot.arxiv.errors import ArxivError, NoRecordsError
from tests.samples import DATA

CAPTURES = DATA / "captures"
pytestmark = pytest.mark.skipif(
    not CAPTURES.is_dir(), reason="the recordings are not part of the repository"
)

PARSERS = {"api": search.parse, "oai": oai.parse, "rss": feeds.parse, "atom": feeds.parse}
COUNTS = {
    "api_affiliations": 1,
    "api_au_quoted": 3,
    "api_collaboration": 1,
    "api_empty": 0,
    "api_newest": 63,
    "api_old_format_10": 10,
    "api_old_format_2025": 2,
    "api_page_100": 100,
    "api_unquoted": 20,
    "oai_get_arxiv_2026": 1,
    "oai_get_arxiv_coll": 1,
    "oai_get_raw_coll": 1,
    "oai_get_raw_old": 1,
    "oai_get_raw_versions": 1,
    "oai_list_arxiv": 1000,
    "oai_list_raw_old": 387,
    "oai_list_raw_token": 2,
    "rss_cs.CL": 139,
    "rss_empty_after": 0,
    "rss_empty_saturday": 0,
    "atom_daily_empty": 0,
}


def body(prefix):
    (path,) = CAPTURES.glob(f"{prefix}*")
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def parsed(prefix):
    return PARSERS[prefix.partition("_")[0]](body(prefix))


def papers(prefix):
    result = parsed(prefix)
    return (
        result.papers
        if isinstance(result, search.Results)
        else [record.paper for record in result.records]
    )


@pytest.mark.parametrize(("prefix", "count"), COUNTS.items())
def test_every_record_is_read_whole(prefix, count):
    found = papers(prefix)
    assert len({paper.key for paper in found}) == count
    assert all(
        paper.title and paper.abstract and paper.categories and paper.authors for paper in found
    )
    assert not any("\n" in paper.title for paper in found)


@pytest.mark.parametrize(
    ("prefix", "kind", "cause"),
    [
        ("api_error_400", ArxivError, "incorrect id format"),
        ("api_error_bad_start", ArxivError, "must be an integer"),
        ("atom_daily_cs.AI_truncated", ArxivError, "cut off"),
        ("oai_no_records", NoRecordsError, "noRecordsMatch"),
    ],
)
def test_a_failure_is_named(prefix, kind, cause):
    with pytest.raises(kind, match=cause):
        parsed(prefix)


@pytest.mark.parametrize("parse", [search.parse, oai.parse, feeds.parse])
def test_throttling_is_never_taken_for_a_page(parse):
    with pytest.raises(ArxivError, match="not XML"):
        parse(body("rate_exceeded"))


def test_a_page_of_results_counts_the_whole_list():
    assert (parsed("api_au_quoted").total, parsed("api_empty").total) == (237, 0)


def test_an_old_style_id_loses_only_its_version():
    assert [(paper.id, paper.version) for paper in papers("api_affiliations")] == [
        ("astro-ph/0601001", 1)
    ]


def test_three_interfaces_agree_on_one_paper():
    found = papers("api_collaboration") + papers("oai_get_arxiv_coll") + papers("oai_get_raw_coll")
    assert (
        len(
            {
                (p.id, p.title, p.abstract, p.categories, p.doi, p.journal_ref, p.updated.date())
                for p in found
            }
        )
        == 1
    )
    assert {paper.authors for paper in found} == {("The ATLAS Collaboration",)}


def test_only_the_raw_format_dates_the_first_version():
    (split,), (raw,) = papers("oai_get_arxiv_2026"), papers("oai_get_raw_versions")
    assert (split.published, split.updated.date()) == (None, date(2023, 8, 2))
    assert (raw.published, raw.version) == (datetime(2017, 6, 12, 17, 57, 34, tzinfo=UTC), 7)
    assert raw.authors == split.authors


def test_a_list_gives_its_datestamps_and_its_token():
    page = parsed("oai_list_raw_token")
    assert {record.stamp for record in page.records} == {date(2026, 10, 19)}
    assert page.token.endswith("skip%3D44")


def test_a_long_author_list_is_kept_whole():
    assert max(len(paper.authors) for paper in papers("oai_list_arxiv")) == 628


def test_a_feed_marks_its_new_papers():
    assert Counter(record.listed_as_new for record in parsed("rss_cs.CL").records) == {
        True: 56,
        False: 83,
    }


@pytest.mark.parametrize("prefix", ["rss_cs.CL", "oai_list_raw_old"])
def test_names_from_an_author_line_hold_no_tex_or_affiliation(prefix):
    assert [
        name for paper in papers(prefix) for name in paper.authors if set(name) & set("\\{}(),")
    ] == []
