"""Byline's own watchlist file reads back as it was written."""

import csv
import io
from dataclasses import fields, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.formats import watchlist
from bot.formats.watchlist import Entry, export
from bot.rules import words
from storage.models.subscriptions import Options
from tests.formats.watchlist.lists import read

NAMES = [
    "Nora Quist",
    "Wei Wang",
    "Koushiki",
    "Gemini Team",
    "G. 't Hooft",
    "Tim Chase Jr",
    "王伟",
    "Name",
    "Prathosh AP",
    "Tim Roth MD",
    "Allen Institute",
    "Inés Peña",
]
TOPICS = [
    "=1+1",
    "1/2",
    "2401.00010",
    "TRUE",
    '"dark matter", halo',
    "# x",
    "// x",
    "```x",
    "---",
    "topic",
]
ENTRIES = [
    Entry(
        "Inés Peña",
        papers=("2401.00010", "hep-th/9711200"),
        not_papers=("0704.0010",),
        options=Options(ping=123456789012345678),
    ),
    Entry("Wei Wang", options=Options("cs.LG")),
    *(Entry(topic, topic=True) for topic in TOPICS),
]

papers = st.lists(st.sampled_from(["2401.00010", "0704.0100", "math/0611800"]), unique=True).map(
    tuple
)
options = {
    "category": st.sampled_from(["", "cs.LG", "hep-th"]),
    "ping": st.sampled_from([None, 7, 10**18]),
}
of_authors = {
    "member": st.sampled_from([None, 400000000000000003]),
    "max_authors": st.sampled_from([None, 1, 50, 3000]),
    "citations": st.sampled_from([None, True, False]),
    "joined": st.sampled_from(["", "2022", "2022-09"]),
    "left": st.sampled_from(["", "2024-02-29"]),
}
topics = (
    st.sampled_from(TOPICS)
    | st.text(min_size=1, max_size=20)
    | st.text("a1 ,;|'\"[]=#/\n", min_size=1)
)
# Any other topic is reworded.
topics = topics.filter(
    lambda topic: words.is_query(topic) or words.without_operators(topic) == topic
)
entries = st.builds(
    Entry,
    st.sampled_from(NAMES),
    papers=papers,
    not_papers=papers,
    added_papers=papers,
    also=st.sampled_from([(), ("Ada Holm",), ("Inés Peña", "A. Holm")]),
    everyone=st.booleans(),
    author_id=st.sampled_from(["", "0000-0002-1825-0097", "holm_a_1"]),
    options=st.builds(Options, **options, **of_authors),
) | st.builds(Entry, topics, topic=st.just(True), options=st.builds(Options, **options))


def read_back(content):
    found = read(content)
    assert found.problems == []
    return [replace(entry, line=0) for entry in found.entries]


def rows_of(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(st.lists(entries, min_size=1, max_size=5))
def test_an_export_reads_back_exactly(written):
    assert read_back(watchlist.write(written)) == written


@pytest.mark.parametrize(
    ("delimiter", "encoding"), [(";", "cp1252"), ("\t", "utf-16"), (",", "utf-8")]
)
def test_an_export_survives_being_saved_again_by_a_spreadsheet(delimiter, encoding):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(
        rows_of(watchlist.write(ENTRIES))
    )
    assert read_back(text.getvalue().encode(encoding)) == ENTRIES


def test_every_option_has_a_column():
    assert list(export.OPTION_COLUMNS) == [option.name for option in fields(Options)]


def test_a_rosters_dates_do_not_bound_anyone():
    (entry,) = read(b"Name,Joined,Left\nAda Brandt,2021,2023\n").entries
    assert entry.options == Options()


def many_ids(count, month="2401"):
    return tuple(f"{month}.{number:05}" for number in range(1, count + 1))


@pytest.mark.parametrize(("theirs", "others"), [(2000, 0), (0, 2000), (1424, 1423), (1425, 5000)])
def test_ids_that_overflow_a_cell_go_on_in_further_rows(theirs, others):
    written = [
        Entry("Wei Wang", papers=many_ids(theirs), not_papers=many_ids(others, "2402")),
        Entry("Wei Wang", papers=("2403.00001",)),
        Entry("Ada Brandt", added_papers=many_ids(theirs)),
    ]
    assert read_back(watchlist.write(written)) == written


def test_further_rows_of_ids_do_not_count_as_names():
    written = [Entry("dark matter", topic=True)] * (watchlist.MAX_ROWS - 1)
    written.append(Entry("Wei Wang", not_papers=many_ids(50_000)))
    assert read_back(watchlist.write(written)) == written


@pytest.mark.parametrize("end", ["arXiv:2401.019…", "arX…", "…"])
def test_a_cell_that_the_release_cut_short_gives_the_ids_before_the_cut(end):
    file = f"name,topic,papers,not_papers\nWei Wang,,arXiv:2401.00001 arXiv:2401.00002 {end},"
    found = watchlist.read(file.encode(), "watchlist.csv")
    assert [entry.papers for entry in found.entries] == [many_ids(2)]
    assert "cut short" in found.problems[0].reason


def test_no_cell_starts_like_a_formula_or_a_number():
    starts = {cell[0] for row in rows_of(watchlist.write(ENTRIES)) for cell in row if cell}
    assert starts.isdisjoint("=+-@0123456789")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Wei Wang,,2401.0001,,,", "not an arXiv id"),
        ("Wei Wang,,,,,1.23457E+17", "not a role"),
        ("Wei Wang,,,,,123456789012345000", "not a role"),
        ("Wei Wang,halo,,,,", "either a name or a topic"),
        (",,,,cs.LG,", "either a name or a topic"),
        (',[""],,,,', "either a name or a topic"),
    ],
)
def test_a_row_with_a_spoilt_option_is_left_out_whole(row, cause):
    found = watchlist.read(watchlist.write([Entry("Nora Quist")]) + row.encode(), "watchlist.csv")
    assert [entry.name for entry in found.entries] == ["Nora Quist"]
    assert [(problem.line, cause in problem.reason) for problem in found.problems] == [(3, True)]


def test_a_whole_category_is_a_topic_like_any_other():
    written = [
        Entry("", topic=True, options=Options("astro-ph.HE", 7)),
        Entry("Nora Quist", options=Options("cs.LG")),
    ]
    assert read_back(watchlist.write(written)) == written


def test_a_topic_that_is_no_query_is_reworded_and_noted():
    topics = [Entry("NOT gate", topic=True), Entry("quasar -lensing", topic=True)]
    found = watchlist.read(watchlist.write(topics), "list.csv")
    assert [entry.name for entry in found.entries] == ["not gate", "quasar -lensing"]
    assert "“NOT gate” is now “not gate”" in found.notes[0]


@pytest.mark.parametrize(
    ("header", "topic"),
    [
        ('\ufeff"name","topic","papers","not_papers","category","ping"', "quasar lensing"),
        ("name,topic,papers,not_papers,category,ping", "quasar -lensing"),  # written by a user
    ],
)
def test_a_topic_of_the_first_release_has_no_operators(header, topic):
    content = f'{header}\r\n"","quasar -lensing","","","",""\r\n'.encode()
    assert read_back(content) == [Entry(topic, topic=True)]
