"""Counts and venues in every format."""

import csv
import io
import json
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from bot.formats import bibtex
from bot.formats.exports import ExportFormat
from bot.formats.works import Work
from storage.models.citations import CitationStats
from storage.models.paper import Paper
from tests.formats.rendering import bibtex_entries, render

PAPER = Paper("2401.00001", "Foam", ("Ada Brandt",))
UNKNOWN = Paper("2402.00001", "Lava", ("Ada Brandt",))
STATS = CitationStats(377, datetime(2027, 3, 9, tzinfo=UTC), "Foam Letters", doi="10.1234/foam.7")
KNOWN = {PAPER.key: STATS}


def text_of(papers, form, stats=KNOWN):
    return render(papers, form, title="Papers", stats=stats).decode("utf-8-sig")


@pytest.mark.parametrize("form", [form for form in ExportFormat if form != "atom"])
def test_the_figures_come_with_their_source_and_date(form):
    text = text_of([PAPER], form)
    for fact in ("377", "Foam Letters", "10.1234/foam.7", "Semantic Scholar", "2027-03-09"):
        assert fact in text
    assert "Scholar" not in text_of([UNKNOWN], form, {})


@pytest.mark.parametrize("form", ExportFormat)
def test_arxivs_own_reference_comes_first(form):
    text = text_of([replace(PAPER, journal_ref="Lava Review 3", doi="10.9999/lava")], form)
    assert ("Lava Review" in text, "10.9999/lava" in text or form == "atom") == (True, True)
    assert ("Foam Letters" in text, "foam.7" in text) == (False, False)


def test_the_figures_are_five_more_columns_and_unknown_is_not_zero():
    old_rows = csv.reader(io.StringIO(text_of([PAPER, UNKNOWN], ExportFormat.csv, None)))
    rows = list(csv.reader(io.StringIO(text_of([PAPER, UNKNOWN], ExportFormat.csv))))
    assert [row[:-8] for row in rows] == [row[:-3] for row in old_rows]
    assert [row[-6] for row in rows] == ["citations", "377", ""]
    assert [
        each["citations"] for each in json.loads(text_of([PAPER, UNKNOWN], ExportFormat.json))
    ] == [377, None]


@pytest.mark.parametrize("form", ExportFormat)
def test_a_venue_without_a_count_is_credited_too(form):
    text = text_of([PAPER], form, {PAPER.key: replace(STATS, citations=None)})
    assert "Foam Letters" in text
    assert "Semantic Scholar" in text


def test_one_bibtex_entry_has_its_own_credit_and_a_venue_is_not_tex():
    stats = replace(STATS, venue=r"\input{x} $5 & $6 }")
    (entry,) = bibtex_entries(bibtex.entry(Work.of_paper(PAPER, stats)))
    assert entry["credit"] == "Semantic Scholar, 2027-03-09"
    assert (
        entry["journal"]
        == r"\textbackslash{}input\textbraceleft{}x\textbraceright{} \$5 \& \$6 \textbraceright{}"
    )
