"""Reading Semantic Scholar's JSON: dirty, broken and recorded."""

import gzip
import json
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.scholar import replies
from bot.scholar.errors import ScholarError, UnservableError
from storage.models.citations import VenueKind
from tests.samples import DATA

NOW = datetime(2027, 1, 1, tzinfo=UTC)
PAPER_ID = "a" * 40
CAPTURES = DATA / "captures" / "semantic-scholar"
recorded = pytest.mark.skipif(
    not CAPTURES.is_dir(), reason="the recordings are not part of the repository"
)


def capture(name):
    (path,) = CAPTURES.glob(f"{name}_20*")
    content = path.read_bytes()
    return json.loads(gzip.decompress(content) if path.suffix == ".gz" else content)


@pytest.mark.parametrize(
    ("dblp", "journal", "expected"),
    [
        ("conf/foam/Brandt025a", {"pages": "\n 10 - 20\n"}, (2025, "conference", "", "", "10-20")),
        ("journals/foam/Brandt99", {"volume": "121 10"}, (1999, "journal", "121", "10", "")),
        ("journals/corr/Brandt16", {"pages": "1007 - 989"}, (None, "journal", "", "", "")),
        (
            "journals/iacr/Brandt21",
            {"name": "ArXiv", "volume": "21"},
            (None, "journal", "", "", ""),
        ),
    ],
)
def test_the_published_versions_year_and_numbers(dblp, journal, expected):
    paper = {"venue": "Foam", "year": 2014, "publicationVenue": {"type": "journal"}}
    stats = replies.stats(paper | {"externalIds": {"DBLP": dblp}, "journal": journal}, NOW)
    assert (stats.year, stats.venue_kind, stats.volume, stats.number, stats.pages) == expected


@pytest.mark.parametrize(
    ("paper", "venue", "kind"),
    [
        ({"venue": " Foam &amp;\n Lava\u202e\x00"}, "Foam & Lava", VenueKind.UNKNOWN),
        ({"venue": "FUN", "publicationVenue": {"type": "conference"}}, "FUN", VenueKind.CONFERENCE),
        (
            {"venue": "", "journal": {"name": "Corrosion Science"}},
            "Corrosion Science",
            VenueKind.UNKNOWN,
        ),
        ({"venue": "arXiv.org", "journal": {"name": "arXiv: Optics"}}, "", VenueKind.UNKNOWN),
        (
            {"venue": "bioRxiv", "publicationVenue": {"name": "bioRxiv", "type": "journal"}},
            "",
            VenueKind.UNKNOWN,
        ),
        ({"venue": None, "publicationVenue": None, "journal": None}, "", VenueKind.UNKNOWN),
    ],
)
def test_a_venue_is_cleaned_and_is_never_a_preprint_server(paper, venue, kind):
    stats = replies.stats(paper, NOW)
    assert (stats.venue, stats.venue_kind) == (venue, kind)


@pytest.mark.parametrize("count", [None, -1, "12", 10**30])
def test_an_unusable_count_is_unknown_and_not_zero(count):
    assert replies.stats({"citationCount": count}, NOW).citations is None


@pytest.mark.parametrize(
    ("external", "url"),
    [
        ({"ArXiv": "hep-th/9901001", "DOI": "10.1234/x"}, "https://arxiv.org/abs/hep-th/9901001"),
        ({"DOI": "10.48550/arXiv.2401.00001"}, "https://arxiv.org/abs/2401.00001"),
        (
            {"ArXiv": "x) [y](z", "DOI": "10.1002/(SICI)1<3>#"},
            "https://doi.org/10.1002/%28sici%291%3C3%3E%23",
        ),
        (None, f"https://www.semanticscholar.org/paper/{PAPER_ID}"),
    ],
)
def test_a_citing_paper_gets_its_best_link(external, url):
    assert replies.citing_record({"paperId": PAPER_ID, "externalIds": external}).url == url


def test_a_list_that_may_have_been_cut_is_not_taken_as_whole():
    def paper(count, rows):
        return {"citationCount": count, "citations": [{"paperId": PAPER_ID}] * rows}

    whole, cut = replies.batch([paper(2, 2), paper(20_000, 3)], 2, NOW)
    assert (len(whole.citing), cut.citing) == (2, None)
    behind, withheld = replies.batch([paper(3, 2), paper(3, 0)], 2, NOW)
    assert (len(behind.citing), withheld.citing) == (2, None)


def test_a_reply_of_another_length_is_refused_since_papers_are_matched_by_position():
    with pytest.raises(UnservableError):
        replies.batch([{"citationCount": 1}], 2, NOW)


@pytest.mark.parametrize(
    "body", [b"<html>Bad gateway</html>", b'[{"citationCount": 1', b"\xff", b""]
)
def test_a_reply_that_is_not_json_is_named(body):
    with pytest.raises(ScholarError, match="not JSON"):
        replies.decode(body)


KEYS = "paperId externalIds ArXiv DOI title authors name venue publicationVenue type journal citationCount citations"
ANY_JSON = st.recursive(
    st.none()
    | st.integers()
    | st.text(st.characters(), max_size=8)
    | st.sampled_from([PAPER_ID, "\ud83d", "10.1234/x"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=5)
    ),
)


@settings(derandomize=True, deadline=None, database=None)
@given(st.dictionaries(st.sampled_from(KEYS.split()), ANY_JSON))
def test_any_json_in_any_field_gives_text_that_can_be_stored(paper):
    (parsed,) = replies.batch([paper], 1, NOW)
    texts = [parsed.stats.venue, parsed.stats.doi]
    for record in replies.page({"data": [{"citingPaper": paper | {"paperId": PAPER_ID}}]}).citing:
        texts += [record.title, record.url, *record.authors]
    assert b"\n" not in " ".join(texts).encode()


@recorded
def test_recorded_batches():
    first, second, unknown = replies.batch(capture("batch_arxiv_trimmed")["body"], 3, NOW)
    assert (first.stats.citations, second.stats.citations, unknown) == (5, 34, None)
    assert first.stats.doi == ""
    reply = capture("batch_with_null")
    unknown, known, *_ = replies.batch(reply, len(reply), NOW)
    assert (unknown, known.stats.doi) == (None, "")  # its DOI is SSRN's


@recorded
@pytest.mark.parametrize("name", ["citations_arxiv", "citations_first_page", "citations_last_page"])
def test_recorded_pages_lose_only_the_rows_without_an_id(name):
    reply = capture(name)
    page = replies.page(replies.decode(json.dumps(reply).encode()))
    assert (
        len(page.citing)
        == sum(row["citingPaper"]["paperId"] is not None for row in reply["data"])
        > 0
    )
    assert page.next_offset == reply.get("next")


@recorded
def test_recorded_venues():
    papers = capture("search_100_papers")["data"] + capture("match_conference_paper")["data"]
    parsed = replies.batch(papers, len(papers), NOW)
    by_id = {
        paper["externalIds"].get("ArXiv"): one.stats
        for paper, one in zip(papers, parsed, strict=True)
    }
    assert (by_id["1706.03762"].citations, by_id["1706.03762"].venue[:6]) == (136941, "Neural")
    assert (by_id["2310.20216"].venue_kind, by_id["2310.20216"].doi) == (VenueKind.CONFERENCE, "")
    assert (by_id["1603.00948"].venue, by_id["1603.00948"].doi) == ("", "10.1103/PhysRevX.7.041002")
    assert by_id["2301.10035"].venue == ""
    assert not [
        one for one in parsed if "&amp;" in one.stats.venue or "rxiv" in one.stats.venue.lower()
    ]


@recorded
@pytest.mark.parametrize("name", ["error_400_field", "error_400_offset", "error_404", "error_429"])
def test_a_recorded_error_is_never_taken_for_an_empty_list(name):
    with pytest.raises(UnservableError):
        replies.page(capture(name))
    with pytest.raises(UnservableError):
        replies.batch(capture(name), 1, NOW)


@recorded
def test_recorded_authors_are_not_taken_for_citing_papers():
    assert replies.page(capture("author_search_split")).citing == []
