"""Byline's own watchlist file reads back as it was written."""

import csv
import io
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.formats import watchlist
from bot.formats.watchlist import Entry

NAMES = [
    "Nora Quist",
    "Wei Wang",
    "Koushiki",
    "Gemini Team",
    "G. 't Hooft",
    "Tim Chase Jr",
    "王伟",
    "Name",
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
        ping="123456789012345678",
    ),
    Entry("Wei Wang", category="cs.LG"),
    *(Entry(topic, topic=True) for topic in TOPICS),
]

papers = st.lists(st.sampled_from(["2401.00010", "0704.0100", "math/0611800"]), unique=True).map(
    tuple
)
options = {
    "category": st.sampled_from(["", "cs.LG", "hep-th"]),
    "ping": st.sampled_from(["", "7", "1" + "0" * 18]),
}
of_authors = {
    "member": st.sampled_from([None, 400000000000000003]),
    "max_authors": st.sampled_from([None, 1, 50, 3000]),
    "citations": st.booleans(),
}
topics = (
    st.sampled_from(TOPICS)
    | st.text(min_size=1, max_size=20)
    | st.text("a1 ,;|'\"[]=#/\n", min_size=1)
)
entries = st.builds(
    Entry, st.sampled_from(NAMES), papers=papers, not_papers=papers, **options, **of_authors
) | st.builds(Entry, topics, topic=st.just(True), **options)


def read_back(content):
    found = watchlist.read(content, "watchlist.csv")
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
        Entry("", topic=True, category="astro-ph.HE", ping="7"),
        Entry("Nora Quist", category="cs.LG"),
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
