"""Files of paper records for `byline load`."""

import bz2
import gzip
import io
import json
import tarfile
import zipfile
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import UserError
from bot.formats.exports import ExportFormat
from bot.formats.snapshot import BadRecord, Snapshot, SnapshotRecord, layouts, records
from bot.formats.snapshot.layouts import MAX_RECORD_CHARS
from bot.formats.snapshot.records import MAX_AUTHORS
from storage.models import ids
from storage.models.paper import Paper, Source
from tests.formats.rendering import render
from tests.samples import DATA

quick = settings(derandomize=True, deadline=None, database=None, max_examples=100)

CORPUS = DATA / "corpus"
FIELDS = {
    "id": "2401.00010",
    "title": "Lenses in\n  $n<k$ dimensions",
    "authors": "In\\'es Pe\\~na, Tim Chase, Jr. (MIT) and The LENS Collaboration",
    "authors_parsed": [
        ["Peña", "Inés", ""],
        ["Chase,", "Tim", "Jr.", "MIT"],
        ["The LENS Collaboration", "", ""],
    ],
    "abstract": "  We bend\nlight.\n  Then we\nstop.\n",
    "categories": "astro-ph.CO gr-qc",
    "comments": "3 pages,\n  1 figure",
    "journal-ref": "J. Lens 1 (2024)",
    "doi": None,
    "versions": [
        {"created": "Tue, 2 Jan 2024 19:18:42 GMT"},
        {"created": "Mon, 11 Mar 2024 08:00:00 GMT"},
    ],
    "update_date": "2024-03-12",
}
PAPER = Paper(
    id="2401.00010",
    title="Lenses in $n<k$ dimensions",
    authors=("Inés Peña", "Tim Chase Jr.", "The LENS Collaboration"),
    abstract="We bend light.\n  Then we stop.",
    categories=("astro-ph.CO", "gr-qc"),
    published=datetime(2024, 1, 2, 19, 18, 42, tzinfo=UTC),
    updated=datetime(2024, 3, 11, 8, tzinfo=UTC),
    version=2,
    comment="3 pages, 1 figure",
    journal_ref="J. Lens 1 (2024)",
    source=Source.FILE,
)
THREE = [FIELDS | {"id": f"2401.0001{n}"} for n in range(3)]
EXPECTED = [SnapshotRecord(replace(PAPER, id=fields["id"]), date(2024, 3, 12)) for fields in THREE]
LINES = "".join(json.dumps(fields, ensure_ascii=False) + "\n" for fields in THREE)


def line(**changes):
    return json.dumps(FIELDS | changes)


def parse(text):
    ((_, decode),) = layouts.raw_records(io.BufferedReader(io.BytesIO(text.encode())))
    return records.parse(decode())


def tarred(text):
    member = tarfile.TarInfo("snapshot.json")
    member.size = len(text.encode())
    with tarfile.open(fileobj=(content := io.BytesIO()), mode="w") as archive:
        archive.addfile(member, io.BytesIO(text.encode()))
    return content.getvalue()


def zipped(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("snapshot") / "papers"

    def load(content, skip=0):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        with Snapshot(path) as snapshot:
            yield from snapshot.records(skip)

    return load


@pytest.mark.parametrize(
    "content",
    [
        LINES,
        LINES.rstrip(),
        LINES.replace("\n", "\r\n\r\n"),
        LINES.replace("\n", "\r"),
        LINES.encode("utf-8-sig"),
        json.dumps(THREE, ensure_ascii=False).encode("utf-8-sig"),
        json.dumps(THREE),
        json.dumps(THREE, indent=2),
        gzip.compress(LINES.encode(), mtime=0),
        b"".join(gzip.compress(part.encode(), mtime=0) for part in LINES.splitlines(keepends=True)),
        zipped({"snapshot.json": LINES, "README.txt": "Hello", "__MACOSX/._snapshot.json": "\0"}),
        zipped(
            {
                "a.json": json.dumps(THREE[:1]),
                "b.jsonl.gz": gzip.compress(LINES.split("\n", 1)[1].encode()),
            }
        ),
    ],
    ids=lambda content: type(content).__name__,
)
def test_a_file_reads_the_same_however_it_is_saved(load, content):
    assert list(load(content)) == EXPECTED


@pytest.mark.parametrize("write", [json.dumps, lambda many: "\n".join(map(json.dumps, many))])
def test_records_are_whole_across_the_pieces_in_which_a_file_is_read(load, write):
    items = load(write([FIELDS | {"abstract": "é" * 30_000}] * 5).replace("\\u00e9", "é"))
    assert [record.paper.abstract for record in items] == ["é" * 30_000] * 5


def test_bylines_own_export_reads_back(load):
    papers = [PAPER, Paper("hep-th/9711200", "Undated", ("Nora Quist",), source=Source.FILE)]
    assert [record.paper for record in load(render(papers, ExportFormat.json, title=""))] == papers
    assert list(load(render([], ExportFormat.json, title=""))) == []


def test_a_record_without_dates_takes_its_month_from_its_id():
    paper = parse(
        '{"id": "2603.00001", "title": "T", "authors": ["Nora  Quist", ":", "Pe\\\\~na"]}'
    ).paper
    assert (paper.published, paper.submitted) == (None, datetime(2026, 3, 1, tzinfo=UTC))
    assert paper.authors == ("Nora Quist", "Peña")


@pytest.mark.parametrize(
    "created", ["Tue, 2 Jan 2024 19:18:42 -0000", "Wed, 03 Jan 2024 04:18:42 +0900"]
)
def test_a_versions_date_is_stored_in_utc(created):
    published = parse(line(versions=[{"created": created}])).paper.published
    assert published.isoformat() == "2024-01-02T19:18:42+00:00"


def test_an_author_line_is_split_when_the_file_has_not_done_it():
    assert parse(line(authors_parsed=None)).paper == PAPER


@pytest.mark.parametrize(
    ("given_id", "paper_id"),
    [
        ("arXiv:2401.00010v2", "2401.00010"),
        ("math.CA/0611800", "math/0611800"),
        ("1412.06980", "1412.6980"),
    ],
)
def test_an_id_is_stored_as_arxiv_spells_it(given_id, paper_id):
    assert parse(line(id=given_id)).paper.id == paper_id


@quick
@given(st.from_regex(r"[0-9]{2}(0[0-9]|1[0-3])\.[0-9]{4,5}", fullmatch=True))
def test_a_record_is_kept_exactly_when_its_id_is_valid(paper_id):
    try:
        expected = ids.canonical(paper_id)
    except ValueError:
        with pytest.raises(UserError, match="id"):
            parse(line(id=paper_id))
    else:
        assert parse(line(id=paper_id)).paper.id == expected


@pytest.mark.parametrize(
    ("title", "stored"), [("a\0b", "ab"), ("a\ud800b", "a\ufffdb"), ("a😀b", "a😀b")]
)
def test_characters_that_cannot_be_stored_are_replaced(title, stored):
    assert parse(line(title=title)).paper.title == stored


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b'{"id": "2401.00010", "title"', "not valid JSON"),
        (b"[1]", "not a JSON object"),
        (b'{"title": "\xe9"}', "UTF-8"),
        pytest.param(b'{"a":' * 200_000, "nested too deeply", id="deep"),
        ((line() + line()).encode(), "more text follows"),
        (line(id=2401.0001).encode(), '"id" is not text'),
        (line(id="2401.0001").encode(), "lacks a digit"),
        (line(title=" ").encode(), "title is missing"),
        (line(authors_parsed=["Quist"]).encode(), "authors_parsed"),
        (line(authors_parsed=None, authors=[1]).encode(), "not a list of names"),
        (line(versions=[{"created": "yesterday"}]).encode(), '"created" date'),
        (line(update_date="01/02/2024").encode(), "ISO 8601"),
        (line(abstract="x" * MAX_RECORD_CHARS).encode(), "characters long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_is_reported_by_number_and_costs_only_itself(load, bad, cause):
    first, rest = LINES.encode().split(b"\n", 1)
    items = list(load(b"\n".join([first, b"", bad, rest])))
    assert (items[1].place, cause in items[1].reason) == ("line 3", True)
    assert [items[0], *items[2:]] == EXPECTED


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b"7", "not a JSON object"),
        (b"[{}]", "not a JSON object"),
        (b"[" * 50_000 + b"]" * 50_000, "nested too deeply"),
        (line(title=None).encode(), "title is missing"),
        (line(comments=["x" * 10_000] * 410).encode(), "characters long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_record_in_an_array_is_reported_by_number_and_costs_only_itself(load, bad, cause):
    first, *rest = LINES.encode().splitlines()
    content = b"[" + b",".join([first, bad, *rest]) + b"]"
    items = list(load(content))
    assert (items[1].place, cause in items[1].reason) == ("record 2", True)
    assert [items[0], *items[2:]] == EXPECTED
    assert list(load(content, skip=2)) == EXPECTED[1:]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('{"id": oops}', "not valid JSON, at record 2"),
        ('{"title": "é"}', "not valid UTF-8, at record 2"),
        (line(abstract="x" * 5 * MAX_RECORD_CHARS), "characters long"),
    ],
    ids=["syntax", "encoding", "endless"],
)
def test_an_array_is_read_up_to_what_cannot_be_passed_over(load, bad, cause):
    items = load(f"[{line()}, {bad}, {line()}]".encode("cp1252"))
    assert next(items).paper == PAPER
    with pytest.raises(UserError, match=cause):
        next(items)


def test_an_array_loses_its_nul_characters_too(load):
    (record,) = load(f"[{line(title='a' + chr(0) + 'b')}]")
    assert record.paper.title == "ab"


@pytest.mark.parametrize(
    "fields",
    [
        lambda count: {"authors_parsed": [["Wu", "Li", ""]] * count},
        lambda count: {"authors_parsed": None, "authors": ["Li Wu"] * count},
        lambda count: {"authors_parsed": None, "authors": ", ".join(["Li Wu"] * count)},
    ],
    ids=["parsed", "list", "line"],
)
def test_a_record_has_a_limit_on_its_authors(fields):
    assert len(parse(line(**fields(MAX_AUTHORS))).paper.authors) == MAX_AUTHORS
    for count in (MAX_AUTHORS + 1, 5 * MAX_AUTHORS):
        with pytest.raises(UserError, match="over 20,000 authors"):
            parse(line(**fields(count)))


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("created"), inner),
    max_leaves=4,
)


@settings(quick, max_examples=200)
@given(st.sampled_from([*FIELDS, "version", "published", "updated"]), values, st.booleans())
def test_any_value_in_any_field_gives_a_paper_or_a_reason(key, value, plain):
    try:
        paper = parse(
            line(**({"versions": None, "authors_parsed": None} if plain else {}) | {key: value})
        ).paper
    except UserError:
        return
    texts = [
        paper.title,
        paper.abstract,
        paper.comment,
        paper.doi,
        *paper.authors,
        *paper.categories,
    ]
    assert b"\0" not in "".join(texts).encode()
    assert all(paper.authors)


@quick
@given(
    st.sampled_from(
        [gzip.compress(LINES.encode()), zipped({"a": LINES}), json.dumps(THREE).encode()]
    ),
    st.data(),
)
def test_a_file_cut_off_anywhere_is_an_error(load, content, data):
    with pytest.raises(UserError, match="Cannot read"):
        list(load(content[: data.draw(st.integers(0, len(content) - 1))]))


def test_what_precedes_a_cut_is_still_given(load):
    items = load(LINES[:-20])
    assert [next(items), next(items)] == EXPECTED[:2]
    with pytest.raises(UserError, match="cut off in the middle of line 3"):
        next(items)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"id,title\n1,T\n", "no JSON records"),
        (bz2.compress(LINES.encode()), "other than gzip or zip"),
        (gzip.compress(tarred(LINES)), "other than gzip or zip"),
        (LINES.encode("utf-16"), "UTF-16, save it as UTF-8"),
        (json.dumps(THREE).encode("utf-16-le"), "UTF-16, save it as UTF-8"),
        (json.dumps(FIELDS, indent=2), "one to a line, or in one array"),
        (zipped({"a.txt": "", "b.txt": ""}), "no JSON file"),
        (b"version https://git-lfs.github.com/spec/v1", "no JSON records"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_another_kind_of_file_is_refused_with_the_cause(load, content, cause):
    with pytest.raises(UserError, match=cause):
        list(load(content))


def test_a_missing_file_is_named(tmp_path):
    with (
        pytest.raises(UserError, match=r"gone\.json: no such file"),
        Snapshot(tmp_path / "gone.json"),
    ):
        pass


def test_a_load_resumes_by_count_bad_records_included(load):
    assert isinstance(next(load("oops\n" + LINES)), BadRecord)
    assert list(load("oops\n" + LINES, skip=2)) == EXPECTED[1:]


def test_progress_rises_to_one(tmp_path):
    (path := tmp_path / "papers").write_text(LINES * 150, encoding="utf-8")
    with Snapshot(path) as snapshot:
        steps = [snapshot.progress for _ in snapshot.records()] + [snapshot.progress]
    assert steps == sorted(steps)
    assert (steps[0] < 0.5, steps[-1]) == (True, 1)


@pytest.mark.skipif(not CORPUS.is_dir(), reason="the corpus is not part of the repository")
@pytest.mark.parametrize(
    ("name", "count"), [("snapshot-sample.jsonl.gz", 1739), ("changlong-yu.jsonl", 39)]
)
def test_real_records_are_all_read(name, count):
    with Snapshot(CORPUS / name) as snapshot:
        assert [
            isinstance(item, SnapshotRecord) and bool(item.paper.authors)
            for item in snapshot.records()
        ] == [True] * count
