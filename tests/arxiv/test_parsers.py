"""From the body of a reply to records, or to an error."""

from datetime import UTC, date, datetime
from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.arxiv import feeds, oai, records, search
from bot.arxiv.errors import ArxivError, BadTokenError, NoRecordsError, RefusedError

quick = settings(derandomize=True, deadline=None, database=None, max_examples=60)
IDS = ["2401.00010", "hep-th/9711200", "solv-int/9901001"]


def api(paper_ids=IDS, title="T", abstract="A", total=None):
    entries = "".join(
        f"<entry><id>http://arxiv.org/abs/{paper_id}v2</id><title>{title}</title><summary>{abstract}</summary>"
        "<published>2024-01-02T14:00:00-05:00</published><updated>2024-02-01T00:00:00Z</updated>"
        '<category term="14J60, 53C07"/><category term="math.AG"/><arxiv:primary_category term="hep-th"/>'
        "<author><name> Inés Peña</name><arxiv:affiliation>MIT</arxiv:affiliation></author>"
        "<author><name>Li Na</name></author></entry>"
        for paper_id in paper_ids
    )
    return (
        '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom" '
        'xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/">'
        f"<opensearch:totalResults>{total or len(paper_ids)}</opensearch:totalResults>{entries}</feed>"
    ).encode()


def rss(paper_ids=IDS, title="T", abstract="A", creators="Li Na"):
    items = "".join(
        f'<item><title>{title}</title><guid isPermaLink="false">oai:arXiv.org:{paper_id}v2</guid>'
        f"<description>Announce Type: new\nAbstract: {abstract}</description><dc:creator>{creators}</dc:creator></item>"
        for paper_id in paper_ids
    )
    return f'<rss xmlns:dc="http://purl.org/dc/elements/1.1/" version="2.0"><channel>{items}</channel></rss>'.encode()


def envelope(content):
    return f'<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">{content}</OAI-PMH>'.encode()


def listing(paper_ids=IDS, title="T", abstract="A", more=""):
    found = "".join(
        '<record><header><datestamp>2024-02-02</datestamp></header><metadata><arXiv xmlns="http://arxiv.org/OAI/arXiv/">'
        f"<id>{paper_id}</id><created>2024-02-01</created><title>{title}</title><abstract>{abstract}</abstract>"
        "<authors><author><keyname>Chase,</keyname><forenames>Tim</forenames><suffix>Jr</suffix></author>"
        "<author><keyname>LENS Collaboration</keyname></author></authors></arXiv></metadata></record>"
        for paper_id in paper_ids
    )
    return envelope(f"<ListRecords>{found}{more}</ListRecords>")


READERS = {
    api: lambda body: search.parse(body).papers,
    rss: lambda body: [record.paper for record in feeds.parse(body).records],
    listing: lambda body: [record.paper for record in oai.parse(body).records],
}
each_service = pytest.mark.parametrize(
    ("write", "read"), READERS.items(), ids=["api", "rss", "oai"]
)


@each_service
def test_ids_of_both_styles_are_read(write, read):
    assert [paper.id for paper in read(write())] == IDS


@each_service
def test_a_reply_cut_off_anywhere_is_an_error_and_never_fewer_records(write, read):
    body = write(IDS[:2])
    for length in range(0, len(body), 5):
        with pytest.raises(ArxivError):
            read(body[:length])


@each_service
@quick
@given(st.data())
def test_a_damaged_reply_raises_nothing_but_our_own_error(write, read, data):
    body = write(IDS[:2])
    at = data.draw(st.integers(0, len(body)))
    damage = data.draw(
        st.binary(max_size=3)
        | st.sampled_from([b"&#xD800;", b"&#99999999999;", b"<![", b"<entry>"])
    )
    try:
        found = read(body[:at] + damage + body[at + data.draw(st.integers(0, 20)) :])
    except ArxivError:
        return
    assert all(paper.key for paper in found)


@each_service
@quick
@given(
    st.lists(
        st.sampled_from(
            [
                "$a<b$",
                "$c>d$",
                "<think>",
                "</b>",
                "<br>",
                "Q&A",
                "&amp;",
                "&lt;",
                "&#38;",
                "95%",
                "é",
                "😀",
                "]]>",
            ]
        ),
        min_size=1,
    )
)
def test_text_that_looks_like_markup_is_kept(write, read, words):
    text = " ".join(words)
    (paper,) = read(write(IDS[:1], escape(text), escape(text)))
    assert (paper.title, paper.abstract) == (text, text)


@each_service
def test_hard_wrapping_is_undone_and_paragraphs_are_kept(write, read):
    (paper,) = read(write(IDS[:1], "Bent\n  light", "  We bend\nlight.\n  Then we\nstop.\n"))
    assert (paper.title, paper.abstract) == ("Bent light", "We bend light.\n  Then we stop.")


@each_service
def test_a_control_character_does_not_spoil_its_page(write, read):
    assert [paper.title for paper in read(write(title="Bent\x0blight"))] == ["Bent light"] * 3


@each_service
def test_an_unreadable_record_costs_only_itself(write, read, caplog):
    assert [paper.id for paper in read(write(["nonsense", *IDS]))] == IDS
    assert "unreadable record" in caplog.text


@each_service
def test_a_page_of_unreadable_records_is_not_taken_for_an_empty_one(write, read):
    with pytest.raises(ArxivError, match="no record is readable"):
        read(write(["nonsense"] * (records.UNREADABLE_AT_MOST + 1)))


@each_service
@pytest.mark.parametrize(
    "body", [b"", b"<html><body>Later</body></html>", b"Rate exceeded.", b"{}"]
)
def test_a_reply_of_another_kind_is_an_error(write, read, body):
    with pytest.raises(ArxivError):
        read(body)


def test_a_body_that_names_a_file_does_not_open_it(tmp_path):
    (path := tmp_path / "feed.xml").write_bytes(rss())
    with pytest.raises(ArxivError):
        feeds.parse(bytes(path))


def test_a_result_has_every_author_its_primary_category_first_and_times_in_utc():
    paper = search.parse(api()).papers[0]
    assert (paper.authors, paper.categories, paper.version) == (
        ("Inés Peña", "Li Na"),
        ("hep-th", "math.AG"),
        2,
    )
    assert paper.published == datetime(2024, 1, 2, 19, tzinfo=UTC)


@pytest.mark.parametrize("body", [api([], total=5), api(["nonsense"])], ids=["empty", "unreadable"])
def test_no_papers_is_said_only_when_arxiv_said_so(body):
    assert search.parse(api([])).papers == []
    with pytest.raises(ArxivError):
        search.parse(body)


def test_feed_names_lose_their_tex_and_affiliations():
    creators = r"In\'es Pe\~na (MIT, CERN), Tim Chase, Jr. (Oslo (UiO)), P. Erd\H{o}s, Li Na (li@example.org)"
    paper = feeds.parse(rss(creators=creators)).records[0].paper
    assert paper.authors == ("Inés Peña", "Tim Chase Jr.", "P. Erdős", "Li Na")


def test_a_feed_at_arxivs_limit_is_marked_as_cut(monkeypatch):
    monkeypatch.setattr(feeds, "CAP", 3)
    assert (feeds.parse(rss()).capped, feeds.parse(rss(IDS[:2])).capped) == (True, False)


def test_the_stream_dates_the_latest_version_and_not_the_first():
    record = oai.parse(listing()).records[0]
    assert (record.stamp, record.paper.updated.date()) == (date(2024, 2, 2), date(2024, 2, 1))
    assert (record.paper.published, record.paper.authors) == (
        None,
        ("Tim Chase Jr", "LENS Collaboration"),
    )


def test_a_deleted_record_is_passed_over_and_the_token_kept():
    more = '<record><header status="deleted"/></record><resumptionToken> a%3D1 </resumptionToken>'
    page = oai.parse(listing([], more=more))
    assert (page.records, page.token) == ([], "a%3D1")


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        ("noRecordsMatch", NoRecordsError),
        ("badResumptionToken", BadTokenError),
        ("badArgument", ArxivError),
    ],
)
def test_a_protocol_error_has_its_kind(code, kind):
    with pytest.raises(ArxivError, match=code) as caught:
        oai.parse(envelope(f'<error code="{code}"/>'))
    assert type(caught.value) is kind
    assert isinstance(caught.value, RefusedError) == (code != "badArgument")


def test_an_entity_does_not_read_a_file(tmp_path):
    (path := tmp_path / "private.txt").write_text("private")
    body = f'<!DOCTYPE a [<!ENTITY x SYSTEM "{path.as_uri()}">]>'.encode() + listing(title="T&x;")
    assert oai.parse(body).records[0].paper.title == "T"
